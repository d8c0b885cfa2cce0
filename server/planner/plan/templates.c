/* The four tiling templates that people copy, in their own field names and with their faults. */
#include "planner/plan/scheme.h"
#include "planner/plan/ub.h"

enum {
    SAMPLES_TILE_NUM = 8
};

/* The templates align by the input's type alone, which is wrong for a narrower output. */
static uint64_t input_unit(const Kernel *kernel)
{
    return COPY_UNIT / dtype_size(kernel_lead_type(kernel));
}

/* A loop over `length` in steps of `step`: how often it turns, and how long its last step is. */
static uint64_t turns(uint64_t length, uint64_t step)
{
    return step ? divide_up(length, step) : 0;
}

static uint64_t last_step(uint64_t length, uint64_t step)
{
    return modulo(length, step) ? modulo(length, step) : step;
}

static void add_looping_blocks(Plan *plan, uint64_t count, uint64_t length, uint64_t loops,
                               uint64_t last)
{
    plan_add_tiled_blocks(plan, count, length, excess(loops, 1), loops ? last : 0);
}

/* --- even: the samples. Right only when everything divides. --- */

enum {
    EVEN_TOTAL,
    EVEN_BLOCK,
    EVEN_TILE_NUM,
    EVEN_TILE,
    EVEN_LOOPS
};

static void apply_even(const Kernel *kernel, Plan *plan)
{
    Tiling *tiling = &plan->tiling;
    uint64_t total = tiling_settle(tiling, EVEN_TOTAL, kernel->broadcast.elements);
    if (plan->block_dim == 0) {
        plan->block_dim = tiling_has(tiling, EVEN_BLOCK)
                              ? larger(quotient(total, tiling->values[EVEN_BLOCK]), 1)
                              : SAMPLES_BLOCK_DIM;
    }
    uint64_t block = tiling_settle(tiling, EVEN_BLOCK, total / plan->block_dim);

    /* Whoever gives a tile length but no TILE_NUM loops as often as that tile goes into a block. */
    uint64_t loops = tiling_or(tiling, EVEN_TILE_NUM, SAMPLES_TILE_NUM) * plan->buffers;
    if (tiling_has(tiling, EVEN_TILE) && !tiling_has(tiling, EVEN_TILE_NUM)) {
        loops = quotient(block, tiling->values[EVEN_TILE]);
    }
    loops = tiling_settle(tiling, EVEN_LOOPS, loops);
    tiling_settle(tiling, EVEN_TILE_NUM, loops / plan->buffers);
    plan->tile_length = tiling_settle(tiling, EVEN_TILE, quotient(block, loops));
    plan_add_tiled_blocks(plan, plan->block_dim, block, loops, 0);
}

const SchemeInfo even_scheme = {
    .fields = {[EVEN_TOTAL] = {.name = "totalLength"},
               [EVEN_BLOCK] = {.name = "blockLength"},
               [EVEN_TILE_NUM] = {.name = "tileNum"},
               [EVEN_TILE] = {.name = "tileLength"},
               [EVEN_LOOPS] = {"loops", {"loopCount"}}},
    .copy = COPY_PLAIN,
    .tile_field = EVEN_TILE,
    .apply = apply_even,
};

/* --- former_tail: the programming guide. --- */

enum {
    FT_TOTAL,
    FT_ALIGNED,
    FT_FORMER_NUM,
    FT_FORMER,
    FT_TAIL_NUM,
    FT_TAIL,
    FT_TILE,
    FT_FORMER_TILES,
    FT_FORMER_LAST,
    FT_TAIL_TILES,
    FT_TAIL_LAST,
    FT_TILES, /* these two stand for the former and the tail blocks alike */
    FT_LAST,
};

static void add_guide_blocks(Plan *plan, uint64_t count, uint64_t length, int tiles_field,
                             int last_field)
{
    Tiling *tiling = &plan->tiling;
    uint64_t tiles = tiling_or(tiling, FT_TILES, quotient(length, plan->tile_length));
    uint64_t last = tiling_or(tiling, FT_LAST, modulo(length, plan->tile_length));
    plan_add_tiled_blocks(plan, count, length, tiling_settle(tiling, tiles_field, tiles),
                          tiling_settle(tiling, last_field, last));
}

static void apply_former_tail(const Kernel *kernel, Plan *plan)
{
    Tiling *tiling = &plan->tiling;
    if (plan->block_dim == 0) {
        plan->block_dim =
            tiling_has(tiling, FT_TAIL_NUM)
                ? larger(tiling_or(tiling, FT_FORMER_NUM, 0) + tiling->values[FT_TAIL_NUM], 1)
                : SAMPLES_BLOCK_DIM;
    }
    uint64_t unit = input_unit(kernel), blocks = plan->block_dim;
    uint64_t total = tiling_settle(tiling, FT_TOTAL, kernel->broadcast.elements);
    uint64_t units = tiling_settle(tiling, FT_ALIGNED, round_up(total, unit)) / unit;
    uint64_t former_num = tiling_settle(tiling, FT_FORMER_NUM, units % blocks);
    uint64_t former = tiling_settle(tiling, FT_FORMER, divide_up(units, blocks) * unit);
    uint64_t tail = tiling_settle(tiling, FT_TAIL, units / blocks * unit);
    tiling_settle(tiling, FT_TAIL_NUM, excess(blocks, former_num));
    plan->tile_length =
        tiling_settle(tiling, FT_TILE, ub_tile_for_block(kernel, plan, larger(former, tail)));

    /* The kernel takes any block past the former ones for a tail block, whatever tailNum says. */
    add_guide_blocks(plan, former_num, former, FT_FORMER_TILES, FT_FORMER_LAST);
    add_guide_blocks(plan, excess(blocks, former_num), tail, FT_TAIL_TILES, FT_TAIL_LAST);
}

const SchemeInfo former_tail_scheme = {
    .fields = {[FT_TOTAL] = {.name = "totalLength"},
               [FT_ALIGNED] = {.name = "totalLengthAligned"},
               [FT_FORMER_NUM] = {.name = "formerNum"},
               [FT_FORMER] = {.name = "formerLength"},
               [FT_TAIL_NUM] = {.name = "tailNum"},
               [FT_TAIL] = {.name = "tailLength"},
               [FT_TILE] = {.name = "tileLength"},
               [FT_FORMER_TILES] = {.name = "formerTileNum"},
               [FT_FORMER_LAST] = {.name = "formerLastTileLength"},
               [FT_TAIL_TILES] = {.name = "tailTileNum"},
               [FT_TAIL_LAST] = {.name = "tailLastTileLength"},
               [FT_TILES] = {.name = "tileNum"},
               [FT_LAST] = {.name = "lastTileLength"}},
    .copy = COPY_PLAIN,
    .tile_field = FT_TILE,
    .apply = apply_former_tail,
};

/* --- big_small: the tutorial, and most community operators. --- */

enum {
    BS_TOTAL,
    BS_SMALL,
    BS_BIG,
    BS_SMALL_TILES,
    BS_BIG_TILES,
    BS_TILE,
    BS_SMALL_LAST,
    BS_BIG_LAST,
    BS_BIG_NUM,
    BS_UB_SIZE,
    BS_UB_DATA_NUMBER,
    BS_MIN_PER_CORE,
};

/* The request's block_dim stands for the core count, which the template lowers for a small tensor.
 * With the user's own block lengths it is the BLOCK_DIM itself. */
static uint64_t tutorial_block_dim(const Kernel *kernel, const Plan *plan, uint64_t units)
{
    const Tiling *tiling = &plan->tiling;
    uint64_t total = tiling->values[BS_TOTAL], small = tiling_or(tiling, BS_SMALL, 0);
    if (plan->block_dim && tiling_has(tiling, BS_SMALL)) {
        return plan->block_dim;
    }
    uint64_t cores = plan->block_dim ? plan->block_dim : kernel_cores(kernel);
    uint64_t wanted = units;
    if (small > 0) {
        uint64_t big_num = tiling_or(tiling, BS_BIG_NUM, 0);
        uint64_t in_big =
            bounded_product(big_num, tiling_or(tiling, BS_BIG, small + input_unit(kernel)));
        wanted = big_num + divide_up(excess(total, in_big), small);
    } else if (tiling_or(tiling, BS_MIN_PER_CORE, 0) > 0) {
        wanted = divide_up(total, tiling->values[BS_MIN_PER_CORE]);
    }
    return larger(smaller(cores, wanted), 1);
}

/* The tutorial's author counts the buffers, in multiples of the input's size. */
static uint64_t count_input_sized_buffers(const Kernel *kernel)
{
    uint64_t bytes = 0;
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        bytes += buffer_bytes(&kernel->program.buffers[slot], REPEAT_BYTES);
    }
    return divide_up(bytes, REPEAT_BYTES * dtype_size(kernel_lead_type(kernel)));
}

static void apply_big_small(const Kernel *kernel, Plan *plan)
{
    Tiling *tiling = &plan->tiling;
    uint64_t unit = input_unit(kernel);
    uint64_t units = divide_up(tiling_settle(tiling, BS_TOTAL, kernel->broadcast.elements), unit);
    uint64_t blocks = plan->block_dim = tutorial_block_dim(kernel, plan, units);

    uint64_t ub = tiling_settle(tiling, BS_UB_SIZE, ub_usable(kernel));
    uint64_t parts = tiling_settle(tiling, BS_UB_DATA_NUMBER, count_input_sized_buffers(kernel));
    uint64_t tile = plan->tile_length =
        tiling_settle(tiling, BS_TILE, quotient(ub / COPY_UNIT / plan->buffers, parts) * unit);

    uint64_t small = tiling_settle(tiling, BS_SMALL, units / blocks * unit);
    uint64_t big = tiling_settle(tiling, BS_BIG, small + unit);
    uint64_t big_num = tiling_settle(tiling, BS_BIG_NUM, units % blocks);
    add_looping_blocks(plan, big_num, big, tiling_settle(tiling, BS_BIG_TILES, turns(big, tile)),
                       tiling_settle(tiling, BS_BIG_LAST, last_step(big, tile)));
    add_looping_blocks(plan, excess(blocks, big_num), small,
                       tiling_settle(tiling, BS_SMALL_TILES, turns(small, tile)),
                       tiling_settle(tiling, BS_SMALL_LAST, last_step(small, tile)));
}

const SchemeInfo big_small_scheme = {
    .fields = {[BS_TOTAL] = {"totalLength", {"inputNum"}},
               [BS_SMALL] = {.name = "smallCoreDataNum"},
               [BS_BIG] = {.name = "bigCoreDataNum"},
               [BS_SMALL_TILES] = {.name = "finalSmallTileNum"},
               [BS_BIG_TILES] = {.name = "finalBigTileNum"},
               [BS_TILE] = {"tileDataNum", {"ubPartDataNum"}},
               [BS_SMALL_LAST] = {.name = "smallTailDataNum"},
               [BS_BIG_LAST] = {.name = "bigTailDataNum"},
               [BS_BIG_NUM] = {.name = "tailBlockNum"},
               [BS_UB_SIZE] = {"ubSize", {"ubBytes"}},
               [BS_UB_DATA_NUMBER] = {.name = "ubDataNumber"},
               [BS_MIN_PER_CORE] = {.name = "minElemsPerCore"}},
    .copy = COPY_PLAIN,
    .tile_field = BS_TILE,
    .apply = apply_big_small,
};

/* --- elewise: Huawei's own operators. --- */

enum {
    EW_TOTAL,
    EW_CORES,
    EW_FORMER,
    EW_BLOCKS,
    EW_TAIL,
    EW_TILE,
    EW_FORMER_LOOPS,
    EW_TAIL_LOOPS,
    EW_FORMER_LAST,
    EW_TAIL_LAST,
    EW_UB_SIZE,
    EW_BUFFER_COUNT,
    EW_NARROWEST,
    EW_BYTES_PER_ELEMENT,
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
    count = tiling_settle(tiling, EW_BUFFER_COUNT, count);
    uint64_t each = tiling_or(tiling, EW_BYTES_PER_ELEMENT, count * kernel_widest_buffer(kernel));
    uint64_t fitting = quotient(tiling_settle(tiling, EW_UB_SIZE, ub_usable(kernel)), each);
    return fitting - modulo(fitting, quotient(REPEAT_BYTES, narrowest));
}

static void apply_elewise(const Kernel *kernel, Plan *plan)
{
    Tiling *tiling = &plan->tiling;
    bool own_blocks = tiling_has(tiling, EW_FORMER) || tiling_has(tiling, EW_BLOCKS);
    uint64_t total = tiling_settle(tiling, EW_TOTAL, kernel->broadcast.elements);
    uint64_t narrowest = tiling_or(tiling, EW_NARROWEST, kernel_narrowest(kernel));
    uint64_t wanted = divide_up(bounded_product(total, narrowest), ELEWISE_BYTES_PER_CORE);
    uint64_t cores =
        tiling_settle(tiling, EW_CORES,
                      smaller(plan->block_dim ? plan->block_dim : kernel_cores(kernel), wanted));

    uint64_t former =
        tiling_settle(tiling, EW_FORMER, round_up(turns(total, cores), ELEWISE_BLOCK_UNIT));
    uint64_t blocks = larger(tiling_settle(tiling, EW_BLOCKS, turns(total, former)), 1);
    uint64_t tail =
        tiling_settle(tiling, EW_TAIL, excess(total, bounded_product(blocks - 1, former)));
    plan->block_dim = plan->block_dim && own_blocks ? plan->block_dim : blocks;

    uint64_t tile = plan->tile_length =
        tiling_settle(tiling, EW_TILE, elewise_tile(kernel, plan, narrowest));
    add_looping_blocks(plan, blocks - 1, former,
                       tiling_settle(tiling, EW_FORMER_LOOPS, turns(former, tile)),
                       tiling_settle(tiling, EW_FORMER_LAST, last_step(former, tile)));
    add_looping_blocks(plan, 1, tail, tiling_settle(tiling, EW_TAIL_LOOPS, turns(tail, tile)),
                       tiling_settle(tiling, EW_TAIL_LAST, last_step(tail, tile)));
}

const SchemeInfo elewise_scheme = {
    .fields = {[EW_TOTAL] = {"dim0", {"totalLength"}},
               [EW_CORES] = {.name = "coreNum"},
               [EW_FORMER] = {.name = "blockFormer"},
               [EW_BLOCKS] = {.name = "blockNum"},
               [EW_TAIL] = {.name = "blockTail"},
               [EW_TILE] = {.name = "ubFormer"},
               [EW_FORMER_LOOPS] = {.name = "ubLoopOfFormerBlock"},
               [EW_TAIL_LOOPS] = {.name = "ubLoopOfTailBlock"},
               [EW_FORMER_LAST] = {.name = "ubTailOfFormerBlock"},
               [EW_TAIL_LAST] = {.name = "ubTailOfTailBlock"},
               [EW_UB_SIZE] = {"ubSize", {"ubBytes"}},
               [EW_BUFFER_COUNT] = {.name = "bufferCount"},
               [EW_NARROWEST] = {.name = "minDtypeBytes"},
               [EW_BYTES_PER_ELEMENT] = {.name = "ubBytesPerElem"}},
    .copy = COPY_PAD,
    .tile_field = EW_TILE,
    .apply = apply_elewise,
};
