/* What a tiling scheme provides, and the steps that schemes share. */
#pragma once

#include "core/base/arithmetic.h"
#include "planner/plan/plan.h"

typedef struct {
    Name fields[MAX_TILING_FIELDS]; /* the first is the element count */
    Copy copy;                      /* what it uses on a chip that has both */
    int tile_field;                 /* the field that a request's tile_length sets */

    /* Given a plan with the request's numbers, settles the tiling and the BLOCK_DIM, and adds the
     * blocks. Users' numbers may be anything from 0 to MAX_ELEMENTS. */
    void (*apply)(const Kernel *kernel, Plan *plan);
} SchemeInfo;

extern const SchemeInfo balanced_scheme, even_scheme, former_tail_scheme, big_small_scheme,
    elewise_scheme;

/* No plan reaches further, so sums of offsets and lengths cannot overflow. */
#define MAX_REACH (4 * MAX_ELEMENTS)

/* The product, or something just beyond MAX_REACH, which plan_make refuses. */
static inline uint64_t bounded_product(uint64_t a, uint64_t b)
{
    uint64_t product = 0;
    return checked_multiply(a, b, &product) ? smaller(product, MAX_REACH + 1) : MAX_REACH + 1;
}

/* As / and %, but 0 where the template's own code would divide by 0. */
static inline uint64_t quotient(uint64_t value, uint64_t divisor)
{
    return divisor ? value / divisor : 0;
}

static inline uint64_t modulo(uint64_t value, uint64_t divisor)
{
    return divisor ? value % divisor : 0;
}

/* Appends blocks after the plan's last, as far as its BLOCK_DIM launches them. Blocks that equal
 * those before them join their run, and blocks of no length are left out. */
void plan_add_tiled_blocks(Plan *plan, uint64_t count, uint64_t length, uint64_t full_tiles,
                           uint64_t last_tile);

/* The same, each cut into whole tiles and a remainder. */
void plan_add_blocks(Plan *plan, uint64_t count, uint64_t length);
