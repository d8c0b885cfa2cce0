#include "core/base/arithmetic.h"
#include "planner/plan/check.h"
#include "planner/plan/coverage.h"
#include "planner/plan/locate.h"

/* The types of the operands that lose most and least to DataCopy's rounding. */
typedef struct {
    DType output; /* the narrowest output, or the narrowest input if there is none */
    DType narrowest, widest;
} OperandTypes;

static OperandTypes find_operand_types(const Kernel *kernel)
{
    DType lead = kernel_lead_type(kernel);
    OperandTypes types = {DTYPE_COUNT, lead, lead};
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        const Buffer *buffer = &kernel->program.buffers[slot];
        unsigned size = dtype_size(buffer->dtype);
        if (buffer->role == ROLE_TEMPORARY) {
            continue;
        }
        types.narrowest = size < dtype_size(types.narrowest) ? buffer->dtype : types.narrowest;
        types.widest = size > dtype_size(types.widest) ? buffer->dtype : types.widest;
        if (buffer->role == ROLE_OUTPUT &&
            (types.output == DTYPE_COUNT || size < dtype_size(types.output))) {
            types.output = buffer->dtype;
        }
    }
    types.output = types.output == DTYPE_COUNT ? types.narrowest : types.output;
    return types;
}

/* The run in whose range an element lies, or else the last. */
static const BlockRun *run_at(const Plan *plan, uint64_t element)
{
    const BlockRun *run = plan->runs;
    while (run + 1 < plan->runs + plan->run_count && element >= run_end(run)) {
        run++;
    }
    return run;
}

/* An element that lies past every block is reported at the last block. */
static void place(Finding *finding, const Plan *plan, Range range, uint64_t elements)
{
    uint64_t last = excess(plan_working_blocks(plan), 1);
    finding_place(finding, smaller(plan_locate(plan, range.offset).block, last), range, elements);
}

static void fix_rounding(Finding *finding, const Kernel *kernel)
{
    if (kernel->chip.family->has_copy_pad) {
        finding_fix(finding,
                    "Copy with DataCopyPad, or use a flat split whose blocks and tiles are "
                    "multiples of %ju elements.",
                    kernel_unit(kernel));
    } else {
        finding_fix(finding,
                    "Use a flat split whose blocks and tiles are multiples of %ju elements, and "
                    "pad the tensors to one. This chip has no DataCopyPad.",
                    kernel_unit(kernel));
    }
}

/* A last tile can take what is left only if that fits the buffers. */
static void fix_short_tiles(Finding *finding, const Kernel *kernel, const Plan *plan, uint64_t left)
{
    if (plan->tile_length == 0) {
        finding_fix(finding,
                    "The tile length comes to 0. Make it at least %ju elements: a small tensor "
                    "needs fewer blocks or fewer tiles.",
                    kernel_unit(kernel));
    } else if (left >= plan->tile_length) {
        finding_fix(finding,
                    "Each block has %ju left, which is no less than a tile of %ju. Loop over more "
                    "tiles, and end with a shorter one for any remainder.",
                    left, plan->tile_length);
    } else {
        finding_fix(finding, "End each block with a shorter tile for what is left, here %ju.",
                    left);
    }
}

static void report_rounding(const Kernel *kernel, const Plan *plan, DType dtype,
                            const MissedElements *missed, Findings *findings)
{
    const BlockRun *run = run_at(plan, missed->first.offset);
    uint64_t tile = plan->tile_length;
    if (run->full_tiles == 0 || plan_copied(plan, dtype, tile) == tile) {
        tile = run->last_tile;
    }
    uint64_t copied = plan_copied(plan, dtype, tile);
    Finding *finding = finding_add(findings, SEVERITY_ERROR, "uncovered",
                                   "DataCopy rounds down to 32 B, so it writes %ju of a tile of "
                                   "%ju and loses %ju: %ju outputs are never written.",
                                   copied, tile, tile - copied, missed->elements);
    place(finding, plan, missed->first, missed->elements);
    fix_rounding(finding, kernel);
}

static void check_written(const Kernel *kernel, const Plan *plan, DType dtype,
                          const Coverage *coverage, Findings *findings)
{
    if (coverage->missed[MISS_ROUNDED_DOWN].elements > 0) {
        report_rounding(kernel, plan, dtype, &coverage->missed[MISS_ROUNDED_DOWN], findings);
    }
    const MissedElements *missed = &coverage->missed[MISS_AFTER_TILES];
    if (missed->elements > 0) {
        const BlockRun *run = run_at(plan, missed->first.offset);
        Finding *finding = finding_add(findings, SEVERITY_ERROR, "uncovered",
                                       "The tiles of a block add up to %ju of its %ju elements: "
                                       "%ju outputs are never written.",
                                       run_span(plan, run), run->length, missed->elements);
        place(finding, plan, missed->first, missed->elements);
        fix_short_tiles(finding, kernel, plan, run->length - run_span(plan, run));
    }
    missed = &coverage->missed[MISS_AFTER_BLOCKS];
    if (missed->elements > 0) {
        Finding *finding = finding_add(
            findings, SEVERITY_ERROR, "uncovered",
            "The blocks add up to %ju of %ju elements: the last %ju outputs are never written.",
            plan_extent(plan), kernel->broadcast.elements, missed->elements);
        place(finding, plan, missed->first, missed->elements);
        finding_fix(finding, "Share the remainder among the blocks, as the balanced scheme does.");
    }
}

static void check_loaded(const Kernel *kernel, const Plan *plan, const OperandTypes *types,
                         const Coverage *written, Findings *findings)
{
    if (plan->copy == COPY_PAD || dtype_size(types->narrowest) == dtype_size(types->output)) {
        return;
    }
    Coverage loaded = coverage_measure(plan, types->narrowest, kernel->broadcast.elements);
    const MissedElements *missed = &loaded.missed[MISS_ROUNDED_DOWN];
    uint64_t stale = missed->elements - written->missed[MISS_ROUNDED_DOWN].elements;
    if (stale > 0) {
        Finding *finding = finding_add(findings, SEVERITY_ERROR, "unloaded",
                                       "DataCopy rounds the %s input down to 32 B, so %ju outputs "
                                       "are computed from whatever was in UB.",
                                       dtype_name(types->narrowest), stale);
        place(finding, plan, missed->first, stale);
        fix_rounding(finding, kernel);
    }
}

static void check_overlap(const Kernel *kernel, const Plan *plan, DType dtype,
                          const Coverage *coverage, Findings *findings)
{
    if (coverage->repeats == 0) {
        return;
    }
    const BlockRun *run = plan->runs;
    while (coverage_extent(plan, run, dtype) <= run->length) {
        run++;
    }
    Finding *finding = finding_add(findings, SEVERITY_ERROR, "overlap",
                                   "A block of %ju elements has tiles that add up to %ju, so it "
                                   "runs into the next: %ju writes race with another block's.",
                                   run->length, run_span(plan, run), coverage->repeats);
    uint64_t start = run->offset + run->length;
    uint64_t end =
        smaller(run->offset + coverage_extent(plan, run, dtype), kernel->broadcast.elements);
    finding_place(finding, run->first, (Range){start, end - start}, coverage->repeats);
    finding_fix(finding, "Shorten the last tile, so that the tiles add up to the block's length.");
}

static void check_end(const Kernel *kernel, const Plan *plan, uint64_t reach, Findings *findings)
{
    uint64_t elements = kernel->broadcast.elements;
    if (reach <= elements) {
        return;
    }
    Finding *finding = NULL;
    if (reach > round_up(elements, kernel_unit(kernel))) {
        finding = finding_add(findings, SEVERITY_ERROR, "overrun",
                              "The tiles read and write %ju elements past the end of a tensor of "
                              "%ju.",
                              reach - elements, elements);
        finding_fix(finding, "Shorten the last block and its last tile to what is left.");
    } else {
        bool blocks_pass = plan_extent(plan) > elements;
        finding = finding_add(findings, SEVERITY_WARNING, blocks_pass ? "overrun" : "padding",
                              "The end is rounded up to 32 B, so %ju elements past it are read and "
                              "written.",
                              reach - elements);
        finding_fix(finding, "Allocate every tensor with padding, for %ju elements in all.", reach);
    }
    place(finding, plan, (Range){elements, reach - elements}, reach - elements);
}

static void check_alignment(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    uint64_t unit = kernel_unit(kernel);
    if (plan->split.slab > 1) {
        return; /* rows cannot be moved to an aligned start */
    }
    for (const BlockRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        bool second_tile = run->full_tiles + (run->last_tile > 0) > 1 && plan->tile_length % unit;
        bool second_block = run->count > 1 && run->length % unit;
        if (run->offset % unit == 0 && !second_tile && !second_block) {
            continue;
        }
        uint64_t start = run->offset;
        if (start % unit == 0) {
            start += second_tile ? plan->tile_length : run->length;
        }
        bool loses = plan->copy == COPY_PLAIN && findings_find(findings, "uncovered");
        Finding *finding =
            finding_add(findings, loses ? SEVERITY_ERROR : SEVERITY_WARNING, "misaligned",
                        "A tile starts at element %ju, which is not 32 B aligned in "
                        "every operand.",
                        start);
        place(finding, plan, (Range){start, larger(smaller(plan->tile_length, run->length), 1)}, 0);
        finding_fix(finding, "Make block and tile lengths multiples of %ju elements.", unit);
        return;
    }
}

/* The first tile of a run that is longer than `length`. */
static Range first_tile_over(const Plan *plan, const BlockRun *run, uint64_t length)
{
    if (run->full_tiles > 0 && plan->tile_length > length) {
        return (Range){run->offset, plan->tile_length};
    }
    return (Range){run->offset + run->full_tiles * plan->tile_length, run->last_tile};
}

static void check_compared(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    uint64_t elements = kernel->broadcast.elements, compared = plan_compared(kernel, plan);
    uint64_t tile = plan->tile_length, missed = 0;
    Range first = {0};
    for (const BlockRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        first = missed == 0 ? first_tile_over(plan, run, compared) : first;
        missed += coverage_sum(plan, run, tile, run->last_tile, elements) -
                  coverage_sum(plan, run, smaller(tile, compared),
                               smaller(run->last_tile, compared), elements);
    }
    if (missed == 0) {
        return;
    }
    uint64_t length = smaller(first.length, elements - first.offset);
    Range range = {first.offset + compared, length - compared};
    if (!support_compares_whole_repeats(kernel->chip.family->generation)) {
        Finding *finding = finding_add(
            findings, SEVERITY_ERROR, "uncompared",
            "A Compare count of %ju is less than the length of a tile: %ju elements go uncompared.",
            compared, missed);
        place(finding, plan, range, missed);
        finding_fix(finding, "Pass Compare the length of the tile, which is %ju.", tile);
        return;
    }
    Finding *finding = finding_add(findings, SEVERITY_ERROR, "uncompared",
                                   "Compare handles whole multiples of 256 B, so a count of %ju "
                                   "compares %ju elements of a tile: %ju go uncompared.",
                                   plan->compare_count, compared, missed);
    place(finding, plan, range, missed);
    finding_fix(finding, "Pad the count to %ju, and size Compare's buffers for that.",
                round_up(tile, program_compare_granule(&kernel->program)));
}

void check_coverage(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    OperandTypes types = find_operand_types(kernel);
    uint64_t elements = kernel->broadcast.elements;
    Coverage written = coverage_measure(plan, types.output, elements);
    check_written(kernel, plan, types.output, &written, findings);
    check_loaded(kernel, plan, &types, &written, findings);
    check_overlap(kernel, plan, types.output, &written, findings);

    /* DataCopy rounds a wider type down by fewer elements, so the widest type reaches furthest. */
    bool alike = plan->copy == COPY_PAD || types.widest == types.output;
    check_end(kernel, plan, alike ? written.reach : coverage_measure(plan, types.widest, 0).reach,
              findings);
    check_alignment(kernel, plan, findings);
    if (plan->compare_count > 0) {
        check_compared(kernel, plan, findings);
    }
}
