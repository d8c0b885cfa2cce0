#include "base/generate.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/random.h"

/* Each chunk has a stream of its own, so the result does not depend on the thread count. */
enum {
    CHUNK_ELEMENTS = 1 << 16
};

Generator generator_default(DType dtype, uint64_t seed)
{
    if (dtype_is_float(dtype)) {
        return (Generator){.seed = seed,
                           .low = value_round(-100, dtype, ROUND_NEAREST_EVEN),
                           .high = value_round(100, dtype, ROUND_NEAREST_EVEN)};
    }
    return (Generator){.seed = seed,
                       .low = dtype_is_signed(dtype) ? (Bits)-100 & value_mask(dtype) : 0,
                       .high = smaller(100, value_highest(dtype))};
}

static size_t float_edges(DType dtype, Bits *values)
{
    Bits sign = value_lowest(dtype) ^ value_highest(dtype);
    Bits one = value_round(1, dtype, ROUND_NEAREST_EVEN);
    Bits least_normal = (Bits)1 << (dtype_digits(dtype) - 1);
    Bits infinity = value_highest(dtype) + 1;
    const Bits magnitudes[] = {
        0,       one, infinity, infinity - 1, 1, least_normal, least_normal + 1, least_normal - 1,
        one + 1,
    };
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(magnitudes); i++) {
        values[count++] = magnitudes[i];
        values[count++] = magnitudes[i] | sign;
    }
    values[count++] = value_round(NAN, dtype, ROUND_NEAREST_EVEN);
    return count;
}

static size_t integer_edges(DType dtype, Bits *values)
{
    /* After the ends come the first neighbours that float16, float32 and double cannot part. */
    Bits highest = value_highest(dtype), lowest = value_lowest(dtype);
    const Bits candidates[] = {
        0,    1,    value_mask(dtype), highest,       lowest,        highest - 1,        lowest + 1,
        2048, 2049, 1 << 24,           (1 << 24) + 1, (Bits)1 << 53, ((Bits)1 << 53) + 1};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        bool wanted = candidates[i] <= (dtype == DTYPE_BOOL ? 1 : value_mask(dtype));
        for (size_t j = 0; j < count; j++) {
            wanted &= values[j] != candidates[i];
        }
        if (wanted) {
            values[count++] = candidates[i];
        }
    }
    return count;
}

size_t edge_values(DType dtype, Bits values[MAX_EDGE_VALUES])
{
    return dtype_is_float(dtype) ? float_edges(dtype, values) : integer_edges(dtype, values);
}

typedef struct {
    Tensor *tensor;
    const Generator *generator;
    Bits edges[MAX_EDGE_VALUES];
    size_t edge_count;
} Filling;

static double random_fraction(Random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

static void fill_chunk(void *context, unsigned worker, size_t chunk)
{
    (void)worker;
    const Filling *filling = context;
    const Generator *generator = filling->generator;
    DType dtype = filling->tensor->dtype;
    unsigned size = dtype_size(dtype);
    bool is_float = dtype_is_float(dtype);
    double low = value_to_double(generator->low, dtype);
    double span = value_to_double(generator->high, dtype) - low;
    Bits integer_span = (generator->high - generator->low) & value_mask(dtype);

    Random random = {generator->seed};
    random.state = random_next(&random) + chunk;
    random.state = random_next(&random);

    uint64_t first = chunk * CHUNK_ELEMENTS;
    uint64_t end = smaller(first + CHUNK_ELEMENTS, shape_elements(&filling->tensor->shape));
    for (uint64_t i = first; i < end; i++) {
        Bits bits = 0;
        if (generator->edge_share > 0 && random_fraction(&random) < generator->edge_share) {
            bits = filling->edges[random_between(&random, 0, filling->edge_count - 1)];
        } else if (is_float) {
            bits = value_round(low + span * random_fraction(&random), dtype, ROUND_NEAREST_EVEN);
        } else {
            bits = generator->low + random_between(&random, 0, integer_span);
        }
        value_store(filling->tensor->data, i, size, bits);
    }
}

void tensor_generate(Tensor *tensor, const Generator *generator, Pool *pool)
{
    Filling filling = {.tensor = tensor, .generator = generator};
    filling.edge_count = edge_values(tensor->dtype, filling.edges);
    pool_run(pool, divide_up(shape_elements(&tensor->shape), CHUNK_ELEMENTS), fill_chunk, &filling);
}
