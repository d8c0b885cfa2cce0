/* Holds every instruction set that this processor has to the portable primitives, bit for bit, on
 * every spec for which it has code, and in chains. It needs only libc, so that it can run under an
 * emulator. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/base/random.h"
#include "core/simd/simd.h"
#include "sequence_check.h"

enum {
    EDGES = 48,
    MIXED = EDGES * EDGES + 2048, /* every pair of edges, then random pairs */
    EVERY_SHORT = 1 << 16,
    LONGEST_TAIL = 131, /* past two of the widest vectors */
    GUARD = 64,
    ROOM = EVERY_SHORT * sizeof(Bits) + 2 * GUARD,
};

typedef struct {
    Random random;
    Bits edges[EDGES];
    uint8_t a[ROOM], b[ROOM], mask[ROOM], expected[ROOM];
    _Alignas(Bits) uint8_t got[ROOM];
    bool present[ISA_COUNT];
    unsigned specs[ISA_COUNT], failures;
} Check;

typedef enum {
    APART,
    OVER_A,
    OVER_B,
    PLACEMENT_COUNT,
} Placement;

/* Where rounding, range or kind changes in some type, with a neighbour on each side. */
static void make_edges(Check *check, DType dtype)
{
    Bits top = value_highest(dtype), sign = value_mask(dtype) / 2 + 1;
    Bits root = (Bits)sqrt((double)top), half = (Bits)1 << 4 * dtype_size(dtype);
    Bits centres[EDGES / 6] = {1, top, top / 2, root, half, 255, 65519, INT32_MAX};
    if (dtype_is_float(dtype)) {
        const double numbers[] = {INFINITY, 0x1p-25, 0.5, 1, 255.5, 65520, 0x1p31};
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            centres[i + 1] = value_round(numbers[i], dtype, ROUND_NEAREST_EVEN);
        }
    }
    for (size_t i = 0; i < EDGES; i += 2) {
        Bits edge = centres[i / 6] + i / 2 % 3 - 1;
        check->edges[i] = edge & value_mask(dtype);
        check->edges[i + 1] = (dtype_is_float(dtype) ? edge ^ sign : -edge) & value_mask(dtype);
    }
}

/* Any bits; or a number of any magnitude with few digits, as ties have; or one close to `other`. */
static Bits random_bits(Random *random, DType dtype, Bits other)
{
    Bits bits = random_next(random), shift = random_between(random, 0, 8 * dtype_size(dtype) - 1);
    switch (random_between(random, 0, 3)) {
    case 0:
        return bits;
    case 1:
        return bits << shift;
    case 2:
        return dtype_is_float(dtype)
                   ? value_round(ldexp((int16_t)bits, (int)shift - 28), dtype, ROUND_NEAREST_EVEN)
                   : (Bits)((int64_t)bits >> (63 - shift));
    default:
        return other + bits % 5 - 2;
    }
}

/* MIXED elements, then every value of a type of 16 bits or fewer. */
static void make_inputs(Check *check, DType dtype)
{
    make_edges(check, dtype);
    for (size_t i = 0; i < MIXED + (dtype_size(dtype) <= 2 ? EVERY_SHORT : 0); i++) {
        Bits a = i < MIXED ? random_bits(&check->random, dtype, 0) : i;
        Bits b = random_bits(&check->random, dtype, a);
        bool edge = i < EDGES * EDGES;
        value_store(check->a, i, dtype_size(dtype), edge ? check->edges[i / EDGES] : a);
        value_store(check->b, i, dtype_size(dtype), edge ? check->edges[i % EDGES] : b);
        check->mask[i] = (uint8_t)random_next(&check->random);
    }
}

/* A copy that ends where its allocation does, so that a sanitizer sees any read past it. */
static uint8_t *tight_copy(const uint8_t *bytes, size_t skew, size_t size)
{
    uint8_t *copy = malloc(larger(skew + size, 1));
    if (!copy) {
        abort();
    }
    memcpy(copy + skew, bytes, size);
    return copy;
}

/* Leaves the result in `got`, amid guard bytes, and returns how much of `got` is in use. */
static size_t run(Check *check, Isa isa, const VectorSpec *spec, size_t first, size_t count,
                  Placement placement)
{
    size_t size = dtype_size(spec->dtype), skew = first % 4 * size;
    size_t used = 2 * GUARD + count * sizeof(Bits);
    uint8_t *a = tight_copy(check->a + first * size, skew, count * size);
    uint8_t *b = tight_copy(check->b + first * size, skew, count * size);
    uint8_t *mask = tight_copy(check->mask + first, 0, (count + 7) / 8);
    VectorData data = {check->got + GUARD - first % 4 * sizeof(Bits), a + skew, b + skew, mask,
                       count};
    memset(check->got, 0xA5, used);
    if (placement == OVER_A) {
        data.a = memcpy(data.dst, data.a, count * size);
    } else if (placement == OVER_B) {
        data.b = memcpy(data.dst, data.b, count * size);
    }
    simd_find(isa, spec)(spec, &data);
    free(a);
    free(b);
    free(mask);
    return used;
}

static bool has_code(const Check *check, Isa isa, const VectorSpec *spec)
{
    return check->present[isa] && simd_find(isa, spec) != simd_find(ISA_PORTABLE, spec);
}

static void check_run(Check *check, const VectorSpec *spec, size_t first, size_t count,
                      Placement placement)
{
    size_t used = run(check, ISA_PORTABLE, spec, first, count, placement);
    memcpy(check->expected, check->got, used);
    for (Isa isa = 0; isa < ISA_COUNT; isa++) {
        if (!has_code(check, isa, spec)) {
            continue;
        }
        run(check, isa, spec, first, count, placement);
        if (memcmp(check->got, check->expected, used) != 0 && check->failures++ < 20) {
            printf("%s differs: operation %d on %s, saturate %d, scalar_b %d (0x%jx), to %s, "
                   "rounding %d, %s; %zu elements from %zu, placement %d\n",
                   simd_isa_name(isa), spec->operation, dtype_name(spec->dtype), spec->saturate,
                   spec->scalar_b, spec->scalar, dtype_name(spec->to), spec->rounding,
                   operator_name(spec->relation), count, first, placement);
        }
    }
}

static void check_spec(Check *check, VectorSpec spec)
{
    if (!has_code(check, ISA_BASELINE, &spec)) {
        return;
    }
    for (Isa isa = 0; isa < ISA_COUNT; isa++) {
        check->specs[isa] += has_code(check, isa, &spec);
    }
    bool widens = dtype_size(spec.to) > dtype_size(spec.dtype);
    for (size_t count = 0; count <= LONGEST_TAIL; count++) {
        spec.scalar = check->edges[count % EDGES];
        check_run(check, &spec, random_between(&check->random, 0, MIXED - count), count,
                  widens ? APART : random_between(&check->random, 0, PLACEMENT_COUNT - 1));
    }
    check_run(check, &spec, 0, MIXED, APART);
    bool unary = spec.operation == VECTOR_ABS || spec.operation == VECTOR_RELU ||
                 spec.operation == VECTOR_CAST;
    if (unary && dtype_size(spec.dtype) <= 2) {
        check_run(check, &spec, MIXED, value_mask(spec.dtype) + 1, APART);
    }
}

/* Every spec with the operation, type and mode of this one. */
static void check_variants(Check *check, VectorSpec spec)
{
    if (spec.operation == VECTOR_CAST) {
        for (spec.to = 0; spec.to < DTYPE_COUNT; spec.to++) {
            for (spec.rounding = 0; spec.rounding < ROUNDING_COUNT; spec.rounding++) {
                check_spec(check, spec);
            }
        }
        return;
    }
    bool relates = spec.operation == VECTOR_COMPARE || spec.operation == VECTOR_TEST;
    for (spec.relation = 0; spec.relation < (relates ? OP_COMPARISON_COUNT : 1); spec.relation++) {
        spec.scalar_b = false;
        check_spec(check, spec);
        spec.scalar_b = true;
        check_spec(check, spec);
    }
}

int main(void)
{
    static Check check;
    for (Isa isa = 0; isa < ISA_COUNT; isa++) {
        check.present[isa] = simd_has_isa(isa);
    }
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        make_inputs(&check, dtype);
        VectorSpec spec = {.dtype = dtype, .to = dtype};
        for (spec.operation = 0; spec.operation < VECTOR_OPERATION_COUNT; spec.operation++) {
            spec.saturate = false;
            check_variants(&check, spec);
            spec.saturate = true;
            check_variants(&check, spec);
        }
    }
    for (Isa isa = ISA_BASELINE; isa < ISA_COUNT; isa++) {
        if (check.present[isa]) {
            printf("%s: %u specs\n", simd_isa_name(isa), check.specs[isa]);
            check.failures += check.specs[isa] == 0;
        }
    }
    check.failures += check_sequences();
    printf("%u failures\n", check.failures);
    return check.failures > 0;
}
