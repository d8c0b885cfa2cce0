/* The numbers that a scheme's host code computes for its kernel, and the numbers that it computes
 * them from. They are indexed in the order of scheme_fields. In a zeroed Tiling no field is
 * known. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_TILING_FIELDS = 20
};

typedef struct {
    uint64_t values[MAX_TILING_FIELDS];
    uint32_t known; /* a bit per field */
} Tiling;

static inline bool tiling_has(const Tiling *tiling, int field)
{
    return tiling->known >> field & 1;
}

static inline uint64_t tiling_or(const Tiling *tiling, int field, uint64_t otherwise)
{
    return tiling_has(tiling, field) ? tiling->values[field] : otherwise;
}

/* Sets a field unless it is known already, and returns its value. A scheme calls this for each of
 * its fields in turn. So values that the user gives are kept, and the rest are computed as the
 * template computes them. */
static inline uint64_t tiling_settle(Tiling *tiling, int field, uint64_t computed)
{
    tiling->values[field] = tiling_or(tiling, field, computed);
    tiling->known |= UINT32_C(1) << field;
    return tiling->values[field];
}
