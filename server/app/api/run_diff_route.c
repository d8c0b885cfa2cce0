/* GET /runs/compare. */
#include <math.h>

#include "app/api/handlers.h"
#include "app/api/request_json.h"
#include "core/base/arithmetic.h"
#include "core/json/write.h"
#include "history/runs/diff.h"

enum {
    DECIMALS = 6
};

/* Even a difference says in its name whose time it is. */
static const struct {
    const char *median, *spread, *difference;
} time_fields[RUN_KIND_COUNT] = {
    [RUN_HOST] = {"host_ms", "host_spread_ms", "host_difference_ms"},
    [RUN_DEVICE] = {"device_us", "device_spread_us", "device_difference_us"},
};

static bool load_run(const Service *service, const Json *fields, const char *field, DiffedRun *run,
                     Error *error)
{
    uint64_t id = 0;
    if (!json_member(fields, field)) {
        return FAIL(error, ERROR_INVALID, field,
                    "%s is missing. Name two runs by their ids, as in /runs/compare?a=3&b=7.",
                    field);
    }
    return json_get_uint(fields, field, 1, MAX_RUN_ID, &id, error) &&
           (diffed_run_load(service->store, id, run, error) ||
            FAIL(error, error->kind, field, "%s", error->message));
}

static void put_side(Text *out, const char *key, const DiffedRun *run)
{
    open_object(out, key);
    put_uint(out, "id", run->id);
    put_string(out, "label", text_string(&run->label));
    close_object(out);
}

static void put_if_different(Text *out, const char *field, const char *a, const char *b)
{
    if (strcmp(a, b) != 0) {
        open_object(out, NULL);
        put_string(out, "field", field);
        put_string(out, "a", *a ? a : NULL);
        put_string(out, "b", *b ? b : NULL);
        close_object(out);
    }
}

/* A string or a boolean of a stored request, as text. */
static const char *setting(const Json *request, const char *name)
{
    const Json *member = json_member(request, name);
    if (!member || json_text(member)) {
        return member ? json_text(member) : "";
    }
    return json_is_true(member) ? "true" : "false";
}

static bool put_differences(Text *out, const DiffedRun *a, const DiffedRun *b, Error *error)
{
    static const char *const settings[] = {"source", "saturate", "copy", "kernel_type", "cache"};
    Json *first = json_parse(a->request.data, a->request.length, NULL, error);
    Json *second = first ? json_parse(b->request.data, b->request.length, NULL, error) : NULL;
    bool ok = second != NULL;
    open_array(out, "differences");
    for (size_t i = ESSENTIAL_TRAITS; i < TRAIT_COUNT; i++) {
        put_if_different(out, trait_names[i], text_string(&a->traits[i]),
                         text_string(&b->traits[i]));
    }
    for (size_t i = 0; ok && i < COUNT_OF(settings); i++) {
        put_if_different(out, settings[i], setting(first, settings[i]),
                         setting(second, settings[i]));
    }
    close_array(out);
    json_free(first);
    json_free(second);
    return ok;
}

static void put_unknown_traits(Text *out, const DiffedRun *run)
{
    open_array(out, "unknown");
    for (size_t i = 0; i < ESSENTIAL_TRAITS; i++) {
        if (run->traits[i].length == 0) {
            put_string(out, NULL, trait_names[i]);
        }
    }
    close_array(out);
}

static void put_timing(Text *out, const char *key, RunKind kind, const Timing *timing)
{
    if (!timing) {
        put_null(out, key);
        return;
    }
    open_object(out, key);
    put_rounded(out, time_fields[kind].median, timing->median, DECIMALS);
    put_rounded(out, time_fields[kind].spread, timing->spread, DECIMALS);
    put_uint(out, "samples", timing->samples);
    put_positive(out, "tile_length", timing->tile_length);
    put_positive(out, "buffers", timing->buffers);
    if (kind == RUN_HOST) {
        put_number(out, "mismatches", timing->samples > 0 ? (double)timing->mismatches : NAN);
    }
    close_object(out);
}

static void put_pair(Text *out, RunKind kind, const PointPair *pair)
{
    const char *owner = pair->a ? "a" : "b";
    open_object(out, NULL);
    put_positive(out, "block_dim", (pair->a ? pair->a : pair->b)->block_dim);
    put_string(out, "only_in", pair->a && pair->b ? NULL : owner);
    put_timing(out, "a", kind, pair->a);
    put_timing(out, "b", kind, pair->b);
    put_rounded(out, time_fields[kind].difference, pair->difference, DECIMALS);
    put_rounded(out, "ratio", pair->ratio, DECIMALS);
    if (isnan(pair->spread)) {
        put_null(out, "exceeds_spread");
    } else {
        /* By at least half of the last place, so that the verdict agrees with the figures shown. */
        put_bool(out, "exceeds_spread",
                 fabs(pair->difference) - pair->spread > 0.5 * pow(10, -DECIMALS));
    }
    close_object(out);
}

static bool put_run_comparison(Text *out, DiffedRun *a, DiffedRun *b, Error *error)
{
    open_object(out, NULL);
    put_string(out, "kind", run_kinds[a->kind].name);
    put_side(out, "a", a);
    put_side(out, "b", b);
    if (!put_differences(out, a, b, error)) {
        return false;
    }
    put_unknown_traits(out, a);
    open_array(out, "points");
    for (PointPair pair; diff_next_pair(a, b, &pair);) {
        put_pair(out, a->kind, &pair);
    }
    close_array(out);
    close_object(out);
    return true;
}

bool diff_runs(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    Json *fields = json_from_query(request, error);
    DiffedRun a = {0}, b = {0};
    bool ok = fields && JSON_ALLOW(fields, error, "a", "b") &&
              load_run(context, fields, "a", &a, error) &&
              load_run(context, fields, "b", &b, error) && diff_check_alike(&a, &b, error) &&
              put_run_comparison(&reply->body, &a, &b, error);
    diffed_run_free(&a);
    diffed_run_free(&b);
    json_free(fields);
    return ok;
}
