/* The route table against the OpenAPI document. openapi.test.js covers fields and replies. */
#include "support/test.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <strings.h>

#include "app/api/api.h"
#include "core/base/asset.h"
#include "core/json/read.h"

enum {
    PATTERN_SIZE = 128
};

/* A documented path as the table writes it: a star stands for its {parameter}. */
static const char *pattern_of(const char *path, char pattern[PATTERN_SIZE])
{
    const char *open = strchr(path, '{'), *close = strchr(path, '}');
    if (!open || !close) {
        return path;
    }
    snprintf(pattern, PATTERN_SIZE, "%.*s*%s", (int)(open - path), path, close + 1);
    return pattern;
}

static bool describes(const Json *path, const Json *operation, const HttpRoute *route)
{
    char pattern[PATTERN_SIZE];
    return strcasecmp(json_key(operation), route->method) == 0 &&
           strcmp(pattern_of(json_key(path), pattern), route->path) == 0;
}

static const Json *find_operation(const Json *document, const HttpRoute *route)
{
    JSON_EACH (path, json_member(document, "paths")) {
        JSON_EACH (operation, path) {
            if (describes(path, operation, route)) {
                return operation;
            }
        }
    }
    return NULL;
}

static HttpOptions route_table(void)
{
    Service service = {0};
    HttpOptions options = {0};
    api_attach(&service, &options);
    return (HttpOptions){.routes = options.routes, .route_count = options.route_count};
}

static void every_route_is_documented_as_it_is(void **state)
{
    HttpOptions table = route_table();
    for (const HttpRoute *route = table.routes; route < table.routes + table.route_count; route++) {
        const Json *operation = find_operation(*state, route);
        require(operation, "%s %s is not documented", route->method, route->path);

        const Json *content = json_member(json_member(operation, "requestBody"), "content");
        bool takes_body = content != NULL;
        bool takes_form = json_member(content, "multipart/form-data") != NULL;
        bool open = json_member(operation, "security") != NULL;
        require(takes_body == (route->max_body > 0 || route->spools || route->takes_folder) &&
                    takes_form == route->takes_form && open == route->open,
                "%s %s differs in its body, form or token", route->method, route->path);
    }
}

static void every_operation_has_a_route(void **state)
{
    HttpOptions table = route_table();
    JSON_EACH (path, json_member(*state, "paths")) {
        JSON_EACH (operation, path) {
            size_t routes = 0;
            for (size_t i = 0; i < table.route_count; i++) {
                routes += describes(path, operation, &table.routes[i]);
            }
            require(routes == 1, "%s %s has %zu routes", json_key(operation), json_key(path),
                    routes);
        }
    }
}

static int read_document(void **state)
{
    /* json_parse would hold it to the limits of a request. */
    *state = cJSON_Parse(asset_find("configs/openapi.json")->data);
    return *state ? 0 : -1;
}

static int free_document(void **state)
{
    json_free(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_route_is_documented_as_it_is),
        cmocka_unit_test(every_operation_has_a_route),
    };
    return cmocka_run_group_tests(tests, read_document, free_document);
}
