#include "core/tensor/generate.h"

#include <float.h>
#include <math.h>

#include "core/base/arithmetic.h"
#include "core/base/random.h"

/* Each chunk has a stream of its own, so the result does not depend on the thread count. */
enum {
    CHUNK_ELEMENTS = 1 << 16,
    BATCH_ELEMENTS = 512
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
    /* After the ends of the range come the smallest neighbouring integers that float16, float32 and
     * double cannot tell apart. */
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

/* As random_between from 0, with a multiplication in place of its division. */
static uint64_t random_up_to(Random *random, uint64_t most)
{
    __extension__ unsigned __int128 number = random_next(random);
    return (uint64_t)((number * most + number) >> 64);
}

typedef union {
    double number;
    uint64_t bits;
} Double;

enum {
    DOUBLE_FRACTION_BITS = DBL_MANT_DIG - 1
};

/* Rounds as value_round does, for numbers within the type's range, but in a loop that vectorizes:
 * adding a large enough power of two leaves the rounded significand in a double's lowest bits. */
static void draw_floats(const Generator *generator, DType dtype, Random *random,
                        Bits *restrict batch)
{
    double low = value_to_double(generator->low, dtype);
    double span = value_to_double(generator->high, dtype) - low;
    int fraction_bits = dtype_digits(dtype) - 1, sign = 8 * (int)dtype_size(dtype) - 1;
    int dropped = DOUBLE_FRACTION_BITS - fraction_bits;
    const Double least = {value_to_double((Bits)1 << fraction_bits, dtype)}; /* normal value */
    const Double one = {1}, infinity = {INFINITY};
    for (size_t i = 0; i < BATCH_ELEMENTS; i++) {
        batch[i] = one.bits | random_next(random) >> (64 - DOUBLE_FRACTION_BITS);
    }
    for (size_t i = 0; i < BATCH_ELEMENTS; i++) {
        Double from_one_to_two = {.bits = batch[i]};
        Double drawn = {low + span * (from_one_to_two.number - 1)};
        double magnitude = fabs(drawn.number);
        Double binade = {magnitude > least.number ? magnitude : least.number};
        binade.bits &= infinity.bits;
        Double power = {.bits = binade.bits + ((Bits)dropped << DOUBLE_FRACTION_BITS)};
        Double sum = {magnitude + power.number};
        batch[i] = (drawn.bits >> 63 << sign) + ((binade.bits - least.bits) >> dropped) +
                   (sum.bits - power.bits);
    }
}

static void draw_integers(const Generator *generator, DType dtype, Random *random,
                          Bits *restrict batch)
{
    Bits low = generator->low, span = (generator->high - low) & value_mask(dtype);
    for (size_t i = 0; i < BATCH_ELEMENTS; i++) {
        batch[i] = low + random_up_to(random, span);
    }
}

static void mix_in_edges(const Filling *filling, Random *random, Bits *restrict batch)
{
    for (size_t i = 0; i < BATCH_ELEMENTS; i++) {
        const Bits choices[] = {batch[i],
                                filling->edges[random_up_to(random, filling->edge_count - 1)]};
        batch[i] = choices[random_fraction(random) < filling->generator->edge_share];
    }
}

/* Leaves the low `size` bytes of each element side by side. */
static void pack(Bits *batch, size_t size)
{
    for (size_t i = 0; i < BATCH_ELEMENTS; i++) {
        value_store((char *)batch + i * size, 0, sizeof(Bits), batch[i]);
    }
}

static void fill_chunk(void *context, unsigned worker, size_t chunk)
{
    (void)worker;
    const Filling *filling = context;
    const Generator *generator = filling->generator;
    if (generator->cancel && atomic_load(generator->cancel)) {
        return;
    }
    Random random = {generator->seed};
    random.state = random_next(&random) + chunk;
    random.state = random_next(&random);

    DType dtype = filling->tensor->dtype;
    size_t size = dtype_size(dtype);
    uint64_t first = chunk * CHUNK_ELEMENTS;
    uint64_t end = smaller(first + CHUNK_ELEMENTS, shape_elements(&filling->tensor->shape));
    for (; first < end; first += BATCH_ELEMENTS) {
        Bits batch[BATCH_ELEMENTS];
        (dtype_is_float(dtype) ? draw_floats : draw_integers)(generator, dtype, &random, batch);
        if (generator->edge_share > 0) {
            mix_in_edges(filling, &random, batch);
        }
        pack(batch, size);
        memcpy((char *)filling->tensor->data + first * size, batch,
               smaller(BATCH_ELEMENTS, end - first) * size);
    }
}

void tensor_generate(Tensor *tensor, const Generator *generator, Pool *pool)
{
    Filling filling = {.tensor = tensor, .generator = generator};
    filling.edge_count = edge_values(tensor->dtype, filling.edges);
    pool_run(pool, divide_up(shape_elements(&tensor->shape), CHUNK_ELEMENTS), fill_chunk, &filling);
}
