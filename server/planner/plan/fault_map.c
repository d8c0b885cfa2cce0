#include "planner/plan/fault_map.h"

#include <string.h>

#include "core/base/arithmetic.h"

/* The wrong elements from `first` up to `end`, which are at most FAULT_GAP apart. */
static FaultGroup find_faults(const uint8_t *got, const uint8_t *expected, uint64_t first,
                              uint64_t end)
{
    FaultGroup found = {.first = first, .last = end - 1};
    for (uint64_t i = first; i < end; i++) {
        found.count += got[i] != expected[i];
    }
    while (found.count > 0 && got[found.first] == expected[found.first]) {
        found.first++;
    }
    while (found.count > 0 && got[found.last] == expected[found.last]) {
        found.last--;
    }
    return found;
}

static void add_faults(FaultGroups *groups, FaultGroup faults, bool joins_last)
{
    groups->count += !joins_last;
    if (groups->count > FAULT_GROUPS_KEPT) {
        return;
    }
    FaultGroup *group = &groups->kept[groups->count - 1];
    group->first = joins_last ? group->first : faults.first;
    group->last = faults.last;
    group->count += faults.count;
}

void fault_map_make(const Plan *plan, const uint8_t *got, const uint8_t *expected,
                    uint64_t elements, FaultMap *map)
{
    *map = (FaultMap){0};
    uint64_t last_fault = 0, last_block = 0;
    for (uint64_t start = 0, end = 0; start < elements; start = end) {
        Location tile = plan_locate(plan, start);
        end = smaller(tile.end, elements);
        if (memcmp(got + start, expected + start, end - start) == 0) {
            continue;
        }
        for (uint64_t at = start; at < end; at += FAULT_GAP) {
            FaultGroup faults = find_faults(got, expected, at, smaller(at + FAULT_GAP, end));
            if (faults.count > 0) {
                bool follows = map->blocks.count > 0;
                add_faults(&map->blocks, faults, follows && tile.block == last_block);
                add_faults(&map->stretches, faults,
                           follows && faults.first - last_fault <= FAULT_GAP);
                last_fault = faults.last;
                last_block = tile.block;
            }
        }
    }
}
