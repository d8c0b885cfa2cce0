/* Finds the tensor sizes for which a scheme gives a faulty plan. */
#pragma once

#include <stdatomic.h>

#include "planner/plan/finding.h"

enum {
    MAX_SCAN_SIZES = 1 << 20,
    SCAN_RANGES_KEPT = 64,
    SCAN_CODES_KEPT = 16
};

/* The sizes first, first + step, ... last. */
typedef struct {
    uint64_t first, last, step;
} SizeRange;

typedef struct {
    const char *code;
    uint64_t sizes, smallest;
} CodeFailures;

typedef struct {
    uint64_t checked, failing;
    uint64_t smallest_failing, smallest_passing; /* 0 if there is none */

    /* If the passing sizes are just the multiples of one number in the range, that number. */
    uint64_t passing_multiple;

    size_t code_count, range_count; /* range_count also counts ranges that are not kept */
    CodeFailures by_code[SCAN_CODES_KEPT];
    SizeRange ranges[SCAN_RANGES_KEPT]; /* of neighbouring sizes that fail */
} Scan;

/* Plans and checks every size as a flat tensor. A size fails if it has an error. The range starts
 * from 1 or more and has at most MAX_SCAN_SIZES. `cancel` may be NULL. */
bool scan_sizes(const Kernel *kernel, const PlanRequest *request, SizeRange sizes,
                const atomic_bool *cancel, Scan *scan, Error *error);
