#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "planner/plan/axes.h"
#include "planner/plan/check.h"

static void check_cores(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    const Load *load = &plan->load;
    uint64_t working = plan_working_blocks(plan);
    if (working < plan->block_dim) {
        finding_fix(finding_add(findings, SEVERITY_WARNING, "idle_cores",
                                "Blocks %ju to %ju get no elements, so %ju of %ju cores work.",
                                working, plan->block_dim - 1, load->working_cores, load->cores),
                    "Use a BLOCK_DIM of %ju: each launched block costs time, even an empty one.",
                    larger(working, 1));
    } else if (load->working_cores < load->cores) {
        finding_fix(finding_add(findings, SEVERITY_NOTE, "idle_cores",
                                "BLOCK_DIM %ju leaves %ju of %ju cores idle.", plan->block_dim,
                                load->cores - load->working_cores, load->cores),
                    "Using all %ju helps only until memory or the launch sets the pace: compare "
                    "the estimates in a sweep.",
                    load->cores);
    }
    if (kernel->type != KERNEL_VECTOR && load->rounds > 1) {
        return; /* such a kernel hangs, and check_launch reports that */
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

static void check_field_widths(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    size_t count = 0;
    const Name *fields = scheme_fields(plan->scheme, &count);
    char names[MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; i < count; i++) {
        if (tiling_or(&plan->tiling, (int)i, 0) > INT32_MAX) {
            list_add(names, sizeof names, fields[i].name);
        }
    }
    uint64_t elements = kernel->broadcast.elements, bytes = elements * kernel_widest(kernel);
    if (names[0]) {
        finding_fix(finding_add(findings, SEVERITY_WARNING, "field_overflow",
                                "With %ju elements, these fields pass 2^31 and overflow 32-bit "
                                "arithmetic: %s.",
                                elements, names),
                    "Declare them as uint64_t, with every offset and byte length that is computed "
                    "from them.");
    } else if (bytes > UINT32_MAX) {
        finding_fix(finding_add(findings, SEVERITY_WARNING, "field_overflow",
                                "The byte length, %s times the type's size, is %ju and overflows a "
                                "uint32_t, in which the tutorial keeps it as inputLength.",
                                fields[0].name, bytes),
                    "Keep byte lengths and offsets in uint64_t.");
    }
}

static void check_rows(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    const AxisSplit *split = &plan->split;
    if (split->pitch > split->row + split->row / 4) {
        finding_fix(finding_add(findings, SEVERITY_NOTE, "narrow_rows",
                                "Rows of %ju elements are copied one by one and take the room of "
                                "%ju in UB, which wastes space and time.",
                                split->row, split->pitch),
                    "If you can, make the broadcast axis the last, or pad the rows to %ju.",
                    split->pitch);
    } else if (split->axis == NO_AXIS) {
        finding_fix(finding_add(findings, SEVERITY_NOTE, "flat_broadcast",
                                "Tiles cut across the broadcast's rows of %ju elements, so the "
                                "kernel must piece each one together from the smaller input.",
                                kernel->broadcast.axes[kernel->broadcast.rank - 1]),
                    "The balanced scheme tiles by whole rows, given an open tile length and either "
                    "DataCopyPad or rows that are multiples of %ju elements.",
                    kernel_unit(kernel));
    }
}

static void check_repeats(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    uint64_t per_repeat = REPEAT_BYTES / kernel_widest_buffer(kernel);
    uint64_t repeats = divide_up(axes_padded_length(plan, plan->tile_length), per_repeat);
    if (repeats > MAX_REPEATS && !program_uses(&kernel->program, OPCODE_SCALAR_LOOP)) {
        finding_fix(finding_add(findings, SEVERITY_NOTE, "repeat_overflow",
                                "A tile of %ju elements is %ju repeats, which do not fit the uint8 "
                                "repeat count of the mask-and-repeat overloads.",
                                plan->tile_length, repeats),
                    "Call the overloads that take an element count, or use tiles of at most %ju "
                    "elements.",
                    MAX_REPEATS * per_repeat);
    }
}

void check_efficiency(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    check_field_widths(kernel, plan, findings);
    check_cores(kernel, plan, findings);
    check_rows(kernel, plan, findings);
    check_repeats(kernel, plan, findings);
}
