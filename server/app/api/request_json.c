#include "app/api/request_json.h"

#include "app/api/form_json.h"

Json *json_from_body(const HttpRequest *request, Error *error)
{
    if (request->part_count > 0) {
        return json_from_form(request, (const char *const[]){NULL}, error);
    }
    return json_parse(request->body, request->body_size, request->lease, error);
}

Json *json_from_body_alone(const HttpRequest *request, Error *error)
{
    if (request->query_count > 0) {
        error_set(error, ERROR_INVALID, request->query[0].name,
                  "This route reads nothing from the URL. Put \"%.60s\" in the JSON body.",
                  request->query[0].name);
        return NULL;
    }
    return json_from_body(request, error);
}

Json *json_from_query(const HttpRequest *request, Error *error)
{
    Json *json = json_create_object(error);
    for (size_t i = 0; json && i < request->query_count; i++) {
        if (!json_add_text(json, request->query[i].name, request->query[i].value, error)) {
            json_free(json);
            json = NULL;
        }
    }
    return json;
}

bool query_format(const HttpRequest *request, const Name *formats, size_t count, int *format,
                  Error *error)
{
    Json *query = json_from_query(request, error);
    bool read = query && JSON_ALLOW(query, error, "format") &&
                json_get_name(query, "format", formats, count, format, error);
    json_free(query);
    return read;
}
