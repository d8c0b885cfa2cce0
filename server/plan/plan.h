/* How a kernel's output is split into blocks and tiles.
 *
 * Every scheme yields this one form, which says what the kernel would really do, faults included.
 * It has a fixed size, so nothing about a plan grows with the element count. Lengths and offsets
 * are in elements of the flattened output. */
#pragma once

#include "plan/kernel.h"

typedef enum {
    SCHEME_BALANCED,
    SCHEME_COUNT,
} Scheme;

typedef enum {
    COPY_PAD,   /* DataCopyPad: any length */
    COPY_PLAIN, /* DataCopy: rounds down to 32 B */
    COPY_DEFAULT,
} Copy;

enum {
    MAX_TILING_FIELDS = 16,
    MAX_QUEUE_DEPTH = 8
};

/* The numbers that a scheme's host code hands to its kernel, in the order of scheme_fields. */
typedef struct {
    uint64_t values[MAX_TILING_FIELDS];
} Tiling;

/* A number left at 0 is open. */
typedef struct {
    Scheme scheme;
    Copy copy;
    uint64_t block_dim, tile_length, buffers;
} PlanRequest;

/* Equal, adjacent blocks. Each works through `full_tiles` tiles of the plan's tile length, then one
 * of `last_tile` elements unless that is 0. In a sound plan those add up to `length`. */
typedef struct {
    uint64_t first, count;
    uint64_t offset, length;
    uint64_t full_tiles, last_tile;
} BlockRun;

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

/* The names of a scheme's tiling fields, ending in NULL. */
const char *const *scheme_fields(Scheme scheme);

/* Applies a scheme. The request's block_dim and buffers must be set; the rest may be open. */
bool plan_make(const Kernel *kernel, const PlanRequest *request, Plan *plan, Error *error);

/* How many blocks have work. */
uint64_t plan_working_blocks(const Plan *plan);

/* The run that holds a block which has work. */
const BlockRun *plan_find_run(const Plan *plan, uint64_t block);

/* How many of a run's blocks go to this core. */
uint64_t run_blocks_on_core(const BlockRun *run, uint64_t core, uint64_t cores);

/* How many of a tile's elements a copy of this type really moves. */
uint64_t plan_copied(const Plan *plan, DType dtype, uint64_t length);

/* Walks one block's tiles: for (TileWalk w = plan_tiles(plan, block); tile_next(&w);) w.tile... */
typedef struct {
    Range tile;
    const Plan *plan;
    uint64_t full_tiles, last_tile; /* still to come */
} TileWalk;

TileWalk plan_tiles(const Plan *plan, uint64_t block);
bool tile_next(TileWalk *walk);
