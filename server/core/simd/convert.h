/* Elements into lanes of 32 bits and back, WIDE_LANES at a time. See lanes.h. */
#pragma once

#include "core/simd/lanes.h"

INLINE Integers pick(Integers mask, Integers set, int32_t clear)
{
    return (mask & set) | (~mask & clear);
}

/* An int64 is clamped. Not for uint32 or uint64. */
INLINE Integers load_integers(Type type, const void *elements)
{
    if (type.size < 8) {
        return type.size == 4 ? (Integers)load(elements) : load_narrow(type, elements);
    }
    Integers numbers = {0};
    UNROLLED
    for (unsigned i = 0; i < WIDE_LANES; i++) {
        int64_t number = (int64_t)value_load(elements, i, 8);
        number = number < INT32_MIN ? INT32_MIN : number;
        numbers[i] = (int32_t)(number > INT32_MAX ? INT32_MAX : number);
    }
    return numbers;
}

/* Clamps them to the type. */
INLINE void store_integers(Type type, void *elements, Integers numbers)
{
    if (type.size < 4) {
        int32_t lowest = -(int32_t)type.sign, highest = (int32_t)type.highest;
        numbers = pick(numbers > lowest, numbers, lowest);
        store_narrow(type, elements, pick(numbers < highest, numbers, highest));
    } else if (type.size == 4) {
        store(elements, (Vector)numbers);
    } else {
        UNROLLED
        for (unsigned i = 0; i < WIDE_LANES; i++) {
            value_store(elements, i, 8, (Bits)(int64_t)numbers[i]);
        }
    }
}

INLINE Floats load_floats(Type type, const void *elements)
{
    Floats numbers = {0};
    switch (type.dtype) {
    case DTYPE_FLOAT16:
        return load_halves(elements);
    case DTYPE_BFLOAT16:
        return (Floats)((Words)load_narrow(type_of(DTYPE_UINT16), elements) << 16);
    case DTYPE_FLOAT32:
        return (Floats)load(elements);
    case DTYPE_INT64:
        UNROLLED
        for (unsigned i = 0; i < WIDE_LANES; i++) {
            numbers[i] = (float)(int64_t)value_load(elements, i, 8);
        }
        return numbers;
    case DTYPE_INT8:
    case DTYPE_UINT8:
    case DTYPE_INT16:
    case DTYPE_UINT16:
    case DTYPE_INT32:
    case DTYPE_UINT32:
    case DTYPE_UINT64:
    case DTYPE_BOOL:
    case DTYPE_COUNT:
        break;
    }
    return __builtin_convertvector(load_integers(type, elements), Floats);
}

INLINE Floats replace_nan(Floats numbers, int32_t bits)
{
    /* NOLINTNEXTLINE(misc-redundant-expression): only NaN differs from itself */
    return (Floats)pick(numbers == numbers, (Integers)numbers, bits);
}

/* Gives every NaN the bits of float32's quiet NaN. */
INLINE Floats quieten(Floats numbers)
{
    return replace_nan(numbers, (int32_t)type_of(DTYPE_FLOAT32).nan);
}

INLINE Floats clamp_floats(Floats numbers, float low, float high)
{
    return lesser_of(greater_of(numbers, low - (Floats){0}), high - (Floats){0});
}

/* Rounded to nearest even. Any NaN must be the quiet one. */
INLINE Words bfloat16_bits(Floats numbers)
{
    Words bits = (Words)numbers, odd = bits >> 16 & 1;
    return (bits + 0x7FFF + odd) >> 16;
}

/* Rounds them to a float type, to nearest even. */
INLINE void store_floats(Type type, bool saturate, void *elements, Floats numbers)
{
    if (saturate && type.size == 2) {
        float highest = type.dtype == DTYPE_FLOAT16 ? 0x1.FFCp15F : 0x1.FEp127F;
        numbers = clamp_floats(replace_nan(numbers, 0), -highest, highest);
    } else {
        numbers = quieten(numbers);
    }
    if (type.dtype == DTYPE_FLOAT16) {
        store_halves(elements, numbers);
    } else if (type.dtype == DTYPE_BFLOAT16) {
        store_narrow(type_of(DTYPE_UINT16), elements, (Integers)bfloat16_bits(numbers));
    } else {
        store(elements, (Vector)numbers);
    }
}

/* The numbers must lie within int32. Not for rounding to odd. */
INLINE Integers round_to_integers(Rounding rounding, Floats numbers)
{
    Integers sign = (Integers)numbers & INT32_MIN;
    if (rounding == ROUND_NEAREST_AWAY) {
        /* Just under a half, or the number just under a half would be carried up to 1. */
        numbers += (Floats)(sign | (Integers)((Floats){0} + 0x1.FFFFFEp-2F));
    } else if (rounding == ROUND_NEAREST_EVEN) {
        /* From 2^23 on a float has no fraction, so a sum that gets there is rounded. */
        Integers small = (Floats)((Integers)numbers ^ sign) < 0x1p23F;
        Floats shift = (Floats)(sign | (small & (Integers)((Floats){0} + 0x1p23F)));
        numbers = numbers + shift - shift;
    }
    Integers whole = __builtin_convertvector(numbers, Integers);
    Floats truncated = __builtin_convertvector(whole, Floats);
    return rounding == ROUND_DOWN ? whole + (truncated > numbers) /* true is -1 */
           : rounding == ROUND_UP ? whole - (truncated < numbers)
                                  : whole;
}

/* Rounds them to an integer type of up to 32 bits, clamped, with 0 for NaN. */
INLINE void store_rounded(Type type, Rounding rounding, void *elements, Floats numbers)
{
    float highest = type.size < 4 ? (float)type.highest : 0x1.FFFFFEp30F;
    Floats within = clamp_floats(replace_nan(numbers, 0), -(float)type.sign, highest);
    Integers rounded = round_to_integers(rounding, within);
    if (type.size < 4) {
        store_narrow(type, elements, rounded);
    } else {
        store(elements, (Vector)(rounded | ((numbers > highest) & INT32_MAX)));
    }
}
