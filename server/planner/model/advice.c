/* The sentences that explain a choice of BLOCK_DIM. */
#include <math.h>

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

static void give_cause(const Estimate *estimate, const Choice *choice, char reason[MESSAGE_SIZE])
{
    uint64_t block_dim = choice->block_dim;
    if (block_dim >= choice->plan.load.cores) {
        message_add(reason, MESSAGE_SIZE,
                    "BLOCK_DIM %ju is quickest because there is enough work for every core: an "
                    "estimated %.1f µs.",
                    block_dim, estimate->time_us);
    } else if (estimate->bound == BOUND_LAUNCH) {
        message_add(reason, MESSAGE_SIZE,
                    "BLOCK_DIM %ju is quickest because the tensor is so small that starting more "
                    "cores costs more than they save: an estimated %.1f µs.",
                    block_dim, estimate->time_us);
    } else if (estimate->bound == BOUND_MEMORY) {
        message_add(reason, MESSAGE_SIZE,
                    "BLOCK_DIM %ju is quickest because these cores already keep the shared memory "
                    "busy: an estimated %.1f µs.",
                    block_dim, estimate->time_us);
    } else {
        message_add(reason, MESSAGE_SIZE,
                    "BLOCK_DIM %ju is quickest because no other choice shares the work out better "
                    "for what its launch costs: an estimated %.1f µs.",
                    block_dim, estimate->time_us);
    }
}

static void give_gain(double gain, uint64_t other_block_dim, char reason[MESSAGE_SIZE])
{
    if (isnan(gain)) {
        message_add(reason, MESSAGE_SIZE, "BLOCK_DIM %ju gives no sound plan.", other_block_dim);
    } else {
        message_add(reason, MESSAGE_SIZE, "This choice is %.2f times as fast as BLOCK_DIM %ju.",
                    gain, other_block_dim);
    }
}

/* A gain is left out if it is over the choice itself, or repeats the other gain. */
static void give_gains(uint64_t block_dim, uint64_t cores, Advice *advice)
{
    double over_samples = advice->gain_over_samples, over_all = advice->gain_over_all_cores;
    bool shows_samples = block_dim != SAMPLES_BLOCK_DIM;
    bool shows_all = block_dim != cores && cores != SAMPLES_BLOCK_DIM;
    bool names_all_cores = shows_all && cores > 1 && !isnan(over_all);
    if (shows_samples && !isnan(over_samples) && names_all_cores) {
        message_add(advice->reason, MESSAGE_SIZE,
                    "This choice is %.2f times as fast as BLOCK_DIM %d and %.2f times as fast as "
                    "all %ju cores.",
                    over_samples, SAMPLES_BLOCK_DIM, over_all, cores);
        return;
    }
    if (shows_samples) {
        give_gain(over_samples, SAMPLES_BLOCK_DIM, advice->reason);
    }
    if (names_all_cores) {
        message_add(advice->reason, MESSAGE_SIZE,
                    "This choice is %.2f times as fast as all %ju cores.", over_all, cores);
    } else if (shows_all) {
        give_gain(over_all, cores, advice->reason);
    }
}

Advice planner_advise(const Costs *costs, const Kernel *kernel, const PlanRequest *request,
                      const Choice *choice)
{
    Advice advice = {.gain_over_samples = NAN, .gain_over_all_cores = NAN};
    if (kernel->broadcast.elements == 0) {
        message_add(advice.reason, MESSAGE_SIZE, "The tensor is empty, so skip the launch.");
        return advice;
    }
    if (choice->block_dim == 0) {
        message_add(advice.reason, MESSAGE_SIZE,
                    "No BLOCK_DIM here gives a sound plan, so mend the errors first.");
        return advice;
    }
    uint64_t cores = kernel_cores(kernel);
    advice.gain_over_samples = gain_over(costs, kernel, *request, SAMPLES_BLOCK_DIM, choice);
    advice.gain_over_all_cores = gain_over(costs, kernel, *request, cores, choice);

    Estimate estimate = estimate_plan(costs, kernel, &choice->plan);
    give_cause(&estimate, choice, advice.reason);
    give_gains(choice->block_dim, cores, &advice);
    return advice;
}
