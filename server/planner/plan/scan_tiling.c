#include "planner/plan/scan_tiling.h"

#include <string.h>

#include "core/base/text.h"

enum {
    FIELD_TOTAL = 0, /* in every scheme */
    NAMES_SIZE = MESSAGE_SIZE / 2
};

static bool gives_plan(const Kernel *kernel, const PlanRequest *request, const Plan *wanted)
{
    Plan plan;
    Error ignored;
    return plan_make(kernel, request, &plan, &ignored) && plan.block_dim == wanted->block_dim &&
           plan.tile_length == wanted->tile_length && plan.run_count == wanted->run_count &&
           memcmp(plan.runs, wanted->runs, (size_t)plan.run_count * sizeof *plan.runs) == 0;
}

/* Removes each number that the template would compute anyway for the kernel's size. A template
 * computes later fields from earlier ones, so the later ones are tried first. */
static PlanRequest without_computed(const Kernel *kernel, PlanRequest request, const Plan *plan)
{
    uint32_t constants = scheme_constants(request.scheme);
    PlanRequest bare = request;
    bare.tiling.known &= constants;
    if (gives_plan(kernel, &bare, plan)) {
        return bare;
    }
    request.block_dim = request.block_dim ? request.block_dim : plan->block_dim;
    for (int field = MAX_TILING_FIELDS - 1; field > FIELD_TOTAL; field--) {
        PlanRequest fewer = request;
        fewer.tiling.known &= constants | ~(UINT32_C(1) << field);
        request = gives_plan(kernel, &fewer, plan) ? fewer : request;
    }
    request.tiling.known &= ~(UINT32_C(1) << FIELD_TOTAL);
    return request;
}

static PlanRequest for_any_size(const Kernel *kernel, const PlanRequest *given)
{
    Kernel sized = *kernel;
    Shape shape = {1, {tiling_or(&given->tiling, FIELD_TOTAL, 0)}};
    Plan plan;
    Error ignored;
    bool has_plan = shape_elements(&shape) > 0 &&
                    broadcast_shapes(&shape, &shape, NULL, &sized.broadcast, &ignored) &&
                    plan_make(&sized, given, &plan, &ignored);
    return has_plan ? without_computed(&sized, *given, &plan) : *given;
}

static const char *list_fields(Scheme scheme, uint32_t fields, char text[NAMES_SIZE])
{
    size_t count = 0;
    const Name *names = scheme_fields(scheme, &count);
    text[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        if (fields >> i & 1) {
            list_add(text, NAMES_SIZE, names[i].name);
        }
    }
    return text;
}

PlanRequest scan_tiling_request(const Kernel *kernel, const PlanRequest *given, Findings *findings)
{
    PlanRequest request = for_any_size(kernel, given);
    Scheme scheme = given->scheme;
    uint32_t computed = given->tiling.known & ~request.tiling.known;
    uint32_t fixed = request.tiling.known & ~scheme_constants(scheme) &
                     ~(UINT32_C(1) << scheme_tile_field(scheme));
    char names[NAMES_SIZE];
    if (computed) {
        finding_fix(finding_add(findings, SEVERITY_NOTE, "numbers_recomputed",
                                "These numbers are what the template computes for %ju elements, so "
                                "they are computed again at each size: %s.",
                                given->tiling.values[FIELD_TOTAL],
                                list_fields(scheme, computed, names)),
                    "If your kernel has them as constants, leave the element count out of "
                    "{tiling}.");
    }
    if (fixed) {
        finding_fix(finding_add(findings, SEVERITY_WARNING, "numbers_fixed",
                                "The template computes these numbers from the size, but your "
                                "values are kept at every size: %s.",
                                list_fields(scheme, fixed, names)),
                    "If your host code computes them as the template does, leave them out of "
                    "{tiling}.");
    }
    return request;
}
