/* Where a comparison's output is wrong, grouped by block and by stretch of neighbouring elements.
 * This makes a pattern, such as a lost tail, easy to see. A map has a fixed size, however many
 * elements are wrong. */
#pragma once

#include "planner/plan/locate.h"

enum {
    FAULT_GROUPS_KEPT = 64,
    /* Bytes that were never written are often right by chance, so it takes this many right ones in
     * a row to end a stretch. */
    FAULT_GAP = 32
};

/* `count` wrong elements, with these as the first and the last. */
typedef struct {
    uint64_t first, last, count;
} FaultGroup;

typedef struct {
    uint64_t count;
    FaultGroup kept[FAULT_GROUPS_KEPT]; /* the first ones */
} FaultGroups;

typedef struct {
    FaultGroups blocks, stretches;
} FaultMap;

void fault_map_make(const Plan *plan, const uint8_t *got, const uint8_t *expected,
                    uint64_t elements, FaultMap *map);
