/* The template of Huawei's own operators, with its field names and its faults.
 *
 * It uses DataCopyPad, and one core for each 4 KiB. A block is a multiple of 512 elements. A
 * tile is ubSize / (bufferCount * the widest type), in whole 256 B. */
#include "planner/plan/scheme.h"
#include "planner/plan/ub.h"

enum {
    FIELD_TOTAL,
    FIELD_CORES,
    FIELD_FORMER,
    FIELD_BLOCKS,
    FIELD_TAIL,
    FIELD_TILE,
    FIELD_FORMER_LOOPS,
    FIELD_TAIL_LOOPS,
    FIELD_FORMER_LAST,
    FIELD_TAIL_LAST,
    FIELD_UB_SIZE,
    FIELD_BUFFER_COUNT,
    FIELD_NARROWEST,
    FIELD_BYTES_PER_ELEMENT,
};

enum {
    ELEWISE_BYTES_PER_CORE = 4096,
    ELEWISE_BLOCK_UNIT = 512
};

/* Every buffer is taken to be of the widest type. */
static uint64_t elewise_tile(const Kernel *kernel, Plan *plan, uint64_t narrowest)
{
    uint64_t count = 0;
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        count += ub_copies(kernel, plan, (Slot)slot);
    }
    Tiling *tiling = &plan->tiling;
    count = tiling_settle(tiling, FIELD_BUFFER_COUNT, count);
    uint64_t each =
        tiling_or(tiling, FIELD_BYTES_PER_ELEMENT, count * kernel_widest_buffer(kernel));
    uint64_t fitting = quotient(tiling_settle(tiling, FIELD_UB_SIZE, ub_usable(kernel)), each);
    return fitting - modulo(fitting, quotient(REPEAT_BYTES, narrowest));
}

static void apply(const Kernel *kernel, Plan *plan)
{
    Tiling *tiling = &plan->tiling;
    bool own_blocks = tiling_has(tiling, FIELD_FORMER) || tiling_has(tiling, FIELD_BLOCKS);
    uint64_t total = tiling_settle(tiling, FIELD_TOTAL, kernel->broadcast.elements);
    uint64_t narrowest = tiling_or(tiling, FIELD_NARROWEST, kernel_narrowest(kernel));
    uint64_t wanted = divide_up(bounded_product(total, narrowest), ELEWISE_BYTES_PER_CORE);
    uint64_t cores =
        tiling_settle(tiling, FIELD_CORES,
                      smaller(plan->block_dim ? plan->block_dim : kernel_cores(kernel), wanted));

    uint64_t former =
        tiling_settle(tiling, FIELD_FORMER, round_up(step_count(total, cores), ELEWISE_BLOCK_UNIT));
    uint64_t blocks = larger(tiling_settle(tiling, FIELD_BLOCKS, step_count(total, former)), 1);
    uint64_t tail =
        tiling_settle(tiling, FIELD_TAIL, excess(total, bounded_product(blocks - 1, former)));
    plan->block_dim = plan->block_dim && own_blocks ? plan->block_dim : blocks;

    uint64_t tile = plan->tile_length =
        tiling_settle(tiling, FIELD_TILE, elewise_tile(kernel, plan, narrowest));
    add_looping_blocks(plan, blocks - 1, former,
                       tiling_settle(tiling, FIELD_FORMER_LOOPS, step_count(former, tile)),
                       tiling_settle(tiling, FIELD_FORMER_LAST, last_step(former, tile)));
    add_looping_blocks(plan, 1, tail,
                       tiling_settle(tiling, FIELD_TAIL_LOOPS, step_count(tail, tile)),
                       tiling_settle(tiling, FIELD_TAIL_LAST, last_step(tail, tile)));
}

const SchemeInfo elewise_scheme = {
    .fields = {[FIELD_TOTAL] = {"dim0", {"totalLength"}},
               [FIELD_CORES] = {.name = "coreNum"},
               [FIELD_FORMER] = {.name = "blockFormer"},
               [FIELD_BLOCKS] = {.name = "blockNum"},
               [FIELD_TAIL] = {.name = "blockTail"},
               [FIELD_TILE] = {.name = "ubFormer"},
               [FIELD_FORMER_LOOPS] = {.name = "ubLoopOfFormerBlock"},
               [FIELD_TAIL_LOOPS] = {.name = "ubLoopOfTailBlock"},
               [FIELD_FORMER_LAST] = {.name = "ubTailOfFormerBlock"},
               [FIELD_TAIL_LAST] = {.name = "ubTailOfTailBlock"},
               [FIELD_UB_SIZE] = {"ubSize", {"ubBytes"}},
               [FIELD_BUFFER_COUNT] = {.name = "bufferCount"},
               [FIELD_NARROWEST] = {.name = "minDtypeBytes"},
               [FIELD_BYTES_PER_ELEMENT] = {.name = "ubBytesPerElem"}},
    .copy = COPY_PAD,
    .tile_field = FIELD_TILE,
    .constants = 1U << FIELD_TILE | 1U << FIELD_UB_SIZE | 1U << FIELD_BUFFER_COUNT |
                 1U << FIELD_NARROWEST | 1U << FIELD_BYTES_PER_ELEMENT,
    .apply = apply,
};
