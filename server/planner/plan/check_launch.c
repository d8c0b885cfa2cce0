#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "planner/plan/axes.h"
#include "planner/plan/check.h"
#include "planner/plan/ub.h"

static Finding *add_ub_overflow(const Kernel *kernel, const Plan *plan, uint64_t used,
                                uint64_t usable, Findings *findings)
{
    char items[MESSAGE_SIZE * 2 / 3] = "";
    for (int slot = 0; slot < kernel->program.buffer_count && !findings->terse; slot++) {
        char item[BUFFER_NAME_SIZE + 48];
        snprintf(item, sizeof item, "%s %ju x %ju B", kernel->program.buffers[slot].name,
                 ub_copies(kernel, plan, (Slot)slot), ub_bytes(kernel, plan, (Slot)slot));
        list_add(items, sizeof items, item);
    }
    if (plan->split.pitch > plan->split.row) {
        return finding_add(findings, SEVERITY_ERROR, "ub_overflow",
                           "Tiles of %ju elements, with each row of %ju padded to %ju, need %ju B "
                           "of UB, but %ju B are usable: %s.",
                           plan->tile_length, plan->split.row, plan->split.pitch, used, usable,
                           items);
    }
    return finding_add(findings, SEVERITY_ERROR, "ub_overflow",
                       "Tiles of %ju elements need %ju B of UB, but %ju B are usable: %s.",
                       plan->tile_length, used, usable, items);
}

static void check_ub(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    uint64_t used = ub_used(kernel, plan), usable = ub_usable(kernel);
    if (used <= usable) {
        return;
    }
    Finding *finding = add_ub_overflow(kernel, plan, used, usable, findings);

    /* The buffers are sized for a whole tile even where no block is that long. */
    uint64_t first_tile =
        plan->run_count > 0 ? smaller(plan->tile_length, plan->runs[0].length) : 0;
    if (first_tile > 0) {
        finding_place(finding, 0, (Range){0, first_tile}, 0);
    }
    uint64_t largest = ub_largest_tile(kernel, plan);
    if (largest > 0) {
        finding_fix(finding, "The largest tile that fits is %ju elements.", largest);
    } else {
        finding_fix(finding, "No tile fits. Use fewer buffers or fewer temporaries.");
    }
}

/* A buffer holds one tile, so a longer last tile or Compare count overflows it. */
static void check_buffer_bounds(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    for (const BlockRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        if (run->last_tile > plan->tile_length) {
            Finding *finding = finding_add(findings, SEVERITY_ERROR, "ub_overflow",
                                           "A last tile of %ju elements overflows buffers that are "
                                           "sized for tiles of %ju.",
                                           run->last_tile, plan->tile_length);
            uint64_t start = run->offset + run->full_tiles * plan->tile_length;
            finding_place(finding, run->first, (Range){start, run->last_tile}, 0);
            finding_fix(finding, "Loop over more full tiles, and leave at most %ju for the last.",
                        plan->tile_length);
            break;
        }
    }
    uint64_t granule = program_compare_granule(&kernel->program);
    uint64_t room = round_up(axes_padded_length(plan, plan->tile_length), granule);
    bool rounds_down = support_compares_whole_repeats(kernel->chip.family->generation);
    if (round_down(plan->compare_count, rounds_down ? granule : 1) > room) {
        Finding *finding = finding_add(findings, SEVERITY_ERROR, "ub_overflow",
                                       "A Compare count of %ju overflows buffers that are sized "
                                       "for %ju elements.",
                                       plan->compare_count, room);
        finding_fix(finding, "Pass Compare a count of %ju.", room);
    }
}

static void check_buffer_count(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    uint64_t inputs = 0, outputs = 0, all = 0;
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        Role role = kernel->program.buffers[slot].role;
        uint64_t copies = ub_copies(kernel, plan, (Slot)slot);
        inputs += role == ROLE_INPUT ? copies : 0;
        outputs += role == ROLE_OUTPUT ? copies : 0;
        all += copies;
    }
    if (kernel->shares_queues) { /* A broadcast operand or a ragged end has a TBuf too. */
        inputs = outputs = plan->buffers;
        all = (uint64_t)kernel->program.buffer_count + inputs + outputs;
    }
    unsigned most = kernel->chip.family->queue_buffers;
    if (larger(inputs, outputs) > most) {
        finding_fix(finding_add(findings, SEVERITY_ERROR, "too_many_buffers",
                                "The %s queues hold %ju buffers, but %s allows %u per position.",
                                inputs > most ? "VECIN" : "VECOUT",
                                inputs > most ? inputs : outputs, kernel->chip.name, most),
                    "Use fewer buffers per queue, or let several operands share one queue's "
                    "buffer at different offsets.");
    } else if (all > MAX_UB_BUFFERS) {
        finding_fix(finding_add(findings, SEVERITY_ERROR, "too_many_buffers",
                                "The kernel has %ju buffers, but may have at most %d.", all,
                                MAX_UB_BUFFERS),
                    "Reuse temporaries, or cut several from one TBuf.");
    }
}

static void check_copy(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    if (plan->copy == COPY_PAD && !kernel->chip.family->has_copy_pad) {
        finding_fix(finding_add(findings, SEVERITY_ERROR, "copy_unsupported",
                                "%s has no DataCopyPad.", kernel->chip.name),
                    "Use DataCopy with lengths that are multiples of %ju elements, and pad the "
                    "tensors to one.",
                    kernel_unit(kernel));
    } else if (plan->copy == COPY_PAD && plan->tile_length > MAX_PAD_COPY / kernel_widest(kernel) &&
               !findings_find(findings, "ub_overflow")) {
        finding_fix(finding_add(findings, SEVERITY_ERROR, "copy_unsupported",
                                "A tile of %ju elements is more than the %d B that one DataCopyPad "
                                "moves.",
                                plan->tile_length, MAX_PAD_COPY),
                    "Use tiles of at most %ju elements.", ub_largest_tile(kernel, plan));
    }
}

static void check_block_dim(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    uint64_t cores = kernel_cores(kernel);
    if (kernel->type == KERNEL_VECTOR_SYNC && plan->block_dim > cores) {
        finding_fix(finding_add(findings, SEVERITY_ERROR, "block_dim_illegal",
                                "BLOCK_DIM %ju is more than the %ju cores that run vector kernels "
                                "on %s. A kernel that synchronises across cores cannot run in "
                                "rounds: it hangs.",
                                plan->block_dim, cores, kernel->chip.name),
                    "Use a BLOCK_DIM of at most %ju, and take it from GetCoreNumAiv() rather than "
                    "from a constant.",
                    cores);
    } else if (kernel->type == KERNEL_MIX && plan->block_dim > cores) {
        finding_fix(finding_add(findings, SEVERITY_ERROR, "block_dim_illegal",
                                "BLOCK_DIM %ju is more than the %ju AI Cores of %s. A kernel that "
                                "mixes Cube and Vector work or synchronises cannot run in rounds: "
                                "it hangs.",
                                plan->block_dim, cores, kernel->chip.name),
                    "Use a BLOCK_DIM of at most %ju, and take it from GetCoreNumAic() rather than "
                    "from a constant.",
                    cores);
    }
}

void check_launch(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    check_ub(kernel, plan, findings);
    check_buffer_bounds(kernel, plan, findings);
    check_buffer_count(kernel, plan, findings);
    check_copy(kernel, plan, findings);
    check_block_dim(kernel, plan, findings);
}
