#include "base/arithmetic.h"
#include "plan/check.h"

static void check_cores(const Plan *plan, Findings *findings)
{
    const Load *load = &plan->load;
    uint64_t working = plan_working_blocks(plan);
    if (working < plan->block_dim) {
        finding_fix(finding_add(findings, SEVERITY_WARNING, "idle_cores",
                                "Blocks %ju to %ju get no elements, so %ju of %ju cores work.",
                                working, plan->block_dim - 1, load->working_cores, load->cores),
                    "Launch %ju blocks: each launched block costs time, even an empty one.",
                    larger(working, 1));
    } else if (load->working_cores < load->cores) {
        finding_fix(finding_add(findings, SEVERITY_NOTE, "idle_cores",
                                "BLOCK_DIM %ju leaves %ju of %ju cores idle.", plan->block_dim,
                                load->cores - load->working_cores, load->cores),
                    "For a large tensor use all %ju. A small one is faster on fewer.", load->cores);
    }
    if (load->rounds > 1) {
        finding_fix(finding_add(findings, SEVERITY_WARNING, "extra_rounds",
                                "%ju blocks run on %ju cores in %ju rounds, with %ju in the last.",
                                plan->block_dim, load->cores, load->rounds,
                                plan->block_dim - (load->rounds - 1) * load->cores),
                    "Use a BLOCK_DIM of at most %ju, and let each block loop over more tiles.",
                    load->cores);
    } else if (working > 0 && load->balance < 0.9) {
        finding_fix(finding_add(findings, SEVERITY_NOTE, "imbalance",
                                "The working cores are busy for %.0f%% of the time that the "
                                "busiest one takes.",
                                100 * load->balance),
                    "Give the blocks lengths that differ less, or use fewer of them.");
    }
}

void check_efficiency(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    check_cores(plan, findings);

    uint64_t repeats = divide_up(plan->tile_length * kernel_widest(kernel), REPEAT_BYTES);
    if (repeats > MAX_REPEATS) {
        finding_fix(finding_add(findings, SEVERITY_NOTE, "repeat_overflow",
                                "A tile of %ju elements is %ju repeats, which do not fit the uint8 "
                                "repeat count of the mask-and-repeat overloads.",
                                plan->tile_length, repeats),
                    "Call the overloads that take an element count, or use tiles of at most %u "
                    "elements.",
                    MAX_REPEATS * REPEAT_BYTES / kernel_widest(kernel));
    }
}
