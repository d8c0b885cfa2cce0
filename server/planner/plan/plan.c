#include "planner/plan/plan.h"

const Name copy_names[COPY_DEFAULT] = {
    [COPY_PAD] = {"pad", {"DataCopyPad"}},
    [COPY_PLAIN] = {"plain", {"DataCopy"}},
};

const char *copy_name(Copy copy)
{
    return copy < COPY_DEFAULT ? copy_names[copy].name : NULL;
}

void plan_add_tiled_blocks(Plan *plan, uint64_t count, uint64_t length, uint64_t full_tiles,
                           uint64_t last_tile)
{
    BlockRun run = {.first = plan_working_blocks(plan),
                    .length = length,
                    .full_tiles = plan->tile_length ? full_tiles : 0,
                    .last_tile = last_tile};
    run.count = smaller(count, plan->block_dim - run.first);
    if (run.count == 0 || length == 0) {
        return;
    }
    if (last_tile > 0 && last_tile == plan->tile_length) {
        run.full_tiles++;
        run.last_tile = 0;
    }
    if (plan->run_count > 0) {
        BlockRun *last = &plan->runs[plan->run_count - 1];
        if (last->length == length && last->full_tiles == run.full_tiles &&
            last->last_tile == run.last_tile) {
            last->count += run.count;
            return;
        }
        run.offset = last->offset + bounded_product(last->count, last->length);
    }
    assert(plan->run_count < MAX_BLOCK_RUNS);
    plan->runs[plan->run_count++] = run;
}

void plan_add_blocks(Plan *plan, uint64_t count, uint64_t length)
{
    uint64_t tile = plan->tile_length;
    plan_add_tiled_blocks(plan, count, length, tile ? length / tile : 0, tile ? length % tile : 0);
}

uint64_t plan_working_blocks(const Plan *plan)
{
    uint64_t blocks = 0;
    for (int i = 0; i < plan->run_count; i++) {
        blocks += plan->runs[i].count;
    }
    return blocks;
}

uint64_t plan_longest_block(const Plan *plan)
{
    uint64_t longest = 0;
    for (int i = 0; i < plan->run_count; i++) {
        longest = larger(longest, plan->runs[i].length);
    }
    return longest;
}

const BlockRun *plan_find_run(const Plan *plan, uint64_t block)
{
    assert(block < plan_working_blocks(plan));
    const BlockRun *run = plan->runs;
    while (block >= run->first + run->count) {
        run++;
    }
    return run;
}

uint64_t run_blocks_on_core(const BlockRun *run, uint64_t core, uint64_t cores)
{
    return divide_up(excess(run->first + run->count, core), cores) -
           divide_up(excess(run->first, core), cores);
}

uint64_t plan_copied(const Plan *plan, DType dtype, uint64_t length)
{
    return plan->copy == COPY_PAD ? length : round_down(length, COPY_UNIT / dtype_size(dtype));
}

uint64_t plan_compared(const Kernel *kernel, const Plan *plan)
{
    uint64_t granule = program_compare_granule(&kernel->program);
    if (plan->compare_count == 0 || granule == 1) {
        return UINT64_MAX;
    }
    return support_compares_whole_repeats(kernel->chip.family->generation)
               ? round_down(plan->compare_count, granule)
               : plan->compare_count;
}

TileWalk plan_tiles(const Plan *plan, uint64_t block)
{
    const BlockRun *run = plan_find_run(plan, block);
    return (TileWalk){.tile.offset = run->offset + (block - run->first) * run->length,
                      .plan = plan,
                      .full_tiles = run->full_tiles,
                      .last_tile = run->last_tile};
}

bool tile_next(TileWalk *walk)
{
    walk->tile.offset += walk->tile.length;
    if (walk->full_tiles > 0) {
        walk->full_tiles--;
        walk->tile.length = walk->plan->tile_length;
    } else {
        walk->tile.length = walk->last_tile;
        walk->last_tile = 0;
    }
    return walk->tile.length > 0;
}
