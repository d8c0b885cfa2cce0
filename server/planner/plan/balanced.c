/* Tilescope's own scheme, which is right for any length.
 *
 * The tensor is cut into units that are aligned in every operand. Every block gets the same number
 * of units, and the first formerNum blocks get one more. The last block also takes the elements
 * that do not fill a unit.
 *
 * A unit is 512 B of the narrowest operand, or 32 B where 512 B would lengthen the longest block
 * by more than 1%. The last block is blockNum - 1. Any later block has no work, and the plan
 * leaves it out. */
#include "planner/plan/scheme.h"
#include "planner/plan/ub.h"

enum {
    TOTAL_LENGTH,
    BLOCK_NUM,
    FORMER_NUM,
    FORMER_LENGTH,
    TAIL_LENGTH,
    LAST_LENGTH,
    TILE_LENGTH
};

/* A shorter row is never cut, because copying its pieces would cost more time than the better
 * balance saves. */
enum {
    SHORT_ROW = 256
};

static bool shares_evenly(uint64_t slabs, uint64_t blocks)
{
    return divide_up(slabs, blocks) * blocks <= slabs + slabs / 8;
}

static bool split_suits(const Kernel *kernel, const Plan *plan)
{
    const AxisSplit *split = &plan->split;
    if (plan->tile_length ? plan->tile_length % split->slab != 0
                          : ub_largest_tile(kernel, plan) == 0) {
        return false;
    }
    return (split->slab == split->row && split->row < SHORT_ROW) ||
           shares_evenly(kernel->broadcast.elements / split->slab, plan->block_dim);
}

/* Splits the outermost axis whose slabs fit a tile and can be shared evenly among the blocks. If a
 * tile length is given, it must be whole slabs. If no axis suits, the plan stays flat. */
static void choose_axis(const Kernel *kernel, Plan *plan, uint64_t step)
{
    const Broadcast *broadcast = &kernel->broadcast;
    int last = broadcast->rank - 1;
    uint64_t row = broadcast->axes[last], pitch = round_up(row, step);

    /* DataCopy cannot move a row that is no multiple of 32 B. */
    if (last > 0 && (plan->copy == COPY_PAD || pitch == row)) {
        uint64_t slab = broadcast->elements;
        for (int axis = 0; axis < last; axis++) {
            slab /= broadcast->axes[axis];
            plan->split = (AxisSplit){.axis = axis, .slab = slab, .row = row, .pitch = pitch};
            if (split_suits(kernel, plan)) {
                return;
            }
        }
    }
    plan->split = flat_split(kernel);
    if (last > 0 && row >= SHORT_ROW && (plan->copy == COPY_PAD || pitch == row)) {
        plan->split.axis = last;
    }
}

static uint64_t longest_block(uint64_t elements, uint64_t blocks, uint64_t unit)
{
    uint64_t units = elements / unit;
    return units / blocks * unit + (units % blocks ? unit : elements % unit);
}

/* The least multiple of `length` that is also one of `alignment`, a power of two. */
static uint64_t aligned_multiple(uint64_t length, uint64_t alignment)
{
    assert(length > 0 && alignment > 0);
    return length * (alignment / smaller(alignment, length & (0 - length)));
}

/* The unit is 512 B, unless that makes the longest block more than 1% longer. Then it is 32 B. A
 * plan of whole rows drops even that alignment if it makes the longest block more than a sixteenth
 * longer. */
static uint64_t choose_unit(const Kernel *kernel, const Plan *plan, uint64_t step)
{
    uint64_t elements = kernel->broadcast.elements, blocks = plan->block_dim;
    uint64_t slab = plan->split.slab;
    uint64_t fine = aligned_multiple(slab, step);
    uint64_t fast = aligned_multiple(slab, step * (FAST_COPY_UNIT / COPY_UNIT));
    uint64_t least = slab > 1 ? slab : fine, best = longest_block(elements, blocks, least);
    if (longest_block(elements, blocks, fast) <= best + best / 100) {
        return fast;
    }
    return longest_block(elements, blocks, fine) <= best + best / 16 ? fine : least;
}

static void apply(const Kernel *kernel, Plan *plan)
{
    Tiling *tiling = &plan->tiling;
    if (plan->block_dim == 0) {
        plan->block_dim = larger(tiling_or(tiling, BLOCK_NUM, kernel_cores(kernel)), 1);
    }
    plan->tile_length = tiling_or(tiling, TILE_LENGTH, 0);
    uint64_t step = kernel_unit(kernel);
    choose_axis(kernel, plan, step);

    uint64_t total = tiling_settle(tiling, TOTAL_LENGTH, kernel->broadcast.elements);
    uint64_t unit = choose_unit(kernel, plan, step), units = total / unit;
    uint64_t blocks =
        tiling_settle(tiling, BLOCK_NUM, smaller(plan->block_dim, divide_up(total, unit)));
    uint64_t formers =
        tiling_settle(tiling, FORMER_NUM, smaller(units % plan->block_dim, excess(blocks, 1)));
    uint64_t tails = excess(blocks, formers + 1);
    uint64_t tail = tiling_settle(tiling, TAIL_LENGTH, units / plan->block_dim * unit);
    uint64_t former = tiling_settle(tiling, FORMER_LENGTH, formers ? tail + unit : tail);
    uint64_t before_last = bounded_product(formers, former) + bounded_product(tails, tail);
    uint64_t last = tiling_settle(tiling, LAST_LENGTH, excess(total, before_last));
    if (!tiling_has(tiling, TILE_LENGTH)) {
        uint64_t longest = larger(larger(former, tail), last);
        plan->tile_length =
            tiling_settle(tiling, TILE_LENGTH, ub_tile_for_block(kernel, plan, longest));
    }

    plan_add_blocks(plan, formers, former);
    plan_add_blocks(plan, tails, tail);

    /* DataCopy would round the last tile down and lose its end, so that tile is rounded up. */
    uint64_t last_tile = modulo(last, plan->tile_length);
    bool is_aligned = plan->tile_length % step == 0 || round_up(last, step) <= plan->tile_length;
    if (plan->copy == COPY_PLAIN && is_aligned) {
        last_tile = round_up(last_tile, step);
    }
    plan_add_tiled_blocks(plan, 1, last, quotient(last, plan->tile_length), last_tile);
}

const SchemeInfo balanced_scheme = {
    .fields = {[TOTAL_LENGTH] = {.name = "totalLength"},
               [BLOCK_NUM] = {.name = "blockNum"},
               [FORMER_NUM] = {.name = "formerNum"},
               [FORMER_LENGTH] = {.name = "formerLength"},
               [TAIL_LENGTH] = {.name = "tailLength"},
               [LAST_LENGTH] = {.name = "lastLength"},
               [TILE_LENGTH] = {.name = "tileLength"}},
    .copy = COPY_PAD,
    .tile_field = TILE_LENGTH,
    .constants = 1U << TILE_LENGTH,
    .apply = apply,
};
