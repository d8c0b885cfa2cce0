#include "simulator/search/tally.h"

#include <stdlib.h>

#include "simulator/search/probe.h"

void tally_case(Track *track, const Probe *probe, Grade grade,
                const Sighting *const sightings[MAX_CAUSES])
{
    track->tallies = track->tallies ? track->tallies : calloc(MAX_TALLIES, sizeof(SizeTally));
    if (!track->tallies || probe->tiling_only || grade == GRADE_UNKNOWN) {
        return;
    }
    uint64_t elements = probe_elements(probe);
    SizeTally *tally = track->tallies, *end = tally + track->tally_count;
    while (tally < end && !(tally->smallest.setting == probe->setting && tally->grade == grade &&
                            octave_of(tally->least) == octave_of(elements) &&
                            memcmp(tally->sightings, sightings, sizeof tally->sightings) == 0)) {
        tally++;
    }
    if (tally == track->tallies + MAX_TALLIES) {
        return;
    }
    if (tally == end) {
        *tally = (SizeTally){*probe, grade, .least = elements};
        memcpy(tally->sightings, sightings, sizeof tally->sightings);
        track->tally_count++;
    } else if (elements < tally->least) {
        tally->smallest = *probe;
        tally->least = elements;
    }
    tally->most = larger(tally->most, elements);
    tally->cases++;
}
