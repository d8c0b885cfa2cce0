/* How a kernel's output is split into blocks and tiles.
 *
 * Every scheme produces a Plan, which says what the kernel would really do, faults included. A Plan
 * has a fixed size, whatever the element count. Lengths and offsets are in elements of the
 * flattened output. plan_make and the scheme_ functions are in scheme.c. */
#pragma once

#include "core/base/arithmetic.h"
#include "planner/plan/kernel.h"
#include "planner/plan/tiling.h"

typedef enum {
    SCHEME_BALANCED,
    SCHEME_EVEN,
    SCHEME_FORMER_TAIL,
    SCHEME_BIG_SMALL,
    SCHEME_ELEWISE,
    SCHEME_COUNT,
} Scheme;

typedef enum {
    COPY_PAD,   /* DataCopyPad: any length */
    COPY_PLAIN, /* DataCopy: rounds down to 32 B */
    COPY_DEFAULT,
} Copy;

enum {
    MAX_QUEUE_DEPTH = 8,
    USUAL_QUEUE_DEPTH = 2,
    SAMPLES_BLOCK_DIM = 8
};

/* A number that is left at 0 is chosen by the scheme or the planner. */
typedef struct {
    Scheme scheme;
    Copy copy;
    uint64_t block_dim, tile_length, buffers;
    uint64_t compare_count; /* what the kernel passes to Compare, if it does not pad each tile */
    Tiling tiling;          /* the user's own numbers */
} PlanRequest;

/* Neighbouring blocks of equal length. Each has `full_tiles` tiles of the plan's tile length, and
 * then one tile of `last_tile` elements unless that is 0. In a correct plan the tiles add up to
 * `length`. */
typedef struct {
    uint64_t first, count;
    uint64_t offset, length;
    uint64_t full_tiles, last_tile;
} BlockRun;

enum {
    NO_AXIS = -1
};

/* How tiles lie along the broadcast's merged axes: see plan/axes.h. A plan that is not made of
 * whole rows has 1 for all three lengths. */
typedef struct {
    int axis;            /* the one that is split, or NO_AXIS if tiles take no notice of them */
    uint64_t slab;       /* the elements in one step along it */
    uint64_t row, pitch; /* the last axis, and the room that it takes in UB */
} AxisSplit;

/* How evenly the blocks load the cores, when block i runs on core i mod `cores`. */
typedef struct {
    uint64_t cores, working_cores, rounds;
    double core_utilization; /* all work / (cores * the busiest core's work) */
    double balance;          /* the same, over the working cores */
} Load;

enum {
    MAX_BLOCK_RUNS = 4
};

typedef struct {
    Scheme scheme;
    Copy copy;
    uint64_t block_dim; /* 0 for an empty tensor, which skips the launch */
    uint64_t tile_length, buffers;
    uint64_t compare_count; /* as in the request */
    AxisSplit split;
    int run_count;
    BlockRun runs[MAX_BLOCK_RUNS]; /* the blocks that have work, in order from block 0 */
    Tiling tiling;
    Load load;
} Plan;

/* A stretch of the output. */
typedef struct {
    uint64_t offset, length;
} Range;

extern const Name scheme_names[SCHEME_COUNT];
extern const Name copy_names[COPY_DEFAULT];

const char *scheme_name(Scheme scheme);
const char *copy_name(Copy copy);

/* The names of a scheme's tiling fields. */
const Name *scheme_fields(Scheme scheme, size_t *count);

/* The index of the tiling field that a request's tile_length sets. */
int scheme_tile_field(Scheme scheme);

/* A bit for each tiling field that the template does not compute from the tensor's size. */
uint32_t scheme_constants(Scheme scheme);

/* Applies a scheme. Numbers that the request leaves out get the scheme's defaults: two buffers, and
 * either 8 blocks or one block per core. It fails only for numbers that no kernel could be
 * given. */
bool plan_make(const Kernel *kernel, const PlanRequest *request, Plan *plan, Error *error);

/* The split of a plan that cuts the flattened output. If there is only one axis, that axis is the
 * one that is split. */
static inline AxisSplit flat_split(const Kernel *kernel)
{
    return (AxisSplit){kernel->broadcast.rank == 1 ? 0 : NO_AXIS, 1, 1, 1};
}

/* The total length of the tiles in one block of the run. */
static inline uint64_t run_span(const Plan *plan, const BlockRun *run)
{
    return run->full_tiles * plan->tile_length + run->last_tile;
}

static inline uint64_t run_end(const BlockRun *run)
{
    return run->offset + run->count * run->length;
}

/* No plan reaches further, so sums of offsets and lengths cannot overflow. */
#define MAX_REACH (4 * MAX_ELEMENTS)

/* Returns the product, or MAX_REACH + 1 if it is larger than that. plan_make refuses such a
 * value. */
static inline uint64_t bounded_product(uint64_t a, uint64_t b)
{
    uint64_t product = 0;
    return checked_multiply(a, b, &product) ? smaller(product, MAX_REACH + 1) : MAX_REACH + 1;
}

/* Appends blocks after the plan's last one, but never more than its BLOCK_DIM launches. Blocks that
 * equal the ones before them join the same run. Empty blocks are left out. */
void plan_add_tiled_blocks(Plan *plan, uint64_t count, uint64_t length, uint64_t full_tiles,
                           uint64_t last_tile);

/* Appends blocks that are each cut into whole tiles and one tile for the remainder. */
void plan_add_blocks(Plan *plan, uint64_t count, uint64_t length);

/* How many blocks have work. */
uint64_t plan_working_blocks(const Plan *plan);

uint64_t plan_longest_block(const Plan *plan);

/* The run that holds a block which has work. */
const BlockRun *plan_find_run(const Plan *plan, uint64_t block);

/* How many of a run's blocks go to this core. */
uint64_t run_blocks_on_core(const BlockRun *run, uint64_t core, uint64_t cores);

/* How many of a tile's elements a copy of this type really moves. */
uint64_t plan_copied(const Plan *plan, DType dtype, uint64_t length);

/* How many of a tile's elements Compare reaches; UINT64_MAX if its count is always padded. */
uint64_t plan_compared(const Kernel *kernel, const Plan *plan);

/* Walks one block's tiles: for (TileWalk w = plan_tiles(plan, block); tile_next(&w);) w.tile... */
typedef struct {
    Range tile;
    const Plan *plan;
    uint64_t full_tiles, last_tile; /* still to come */
} TileWalk;

TileWalk plan_tiles(const Plan *plan, uint64_t block);
bool tile_next(TileWalk *walk);
