/* Seeded test data. The same request gives the same bytes on every machine. */
#pragma once

#include <stdatomic.h>

#include "core/base/pool.h"
#include "core/tensor/tensor.h"

typedef struct {
    uint64_t seed;
    Bits low, high;            /* values are uniform between these finite ones, both included */
    double edge_share;         /* the share of elements that are edge values instead, from 0 to 1 */
    const atomic_bool *cancel; /* may be NULL; once it is set, the rest is left unset */
} Generator;

/* No edge values, and -100 to 100 as far as the type reaches. */
Generator generator_default(DType dtype, uint64_t seed);

void tensor_generate(Tensor *tensor, const Generator *generator, Pool *pool);

enum {
    MAX_EDGE_VALUES = 24
};

/* The values at which kernels tend to break, the most readable first. Returns how many. */
size_t edge_values(DType dtype, Bits values[MAX_EDGE_VALUES]);
