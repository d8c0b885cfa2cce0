/* The template of the tutorial and of most community operators, with its field names and its
 * faults.
 *
 * It uses DataCopy. Blocks are as in former_tail.c, but BLOCK_DIM is the lesser of the cores and
 * the 32 B units. A tile has ubSize / 32 / buffers / ubDataNumber units. */
#include "planner/plan/scheme.h"
#include "planner/plan/ub.h"

enum {
    FIELD_TOTAL,
    FIELD_SMALL,
    FIELD_BIG,
    FIELD_SMALL_TILES,
    FIELD_BIG_TILES,
    FIELD_TILE,
    FIELD_SMALL_LAST,
    FIELD_BIG_LAST,
    FIELD_BIG_NUM,
    FIELD_UB_SIZE,
    FIELD_UB_DATA_NUMBER,
    FIELD_MIN_PER_CORE,
};

/* The request's block_dim is used as the core count, and the template launches fewer blocks for a
 * small tensor. If the user gives block lengths too, it is used as BLOCK_DIM. */
static uint64_t tutorial_block_dim(const Kernel *kernel, const Plan *plan, uint64_t units)
{
    const Tiling *tiling = &plan->tiling;
    uint64_t total = tiling->values[FIELD_TOTAL], small = tiling_or(tiling, FIELD_SMALL, 0);
    if (plan->block_dim && tiling_has(tiling, FIELD_SMALL)) {
        return plan->block_dim;
    }
    uint64_t cores = plan->block_dim ? plan->block_dim : kernel_cores(kernel);
    uint64_t wanted = units;
    if (small > 0) {
        uint64_t big_num = tiling_or(tiling, FIELD_BIG_NUM, 0);
        uint64_t in_big =
            bounded_product(big_num, tiling_or(tiling, FIELD_BIG, small + input_unit(kernel)));
        wanted = big_num + divide_up(excess(total, in_big), small);
    } else if (tiling_or(tiling, FIELD_MIN_PER_CORE, 0) > 0) {
        wanted = divide_up(total, tiling->values[FIELD_MIN_PER_CORE]);
    }
    return larger(smaller(cores, wanted), 1);
}

/* The tutorial's ubDataNumber: the total size of the buffers, in multiples of the input's size. */
static uint64_t count_input_sized_buffers(const Kernel *kernel)
{
    uint64_t bytes = 0;
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        bytes += buffer_bytes(&kernel->program.buffers[slot], REPEAT_BYTES);
    }
    return divide_up(bytes, REPEAT_BYTES * dtype_size(kernel_lead_type(kernel)));
}

static void apply(const Kernel *kernel, Plan *plan)
{
    Tiling *tiling = &plan->tiling;
    uint64_t unit = input_unit(kernel);
    uint64_t units =
        divide_up(tiling_settle(tiling, FIELD_TOTAL, kernel->broadcast.elements), unit);
    uint64_t blocks = plan->block_dim = tutorial_block_dim(kernel, plan, units);

    uint64_t ub = tiling_settle(tiling, FIELD_UB_SIZE, ub_usable(kernel));
    uint64_t parts = tiling_settle(tiling, FIELD_UB_DATA_NUMBER, count_input_sized_buffers(kernel));
    uint64_t tile = plan->tile_length =
        tiling_settle(tiling, FIELD_TILE, quotient(ub / COPY_UNIT / plan->buffers, parts) * unit);

    uint64_t small = tiling_settle(tiling, FIELD_SMALL, units / blocks * unit);
    uint64_t big = tiling_settle(tiling, FIELD_BIG, small + unit);
    uint64_t big_num = tiling_settle(tiling, FIELD_BIG_NUM, units % blocks);
    add_looping_blocks(plan, big_num, big,
                       tiling_settle(tiling, FIELD_BIG_TILES, step_count(big, tile)),
                       tiling_settle(tiling, FIELD_BIG_LAST, last_step(big, tile)));
    add_looping_blocks(plan, excess(blocks, big_num), small,
                       tiling_settle(tiling, FIELD_SMALL_TILES, step_count(small, tile)),
                       tiling_settle(tiling, FIELD_SMALL_LAST, last_step(small, tile)));
}

const SchemeInfo big_small_scheme = {
    .fields = {[FIELD_TOTAL] = {"totalLength", {"inputNum"}},
               [FIELD_SMALL] = {.name = "smallCoreDataNum"},
               [FIELD_BIG] = {.name = "bigCoreDataNum"},
               [FIELD_SMALL_TILES] = {.name = "finalSmallTileNum"},
               [FIELD_BIG_TILES] = {.name = "finalBigTileNum"},
               [FIELD_TILE] = {"tileDataNum", {"ubPartDataNum"}},
               [FIELD_SMALL_LAST] = {.name = "smallTailDataNum"},
               [FIELD_BIG_LAST] = {.name = "bigTailDataNum"},
               [FIELD_BIG_NUM] = {.name = "tailBlockNum"},
               [FIELD_UB_SIZE] = {"ubSize", {"ubBytes"}},
               [FIELD_UB_DATA_NUMBER] = {.name = "ubDataNumber"},
               [FIELD_MIN_PER_CORE] = {.name = "minElemsPerCore"}},
    .copy = COPY_PLAIN,
    .tile_field = FIELD_TILE,
    .constants = 1U << FIELD_TILE | 1U << FIELD_UB_SIZE | 1U << FIELD_UB_DATA_NUMBER |
                 1U << FIELD_MIN_PER_CORE,
    .apply = apply,
};
