/* Which block and tile of a plan an element of the output belongs to. */
#pragma once

#include "planner/plan/plan.h"

#define NOWHERE UINT64_MAX

typedef struct {
    uint64_t block;    /* NOWHERE if no block holds the element */
    uint64_t tile;     /* from 0 within the block; NOWHERE if none of its tiles reaches it */
    uint64_t position; /* within the tile */
    uint64_t end;      /* the elements from this one up to `end` share its block and tile */
} Location;

/* If the tiles of several blocks cover the element, this gives the block whose own range holds it.
 * The cost does not grow with the plan. */
Location plan_locate(const Plan *plan, uint64_t index);

/* One past the last element of the last block. */
uint64_t plan_extent(const Plan *plan);
