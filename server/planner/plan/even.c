/* The template of Huawei's samples, with its field names and its faults. It is right only when
 * every division is exact.
 *
 * It uses DataCopy. BLOCK_DIM and tileNum are 8 by default. A block is totalLength / BLOCK_DIM,
 * and a tile is blockLength / tileNum / buffers. */
#include "planner/plan/scheme.h"

enum {
    SAMPLES_TILE_NUM = 8
};

enum {
    FIELD_TOTAL,
    FIELD_BLOCK,
    FIELD_TILE_NUM,
    FIELD_TILE,
    FIELD_LOOPS
};

static void apply(const Kernel *kernel, Plan *plan)
{
    Tiling *tiling = &plan->tiling;
    uint64_t total = tiling_settle(tiling, FIELD_TOTAL, kernel->broadcast.elements);
    if (plan->block_dim == 0) {
        plan->block_dim = tiling_has(tiling, FIELD_BLOCK)
                              ? larger(quotient(total, tiling->values[FIELD_BLOCK]), 1)
                              : SAMPLES_BLOCK_DIM;
    }
    uint64_t block = tiling_settle(tiling, FIELD_BLOCK, total / plan->block_dim);

    /* With a tile length but no TILE_NUM, the kernel loops once for each whole tile in a block. */
    uint64_t loops = tiling_or(tiling, FIELD_TILE_NUM, SAMPLES_TILE_NUM) * plan->buffers;
    if (tiling_has(tiling, FIELD_TILE) && !tiling_has(tiling, FIELD_TILE_NUM)) {
        loops = quotient(block, tiling->values[FIELD_TILE]);
    }
    loops = tiling_settle(tiling, FIELD_LOOPS, loops);
    tiling_settle(tiling, FIELD_TILE_NUM, loops / plan->buffers);
    plan->tile_length = tiling_settle(tiling, FIELD_TILE, quotient(block, loops));
    plan_add_tiled_blocks(plan, plan->block_dim, block, loops, 0);
}

const SchemeInfo even_scheme = {
    .fields = {[FIELD_TOTAL] = {.name = "totalLength"},
               [FIELD_BLOCK] = {.name = "blockLength"},
               [FIELD_TILE_NUM] = {.name = "tileNum"},
               [FIELD_TILE] = {.name = "tileLength"},
               [FIELD_LOOPS] = {"loops", {"loopCount"}}},
    .copy = COPY_PLAIN,
    .tile_field = FIELD_TILE,
    .constants = 1U << FIELD_TILE_NUM,
    .apply = apply,
};
