/* Which elements a plan's copies reach, counted exactly.
 *
 * The cost does not grow with the element count. It grows with BLOCK_DIM only as far as blocks
 * overlap one another. */
#pragma once

#include "planner/plan/plan.h"

/* Why an element is never copied. Each missed element is counted under exactly one cause. */
typedef enum {
    MISS_ROUNDED_DOWN, /* it is in a tile, whose copy stops short of it */
    MISS_AFTER_TILES,  /* it is in a block, whose tiles stop short of it */
    MISS_AFTER_BLOCKS, /* it is in no block */
    MISS_COUNT,
} Miss;

typedef struct {
    uint64_t elements;
    Range first; /* the first unbroken range of them */
} MissedElements;

typedef struct {
    MissedElements missed[MISS_COUNT];
    uint64_t repeats; /* copies of an element that another block copies too */
    uint64_t reach;   /* one past the furthest element copied, which may be past the tensor */
} Coverage;

/* Measures the copies of an operand of this type and length. */
Coverage coverage_measure(const Plan *plan, DType dtype, uint64_t elements);

/* Counts the tensor's elements that lie within the first `full` elements of a full tile, or within
 * the first `last` elements of a last tile, in all blocks of one run. */
uint64_t coverage_sum(const Plan *plan, const BlockRun *run, uint64_t full, uint64_t last,
                      uint64_t elements);

/* One past the last element that a block of this run copies, from the block's start. */
uint64_t coverage_extent(const Plan *plan, const BlockRun *run, DType dtype);
