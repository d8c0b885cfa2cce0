/* What a tiling scheme provides, and the steps that schemes share. */
#pragma once

#include "core/base/arithmetic.h"
#include "planner/plan/plan.h"

typedef struct {
    Name fields[MAX_TILING_FIELDS]; /* the first is the element count */
    Copy copy;                      /* what it uses on a chip that has both */
    int tile_field;                 /* the field that a request's tile_length sets */
    uint32_t constants;             /* a bit for each field that does not depend on the size */

    /* Takes a plan that holds the request's numbers. Fills in the rest of the tiling and the
     * BLOCK_DIM, and adds the blocks. A user's numbers may be anything from 0 to MAX_ELEMENTS. */
    void (*apply)(const Kernel *kernel, Plan *plan);
} SchemeInfo;

extern const SchemeInfo balanced_scheme, even_scheme, former_tail_scheme, big_small_scheme,
    elewise_scheme;

/* These work as / and % do, but give 0 where the template's own code would divide by 0. */
static inline uint64_t quotient(uint64_t value, uint64_t divisor)
{
    return divisor ? value / divisor : 0;
}

static inline uint64_t modulo(uint64_t value, uint64_t divisor)
{
    return divisor ? value % divisor : 0;
}

/* The templates align by the input's type alone, which is wrong for a narrower output. */
static inline uint64_t input_unit(const Kernel *kernel)
{
    return COPY_UNIT / dtype_size(kernel_lead_type(kernel));
}

/* For a loop over `length` in steps of `step`, these give the number of steps and the length of the
 * last one. */
static inline uint64_t step_count(uint64_t length, uint64_t step)
{
    return step ? divide_up(length, step) : 0;
}

static inline uint64_t last_step(uint64_t length, uint64_t step)
{
    return modulo(length, step) ? modulo(length, step) : step;
}

static inline void add_looping_blocks(Plan *plan, uint64_t count, uint64_t length, uint64_t loops,
                                      uint64_t last)
{
    plan_add_tiled_blocks(plan, count, length, excess(loops, 1), loops ? last : 0);
}
