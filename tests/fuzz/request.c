/* Requests, from the URL through the handler to the reply.
 *
 * The input is "METHOD URL", a line feed, and the body. A body that starts with "--" is a form, in
 * which a line "--NAME" or "--NAME FILENAME" starts each part. So that a finding can be replayed
 * alone, routes that change anything are left out; so are proofs and long scans, for their time. */
#include "app/api/handlers.h"
#include "app/api/request_json.h"
#include "fuzz/support/fuzz.h"
#include "fuzz/support/plans.h"
#include "fuzz/support/service.h"

enum {
    MOST_ROUTES = 64,
    MOST_PARTS = 16,
    MOST_SCANNED = 64
};

static bool post_short_scan(void *context, const HttpRequest *request, HttpReply *reply,
                            Error *error)
{
    uint64_t from = 1, to = UINT64_MAX, step = 1;
    Json *body = json_parse(request->body, request->body_size, NULL, error);
    bool is_long = body && json_get_uint(body, "from", 1, MAX_ELEMENTS, &from, error) &&
                   json_get_uint(body, "to", from, MAX_ELEMENTS, &to, error) &&
                   json_get_uint(body, "step", 1, MAX_ELEMENTS, &step, error) &&
                   (to - from) / step > MOST_SCANNED;
    json_free(body);
    return is_long ? FAIL(error, ERROR_TOO_LARGE, "to", "The scan is too long to fuzz.")
                   : post_scan(context, request, reply, error);
}

/* Gives the routes that read the history something to find. */
static void store_runs(void)
{
    static const char profile[] = "Op Name,OP Type,Task Duration(us),Block Dim,Input Shapes,"
                                  "Input Data Types\n"
                                  "a,Less,4.5,8,16384;16384,FLOAT16;FLOAT16\n"
                                  "a,Less,3.5,16,16384;16384,FLOAT16;FLOAT16\n"
                                  "b,LessCustom,9,8,16384;16384,FLOAT16;FLOAT16\n";
    Spool spool = {0};
    HttpRequest request = {0};
    Error error;
    expect_ok(spool_append(&spool, &request.spooled, profile, strlen(profile), &error));
    cJSON *reply = answer(fuzz_api(), "POST", "/api/v1/runs/import?chip=910B1", request);
    expect(reply && whole_member(reply, "runs_added") == 2, "the profile is not imported");
    cJSON_Delete(reply);
    spool_free(&spool);
}

static bool is_fuzzed(const HttpRoute *route)
{
    HttpHandler *handler = route->handler;
    return strcmp(route->method, "GET") == 0
               ? strncmp(route->path, "/api/", strlen("/api/")) == 0 && handler != get_backup
               : handler == post_plan || handler == post_sweep || handler == post_scan ||
                     handler == post_evaluation || handler == post_export;
}

static const HttpOptions *fuzzed_api(void)
{
    static HttpRoute routes[MOST_ROUTES];
    static HttpOptions api;
    if (!api.routes) {
        store_runs();
        api = *fuzz_api();
        size_t count = 0;
        for (const HttpRoute *route = api.routes; route < api.routes + api.route_count; route++) {
            expect(count < MOST_ROUTES, "raise MOST_ROUTES");
            routes[count] = *route;
            routes[count].handler = route->handler == post_scan ? post_short_scan : route->handler;
            count += is_fuzzed(route);
        }
        api.routes = routes;
        api.route_count = count;
    }
    return &api;
}

static size_t split_form(char *at, const char *end, HttpPart parts[MOST_PARTS])
{
    size_t count = 0;
    for (; count < MOST_PARTS && at && at[0] == '-' && at[1] == '-'; count++) {
        char *filename = take_line(&at) + 2, *name = strsep(&filename, " ");
        char *next = memmem(at, (size_t)(end - at), "\n--", 3);
        parts[count] = (HttpPart){.name = name, .filename = filename ? filename : ""};
        text_append(&parts[count].content, at, (size_t)((next ? next : end) - at));
        at = next ? next + 1 : NULL;
    }
    return count;
}

/* A plan names its kernel in words that ask for the same kernel again. */
static void expect_same_kernel(const cJSON *plan)
{
    static const char *const fields[] = {"chip",        "op",    "dtype",    "method",
                                         "source",      "names", "operands", "saturate",
                                         "kernel_type", "cache", "shape",    "shape2"};
    cJSON *request = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        cJSON_AddItemReferenceToObject(request, fields[i], cJSON_GetObjectItem(plan, fields[i]));
    }
    if (cJSON_Compare(member(plan, "shape"), member(plan, "shape2"), true)) {
        cJSON_DeleteItemFromObject(request, "shape2"); /* there may be no second input */
    }
    char *body = cJSON_PrintUnformatted(request);
    cJSON *again = answer_text(fuzzed_api(), "POST", "/api/v1/plans", body);
    expect(again, "%s", body);
    const cJSON *field = NULL;
    cJSON_ArrayForEach (field, request) {
        expect(cJSON_Compare(field, member(again, field->string), true), "%s", body);
    }
    cJSON_Delete(again);
    cJSON_free(body);
    cJSON_Delete(request);
}

/* An exact recipe in a sound plan gives the exact answer. */
static void expect_right_answer(const cJSON *evaluation, const cJSON *plan)
{
    bool doubtful = cJSON_HasObjectItem(plan, "source") ||
                    has_finding(plan, "code", "inexact_method") ||
                    has_finding(plan, "severity", "error");
    expect(doubtful || whole_member(member(evaluation, "mismatches"), "count") == 0, "%s",
           cJSON_PrintUnformatted(evaluation));
}

static void expect_sensible(const cJSON *reply)
{
    const cJSON *plan =
        cJSON_HasObjectItem(reply, "ub") ? reply : cJSON_GetObjectItem(reply, "plan");
    if (cJSON_IsObject(plan)) {
        expect_consistent_plan(plan);
        expect_same_kernel(plan);
    }
    if (cJSON_HasObjectItem(reply, "true_count")) {
        expect_right_answer(reply, plan);
    }
}

bool fuzz_target(char *input, size_t size)
{
    char *body = input, *url = take_line(&body), *method = strsep(&url, " ");
    HttpPart parts[MOST_PARTS];
    HttpRequest request = {.parts = parts, .part_count = split_form(body, input + size, parts)};
    if (request.part_count == 0) {
        request.body = body;
        request.body_size = (size_t)(input + size - body);
    }
    cJSON *reply = answer(fuzzed_api(), method, url ? url : "", request);
    bool accepted = reply != NULL;
    if (accepted) {
        expect_sensible(reply);
    }
    cJSON_Delete(reply);
    for (size_t i = 0; i < request.part_count; i++) {
        text_free(&parts[i].content);
    }
    return accepted;
}
