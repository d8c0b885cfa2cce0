/* The template of the programming guide, with its field names and its faults.
 *
 * It uses DataCopy, and BLOCK_DIM is 8 by default. The input is cut into U units of 32 B. The
 * first U mod BLOCK_DIM blocks get one unit more than the rest. A tile is the largest that fits. */
#include "planner/plan/scheme.h"
#include "planner/plan/ub.h"

enum {
    FIELD_TOTAL,
    FIELD_ALIGNED,
    FIELD_FORMER_NUM,
    FIELD_FORMER,
    FIELD_TAIL_NUM,
    FIELD_TAIL,
    FIELD_TILE,
    FIELD_FORMER_TILES,
    FIELD_FORMER_LAST,
    FIELD_TAIL_TILES,
    FIELD_TAIL_LAST,
    FIELD_TILES, /* these two set both the former and the tail blocks */
    FIELD_LAST,
};

static void add_guide_blocks(Plan *plan, uint64_t count, uint64_t length, int tiles_field,
                             int last_field)
{
    Tiling *tiling = &plan->tiling;
    uint64_t tiles = tiling_or(tiling, FIELD_TILES, quotient(length, plan->tile_length));
    uint64_t last = tiling_or(tiling, FIELD_LAST, modulo(length, plan->tile_length));
    plan_add_tiled_blocks(plan, count, length, tiling_settle(tiling, tiles_field, tiles),
                          tiling_settle(tiling, last_field, last));
}

static void apply(const Kernel *kernel, Plan *plan)
{
    Tiling *tiling = &plan->tiling;
    if (plan->block_dim == 0) {
        plan->block_dim =
            tiling_has(tiling, FIELD_TAIL_NUM)
                ? larger(tiling_or(tiling, FIELD_FORMER_NUM, 0) + tiling->values[FIELD_TAIL_NUM], 1)
                : SAMPLES_BLOCK_DIM;
    }
    uint64_t unit = input_unit(kernel), blocks = plan->block_dim;
    uint64_t total = tiling_settle(tiling, FIELD_TOTAL, kernel->broadcast.elements);
    uint64_t units = tiling_settle(tiling, FIELD_ALIGNED, round_up(total, unit)) / unit;
    uint64_t former_num = tiling_settle(tiling, FIELD_FORMER_NUM, units % blocks);
    uint64_t former = tiling_settle(tiling, FIELD_FORMER, divide_up(units, blocks) * unit);
    uint64_t tail = tiling_settle(tiling, FIELD_TAIL, units / blocks * unit);
    tiling_settle(tiling, FIELD_TAIL_NUM, excess(blocks, former_num));
    plan->tile_length =
        tiling_settle(tiling, FIELD_TILE, ub_tile_for_block(kernel, plan, larger(former, tail)));

    /* The kernel treats every block after the former ones as a tail block, whatever tailNum
     * says. */
    add_guide_blocks(plan, former_num, former, FIELD_FORMER_TILES, FIELD_FORMER_LAST);
    add_guide_blocks(plan, excess(blocks, former_num), tail, FIELD_TAIL_TILES, FIELD_TAIL_LAST);
}

const SchemeInfo former_tail_scheme = {
    .fields = {[FIELD_TOTAL] = {.name = "totalLength"},
               [FIELD_ALIGNED] = {.name = "totalLengthAligned"},
               [FIELD_FORMER_NUM] = {.name = "formerNum"},
               [FIELD_FORMER] = {.name = "formerLength"},
               [FIELD_TAIL_NUM] = {.name = "tailNum"},
               [FIELD_TAIL] = {.name = "tailLength"},
               [FIELD_TILE] = {.name = "tileLength"},
               [FIELD_FORMER_TILES] = {.name = "formerTileNum"},
               [FIELD_FORMER_LAST] = {.name = "formerLastTileLength"},
               [FIELD_TAIL_TILES] = {.name = "tailTileNum"},
               [FIELD_TAIL_LAST] = {.name = "tailLastTileLength"},
               [FIELD_TILES] = {.name = "tileNum"},
               [FIELD_LAST] = {.name = "lastTileLength"}},
    .copy = COPY_PLAIN,
    .tile_field = FIELD_TILE,
    .constants = 1U << FIELD_TILE,
    .apply = apply,
};
