#include "app/api/replacement_json.h"

#include "app/api/estimate_json.h"
#include "app/api/export_axis_read.h"
#include "app/api/export_read.h"
#include "core/json/write.h"

static bool read_timed_chip(Catalogue *chips, const Json *body, ReplacementChoices *choices,
                            Error *error)
{
    const char *name = NULL;
    if (!json_get_string(body, "chip", &name, error)) {
        return false;
    }
    choices->has_chip = name != NULL;
    if (name && !catalogue_find(chips, name, "chip", &choices->chip, error)) {
        error->kind = ERROR_INVALID; /* the route exists; it is the field that is wrong */
        return false;
    }
    return true;
}

bool read_replacement_choices(Catalogue *chips, const Json *body, ReplacementChoices *choices,
                              Error *error)
{
    *choices = (ReplacementChoices){.has_op = json_member(body, "op") != NULL,
                                    .export = {.kind = EXPORT_RECIPE}};
    KernelDescription *kernel = &choices->export.kernel;
    const char *op = NULL;
    return JSON_ALLOW(body, error, "op", "chip", "dtype", "shape", "shape2", "method", "block_dim",
                      "tile_length", "buffers", "broadcast", "language") &&
           (!asks_for_axis(body) ||
            FAIL(error, ERROR_UNSUPPORTED, "op",
                 "An operator along an axis cannot be replaced, since each one takes its axes in "
                 "its own way. Export a new one with that {op}.")) &&
           json_get_string(body, "op", &op, error) &&
           (!op || operator_parse(op, "op", &kernel->op, error)) &&
           json_get_string(body, "method", &kernel->method, error) &&
           read_timed_chip(chips, body, choices, error) &&
           read_export_dtypes(body, DTYPE_COUNT, &choices->export, error) &&
           read_export_settings(body, &choices->export, error);
}

static void put_side(Text *out, const char *key, const TimedSide *side)
{
    open_object(out, key);
    put_string(out, "verdict", outcome_name(side->outcome));
    put_bool(out, "values_compared", side->compared_values);
    put_string(out, "finding_code", side->problem_code);
    put_string(out, "finding_message", side->problem_code ? side->problem : NULL);
    put_positive(out, "block_dim", side->block_dim);
    if (side->is_timed) {
        put_number(out, "core_utilization", side->core_utilization);
        put_estimate(out, &side->estimate);
    } else {
        put_null(out, "core_utilization");
        put_null(out, "estimate");
    }
    close_object(out);
}

void put_replacement_timing(Text *out, const ReplacementTiming *timing)
{
    open_object(out, "comparison");
    put_string(out, "chip", timing->chip.name);
    put_shape(out, "shape", &timing->shapes[0]);
    put_shape(out, "shape2", &timing->shapes[1]);
    open_array(out, "cases");
    for (const TimedPair *pair = timing->pairs; pair < timing->pairs + timing->pair_count; pair++) {
        open_object(out, NULL);
        put_string(out, "dtype", dtype_name(pair->dtype));
        put_side(out, "original", &pair->original);
        put_side(out, "replacement", &pair->replacement);
        put_rounded(out, "estimated_speedup", pair->speedup, 3);
        put_string(out, "conclusion", pair->conclusion);
        close_object(out);
    }
    close_array(out);
    put_string(out, "note", timing->note);
    close_object(out);
}
