#include "fuzz/support/answer.h"

#include "app/http/router.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "fuzz/support/fuzz.h"
#include "fuzz/support/strict_json.h"

static bool dispatch(const HttpOptions *api, const char *method, const char *url,
                     HttpRequest request, HttpReply *reply, Error *error)
{
    static const atomic_bool never;
    Url target;
    Match match;
    bool done = url_parse(url, &target, error) &&
                router_find(api->routes, api->route_count, method, &target, &match, error);
    if (done) {
        request.argument = match.argument;
        request.query = target.query;
        request.query_count = target.query_count;
        request.body = request.body ? request.body : "";
        request.part_count = match.route->takes_form ? request.part_count : 0;
        request.abandoned = &never;
        done = match.route->handler(api->context, &request, reply, error);
    }
    url_free(&target);
    return done;
}

static void expect_json(const Text *body)
{
    expect(!body->failed, "out of memory");
    expect(is_strict_json(text_string(body), body->length), "%s", text_string(body));
    /* That is how the writer spells a byte that is not UTF-8. */
    const char *replaced = strstr(body->data, "\\ufffd");
    expect(!replaced || replaced[-1] == '\\' || !input_is_text(), "%s", body->data);
}

cJSON *answer(const HttpOptions *api, const char *method, const char *url, HttpRequest request)
{
    HttpReply reply = {.status = 200, .content_type = "application/json"};
    Error error = {0};
    cJSON *json = NULL;
    if (!dispatch(api, method, url, request, &reply, &error)) {
        expect_refusal(&error);
        text_free(&reply.body);
        api->write_error(&error, &reply.body);
        expect_json(&reply.body);
    } else if (strcmp(reply.content_type, "application/json") == 0) {
        expect_json(&reply.body);
        json = cJSON_Parse(reply.body.data);
        expect(cJSON_IsObject(json), "%s", reply.body.data);
    } else {
        expect(strncmp(reply.content_type, "text/", strlen("text/")) != 0 ||
                   utf8_is_valid(text_string(&reply.body), reply.body.length),
               "%s", text_string(&reply.body));
        json = cJSON_CreateObject();
    }
    text_free(&reply.body);
    free(reply.payload);
    return json;
}

cJSON *answer_text(const HttpOptions *api, const char *method, const char *url, const char *body)
{
    return answer(api, method, url, (HttpRequest){.body = body, .body_size = strlen(body)});
}

const cJSON *member(const cJSON *object, const char *name)
{
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, name);
    expect(found, "no %s in %s", name, cJSON_PrintUnformatted(object));
    return found;
}

uint64_t whole_member(const cJSON *object, const char *name)
{
    const cJSON *found = member(object, name);
    return cJSON_IsString(found) ? strtoull(found->valuestring, NULL, 10)
                                 : (uint64_t)found->valuedouble;
}
