/* The float types to and from C's float, which holds every value of each.
 *
 * A sum or product worked out in float and then narrowed is rounded twice, which does no harm: 24
 * bits are at least two more than twice those of either 16-bit type. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

static inline uint32_t bits_of_float(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float32_widen(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline float bfloat16_widen(uint16_t bits)
{
    return float32_widen((uint32_t)bits << 16);
}

enum {
    FLOAT16_EXTRA_BITS = 23 - 10,        /* of float's fraction */
    FLOAT16_BIAS_GAP = (127 - 15) << 10, /* between the exponent fields, in float16's place */
    FLOAT16_LEAST_NORMAL = 0x0400,
    FLOAT16_INFINITY = 0x7C00,
};

static inline float float16_widen(uint16_t bits)
{
    uint32_t sign = (uint32_t)(bits & 0x8000) << 16, magnitude = bits & 0x7FFF;
    if (magnitude < FLOAT16_LEAST_NORMAL) {
        return float32_widen(sign | bits_of_float((float)magnitude * 0x1p-24F));
    }
    /* Twice the gap takes an exponent of all ones to all ones. */
    magnitude += magnitude < FLOAT16_INFINITY ? FLOAT16_BIAS_GAP : 2 * FLOAT16_BIAS_GAP;
    return float32_widen(sign | magnitude << FLOAT16_EXTRA_BITS);
}

/* Drops the low bits, rounding to nearest even. A carry moves on into the exponent, as it should.
 */
static inline uint32_t shift_rounding(uint32_t bits, int dropped)
{
    uint32_t below_half = (UINT32_C(1) << (dropped - 1)) - 1;
    return (bits + below_half + ((bits >> dropped) & 1)) >> dropped;
}

/* Each of these turns every NaN into the positive quiet one. */
static inline uint32_t float32_narrow(float value)
{
    return isnan(value) ? 0x7FC00000 : bits_of_float(value);
}

static inline uint16_t bfloat16_narrow(float value)
{
    return (uint16_t)shift_rounding(float32_narrow(value), 16);
}

static inline uint16_t float16_narrow(float value)
{
    if (isnan(value)) {
        return 0x7E00;
    }
    uint32_t sign = signbit(value) ? 0x8000 : 0;
    float magnitude = fabsf(value);
    if (magnitude < 0x1p-14F) {
        return (uint16_t)(sign | (uint32_t)rintf(magnitude * 0x1p24F));
    }
    uint32_t bits = shift_rounding(bits_of_float(magnitude), FLOAT16_EXTRA_BITS) - FLOAT16_BIAS_GAP;
    return (uint16_t)(sign | (bits < FLOAT16_INFINITY ? bits : FLOAT16_INFINITY));
}

/* Saturating mode, for a 16-bit type whose infinity is `infinity`. */
static inline uint16_t saturate_16(uint16_t bits, uint16_t infinity)
{
    uint16_t magnitude = bits & 0x7FFF;
    return magnitude > infinity ? 0 : bits - (magnitude == infinity);
}

static inline uint16_t float16_clamp(float value)
{
    return saturate_16(float16_narrow(value), FLOAT16_INFINITY);
}

static inline uint16_t bfloat16_clamp(float value)
{
    return saturate_16(bfloat16_narrow(value), 0x7F80);
}

/* IEEE 754's maximum and minimum: NaN is passed on, and -0 is below +0. */
static inline float float_maximum(float a, float b)
{
    return isnan(a) || a > b || (a == b && signbit(b)) ? a : b;
}

static inline float float_minimum(float a, float b)
{
    return isnan(a) || a < b || (a == b && signbit(a)) ? a : b;
}
