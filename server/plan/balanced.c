/* Our own scheme, right for any length.
 *
 * The tensor is cut into units that are aligned in every operand. Every block gets the same number
 * of them, the first formerNum blocks one more, and the last block the ragged end. */
#include "base/arithmetic.h"
#include "plan/scheme.h"
#include "plan/ub.h"

enum {
    TOTAL_LENGTH,
    BLOCK_NUM,
    FORMER_NUM,
    FORMER_LENGTH,
    TAIL_LENGTH,
    LAST_LENGTH,
    TILE_LENGTH
};

static uint64_t longest_block(uint64_t elements, uint64_t blocks, uint64_t unit)
{
    uint64_t units = elements / unit;
    return units / blocks * unit + (units % blocks ? unit : elements % unit);
}

/* 512 B, unless that lengthens the longest block by more than 1%. */
static uint64_t choose_unit(const Kernel *kernel, uint64_t blocks)
{
    uint64_t elements = kernel->broadcast.elements;
    uint64_t fine = kernel_unit(kernel), fast = fine * (FAST_COPY_UNIT / COPY_UNIT);
    uint64_t best = longest_block(elements, blocks, fine);
    return longest_block(elements, blocks, fast) <= best + best / 100 ? fast : fine;
}

static void apply(const Kernel *kernel, Plan *plan)
{
    uint64_t elements = kernel->broadcast.elements, blocks = plan->block_dim;
    uint64_t unit = choose_unit(kernel, blocks), units = elements / unit, ragged = elements % unit;
    uint64_t step = kernel_unit(kernel);
    if (plan->tile_length == 0) {
        uint64_t needed = round_up(longest_block(elements, blocks, unit), step);
        plan->tile_length = larger(smaller(ub_largest_tile(kernel, plan), needed), step);
    }

    uint64_t *field = plan->tiling.values;
    field[TOTAL_LENGTH] = elements;
    field[BLOCK_NUM] = smaller(blocks, units + (ragged > 0));
    field[FORMER_NUM] = smaller(units % blocks, field[BLOCK_NUM] - 1);
    field[TAIL_LENGTH] = units / blocks * unit;
    field[FORMER_LENGTH] = field[TAIL_LENGTH] + unit;
    field[LAST_LENGTH] =
        elements - (field[BLOCK_NUM] - 1) * field[TAIL_LENGTH] - field[FORMER_NUM] * unit;
    field[TILE_LENGTH] = plan->tile_length;

    plan_add_blocks(plan, field[FORMER_NUM], field[FORMER_LENGTH]);
    plan_add_blocks(plan, field[BLOCK_NUM] - 1 - field[FORMER_NUM], field[TAIL_LENGTH]);
    plan_add_blocks(plan, 1, field[LAST_LENGTH]);

    /* DataCopy would round the ragged end down and lose it, so it is copied rounded up. */
    if (plan->copy == COPY_PLAIN && ragged > 0 && plan->tile_length % step == 0) {
        BlockRun *last = &plan->runs[plan->run_count - 1];
        last->last_tile = round_up(last->last_tile, step);
    }
}

const SchemeInfo balanced_scheme = {
    .fields = {"totalLength", "blockNum", "formerNum", "formerLength", "tailLength", "lastLength",
               "tileLength"},
    .copy = COPY_PAD,
    .apply = apply,
};
