/* The exact answers. This layer shares no arithmetic with recipes or the emulator, so the two
 * cannot agree by sharing a bug. */
#pragma once

#include <stdatomic.h>

#include "core/base/pool.h"
#include "core/tensor/broadcast.h"
#include "core/tensor/operator.h"
#include "core/tensor/tensor.h"

typedef struct {
    Operator op;
    bool saturate; /* changes add, sub, mul, maximum and minimum, never a comparison */
    const Broadcast *broadcast;
    const Tensor *inputs;      /* x1 and x2, of one type */
    const atomic_bool *cancel; /* may be NULL; once it is set, results are left incomplete */
} Problem;

enum {
    MISMATCHES_KEPT = 16
};

typedef struct {
    uint64_t index;
    Bits x1, x2, got, expected;
} Mismatch;

typedef struct {
    uint64_t count;
    size_t kept;
    Mismatch first[MISMATCHES_KEPT]; /* those with the lowest indices, in order */
} Mismatches;

/* Writes the answer to every element of `output`. The pool may be NULL. */
void reference_compute(const Problem *problem, Tensor *output, Pool *pool);

/* Checks `output` against the answer, one piece at a time, so that the whole answer is never in
 * memory. Two elements match if their bits are equal or both are NaN. */
void reference_check(const Problem *problem, const Tensor *output, Pool *pool,
                     Mismatches *mismatches);
