/* Follows the accesses to one region of GM. */
#pragma once

#include "simulator/check/range_map.h"
#include "simulator/footprint/footprint.h"

/* Set the region, and zero the rest. */
typedef struct {
    const Region *region;
    RangeMap writers, written_twice, written_outside, read_outside;
    bool out_of_memory;
} GmTrails;

/* `phase` is how many SyncAll calls lie behind. */
void gm_trails_note_write(GmTrails *trails, const Event *event, uint64_t phase);
void gm_trails_note_read(GmTrails *trails, const Access *access);

/* Fills a zeroed footprint. False if memory ran out at any time. */
bool gm_trails_describe(const GmTrails *trails, RegionFootprint *footprint);

void gm_trails_free(GmTrails *trails);
