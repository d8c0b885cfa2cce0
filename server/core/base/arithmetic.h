/* Arithmetic on sizes. Every size is a uint64_t, and is printed with %ju. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static_assert(_Generic((uintmax_t)0, uint64_t
                       : true, default
                       : false) &&
                  SIZE_MAX == UINT64_MAX,
              "Tilescope needs a 64-bit system");

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define KIB UINT64_C(1024)
#define MIB (KIB * KIB)
#define GIB (KIB * MIB)

/* These two return false if the result does not fit. */
static inline bool checked_add(uint64_t a, uint64_t b, uint64_t *sum)
{
    return !__builtin_add_overflow(a, b, sum);
}

static inline bool checked_multiply(uint64_t a, uint64_t b, uint64_t *product)
{
    return !__builtin_mul_overflow(a, b, product);
}

static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* By how much a exceeds b; 0 if it does not. */
static inline uint64_t excess(uint64_t a, uint64_t b)
{
    return a > b ? a - b : 0;
}

static inline uint64_t divide_up(uint64_t value, uint64_t divisor)
{
    assert(divisor > 0);
    return value / divisor + (value % divisor != 0);
}

static inline uint64_t round_down(uint64_t value, uint64_t multiple)
{
    assert(multiple > 0);
    return value - value % multiple;
}

static inline uint64_t round_up(uint64_t value, uint64_t multiple)
{
    assert(value <= UINT64_MAX - multiple);
    return divide_up(value, multiple) * multiple;
}
