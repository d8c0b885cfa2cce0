#include "planner/model/advice.h"

#include <math.h>

#include "planner/plan/check.h"

bool choice_try(Choice *choice, const Costs *costs, const Kernel *kernel, PlanRequest request,
                uint64_t block_dim)
{
    Plan plan;
    Findings findings;
    Error ignored;
    request.block_dim = block_dim;
    bool sound = planner_plan(costs, kernel, &request, &plan, &ignored) &&
                 plan_is_sound(kernel, &plan, &findings);
    if (sound) {
        Workload workload = workload_of(costs, kernel);
        choice_offer(choice, block_dim, &plan, estimate_time(&workload, &plan));
    }
    return sound;
}

/* The plan at one BLOCK_DIM, which may be the one that is `chosen` already. */
static Choice rival(const Choice *chosen, const Costs *costs, const Kernel *kernel,
                    const PlanRequest *request, uint64_t block_dim)
{
    if (block_dim == chosen->block_dim) {
        return *chosen;
    }
    Choice choice = {0};
    choice_try(&choice, costs, kernel, *request, block_dim);
    return choice;
}

static bool is_quicker(const Choice *one, const Choice *other)
{
    return one->block_dim > 0 && (other->block_dim == 0 || one->time_us < other->time_us);
}

static double gain_over(const Choice *other, const Choice *choice)
{
    return other->block_dim == 0 || is_quicker(other, choice) ? NAN
                                                              : other->time_us / choice->time_us;
}

static void give_cause(const Estimate *estimate, const Choice *choice, char reason[MESSAGE_SIZE])
{
    uint64_t block_dim = choice->block_dim;
    if (choice->plan.load.working_cores == choice->plan.load.cores) {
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

static void give_tried(const Choice *choice, char reason[MESSAGE_SIZE])
{
    message_add(reason, MESSAGE_SIZE,
                "Of the BLOCK_DIMs asked for, %ju gives the quickest sound plan: an estimated "
                "%.1f µs.",
                choice->block_dim, choice->time_us);
}

static void give_better(const Choice *better, char reason[MESSAGE_SIZE])
{
    message_add(reason, MESSAGE_SIZE,
                "BLOCK_DIM %ju was not among them, and is a better choice: an estimated %.1f µs.",
                better->block_dim, better->time_us);
}

Advice planner_advise(const Costs *costs, const Kernel *kernel, const PlanRequest *request,
                      const Trials *trials)
{
    const Choice *choice = &trials->best;
    Advice advice = {.gain_over_samples = NAN, .gain_over_all_cores = NAN};
    if (kernel->broadcast.elements == 0) {
        message_add(advice.reason, MESSAGE_SIZE, "The tensor is empty, so skip the launch.");
        return advice;
    }
    if (choice->block_dim == 0) {
        message_add(advice.reason, MESSAGE_SIZE,
                    "No BLOCK_DIM here gives a sound plan, so mend the errors first.");
        if (trials->unasked.block_dim > 0) {
            give_better(&trials->unasked, advice.reason);
        }
        return advice;
    }
    uint64_t cores = kernel_cores(kernel);
    Choice samples = rival(choice, costs, kernel, request, SAMPLES_BLOCK_DIM);
    Choice all_cores = rival(choice, costs, kernel, request, cores);
    advice.gain_over_samples = gain_over(&samples, choice);
    advice.gain_over_all_cores = gain_over(&all_cores, choice);

    const Choice *better = is_quicker(&samples, &trials->unasked) ? &samples : &trials->unasked;
    better = is_quicker(&all_cores, better) ? &all_cores : better;
    if (is_quicker(better, choice)) {
        give_tried(choice, advice.reason);
        give_better(better, advice.reason);
        return advice;
    }
    /* If some plans are faulty, this one may have been chosen only because it is sound. */
    if (trials->has_faulty) {
        give_tried(choice, advice.reason);
    } else {
        Estimate estimate = estimate_plan(costs, kernel, &choice->plan);
        give_cause(&estimate, choice, advice.reason);
    }
    give_gains(choice->block_dim, cores, &advice);
    return advice;
}
