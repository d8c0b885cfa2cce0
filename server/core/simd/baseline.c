/* The loops for any processor, in whatever vectors the compiler may assume that it has. */
#include "core/simd/isa.h"

#define VECTOR_BYTES 16
#define TARGET
#include "core/simd/links.h"
#include "core/simd/loops.h"

typedef uint8_t Bytes __attribute__((vector_size(WIDE_LANES)));
typedef uint16_t Shorts __attribute__((vector_size(2 * WIDE_LANES)));

/* How float16 lies within float32's bits. */
enum {
    SPARE_DIGITS = 23 - 10,
    REBIAS = (127 - 15) << 23,
    HALF_NORMAL = 0x0400, /* the least one */
    HALF_INFINITY = 0x7C00,
    HALF_QUIET = 0x0200,
    HALF_SIGN = 0x8000,
    FLOAT_INFINITY = 0x7F800000,
    FLOAT_ONE_HALF = 0x3F000000,
};

INLINE Bits bits_from_mask(Type type, Vector mask)
{
    /* The top lane of this product is the sum of all the lanes. */
    Vector sums = (mask & lane_weights(type)) * splat(type, 1) >> (64 - 8 * type.size);
    return (uint32_t)(sums[0] | sums[1] << (type.size == 1 ? 8 : 0));
}

INLINE Integers load_narrow(Type type, const void *elements)
{
    Bytes bytes;
    Shorts shorts;
    if (type.size == 1) {
        memcpy(&bytes, elements, sizeof bytes);
        shorts = __builtin_convertvector(bytes, Shorts);
    } else {
        memcpy(&shorts, elements, sizeof shorts);
    }
    return (__builtin_convertvector(shorts, Integers) ^ (int32_t)type.sign) - (int32_t)type.sign;
}

INLINE void store_narrow(Type type, void *elements, Integers numbers)
{
    Shorts shorts = __builtin_convertvector(numbers, Shorts);
    Bytes bytes = __builtin_convertvector(shorts, Bytes);
    memcpy(elements, type.size == 1 ? (void *)&bytes : &shorts, WIDE_LANES * type.size);
}

INLINE Floats load_halves(const void *elements)
{
    Integers bits = load_narrow(type_of(DTYPE_UINT16), elements), magnitude = bits & ~HALF_SIGN;
    Integers normal =
        ((magnitude << SPARE_DIGITS) + REBIAS) | ((magnitude >= HALF_INFINITY) & FLOAT_INFINITY);
    Floats subnormal = __builtin_convertvector(magnitude, Floats) * 0x1p-24F;
    Vector result = blend((Vector)(magnitude < HALF_NORMAL), (Vector)subnormal, (Vector)normal);
    return (Floats)((Words)result | (Words)(bits & HALF_SIGN) << 16);
}

INLINE void store_halves(void *elements, Floats numbers)
{
    Integers magnitude = (Integers)numbers & INT32_MAX, odd = magnitude >> SPARE_DIGITS & 1;
    Integers normal = (magnitude - REBIAS + (1 << (SPARE_DIGITS - 1)) - 1 + odd) >> SPARE_DIGITS;
    normal = pick(normal < HALF_INFINITY, normal, HALF_INFINITY) |
             ((magnitude > FLOAT_INFINITY) & HALF_QUIET);
    /* The last digit of 0.5 is worth 2^-24, so this sum rounds as a subnormal does. */
    Integers subnormal = (Integers)((Floats)magnitude + 0.5F) - FLOAT_ONE_HALF;
    Vector result = blend((Vector)(normal < HALF_NORMAL), (Vector)subnormal, (Vector)normal);
    store_narrow(type_of(DTYPE_UINT16), elements,
                 (Integers)result | ((Integers)numbers >> 16 & HALF_SIGN));
}

INLINE Floats lesser_of(Floats a, Floats b)
{
    return (Floats)blend((Vector)(a < b), (Vector)a, (Vector)b);
}

INLINE Floats greater_of(Floats a, Floats b)
{
    return (Floats)blend((Vector)(a > b), (Vector)a, (Vector)b);
}

Primitive *baseline_find(const VectorSpec *spec)
{
    return find_primitive(spec);
}

size_t baseline_run_chain(const Chain *chain, uint8_t *const *buffers, size_t count)
{
    return run_chain(chain, buffers, count);
}
