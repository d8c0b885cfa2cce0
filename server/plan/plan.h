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
    Load load;
} Plan;

const char *scheme_name(Scheme scheme);
const char *copy_name(Copy copy);
