/* Seeded random numbers (Steele, Lea and Flood's SplitMix64), the same on every machine. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; /* any seed */
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t mixed = random->state += UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ (mixed >> 31);
}

/* From `low` to `high`, both included. */
static inline uint64_t random_between(Random *random, uint64_t low, uint64_t high)
{
    uint64_t span = high - low + 1, number = random_next(random);
    return low + (span ? number % span : number);
}
