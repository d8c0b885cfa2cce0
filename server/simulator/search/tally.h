/* Counts a track's cases as they run, for the map of sizes. */
#pragma once

#include "simulator/search/causes.h"
#include "simulator/search/state.h"

enum {
    MAX_TALLIES = 4096
};

/* Cases of one setting and one octave that ended alike. Their outcome is known only once the
 * sightings have been judged. */
struct SizeTally {
    Probe smallest;
    Grade grade;
    const Sighting *sightings[MAX_CAUSES];
    uint64_t cases, least, most;
};

static inline int octave_of(uint64_t elements)
{
    return elements == 0 ? 0 : 64 - __builtin_clzll(elements);
}

/* `sightings` ends with NULL, unless it is full. */
void tally_case(Track *track, const Probe *probe, Grade grade,
                const Sighting *const sightings[MAX_CAUSES]);
