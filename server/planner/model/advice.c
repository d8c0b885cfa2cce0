/* The sentence that goes with a choice of BLOCK_DIM. */
#include <math.h>
#include <stdio.h>

#include "planner/model/planner.h"
#include "planner/plan/check.h"

static double gain_over(const Costs *costs, const Kernel *kernel, PlanRequest request,
                        uint64_t block_dim, const Choice *choice)
{
    Plan plan;
    Findings findings;
    Error ignored;
    request.block_dim = block_dim;
    bool sound = planner_plan(costs, kernel, &request, &plan, &ignored) &&
                 plan_is_sound(kernel, &plan, &findings);
    return sound ? estimate_time(costs, kernel, &plan) / choice->time_us : NAN;
}

static const char *cause(const Estimate *estimate, const Choice *choice)
{
    if (choice->block_dim >= choice->plan.load.cores) {
        return "there is enough work for every core";
    }
    switch (estimate->bound) {
    case BOUND_LAUNCH:
        return "the tensor is so small that starting more cores costs more than they save";
    case BOUND_MEMORY:
        return "these cores already keep the shared memory busy";
    default:
        return "no other choice shares the work out better for what its launch costs";
    }
}

static void describe_gain(double gain, const char *rival, char *text, size_t size)
{
    if (isnan(gain)) {
        snprintf(text, size, "sound where %s is not", rival);
    } else {
        snprintf(text, size, "%.2f times as fast as %s", gain, rival);
    }
}

Advice planner_advise(const Costs *costs, const Kernel *kernel, const PlanRequest *request,
                      const Choice *choice)
{
    Advice advice = {.gain_over_samples = NAN, .gain_over_all_cores = NAN};
    if (kernel->broadcast.elements == 0 || choice->block_dim == 0) {
        snprintf(advice.reason, sizeof advice.reason, "%s",
                 kernel->broadcast.elements == 0
                     ? "The tensor is empty, so skip the launch."
                     : "No BLOCK_DIM here gives a sound plan, so mend the errors first.");
        return advice;
    }
    uint64_t cores = kernel_cores(kernel);
    advice.gain_over_samples = gain_over(costs, kernel, *request, SAMPLES_BLOCK_DIM, choice);
    advice.gain_over_all_cores = gain_over(costs, kernel, *request, cores, choice);

    char all_cores[32], samples[80], everything[80];
    snprintf(all_cores, sizeof all_cores, cores > 1 ? "all %ju cores" : "the %ju core", cores);
    describe_gain(advice.gain_over_samples, "BLOCK_DIM 8", samples, sizeof samples);
    describe_gain(advice.gain_over_all_cores, all_cores, everything, sizeof everything);
    bool beside_samples = choice->block_dim != SAMPLES_BLOCK_DIM;
    bool beside_all = choice->block_dim != cores && cores != SAMPLES_BLOCK_DIM;

    Estimate estimate = estimate_plan(costs, kernel, &choice->plan);
    snprintf(advice.reason, sizeof advice.reason,
             "BLOCK_DIM %ju is quickest because %s: an estimated %.1f µs%s%s%s%s.",
             choice->block_dim, cause(&estimate, choice), estimate.time_us,
             beside_samples ? ", " : "", beside_samples ? samples : "",
             !beside_all      ? ""
             : beside_samples ? " and "
                              : ", ",
             beside_all ? everything : "");
    return advice;
}
