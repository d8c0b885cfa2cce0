#include "simulator/search/size_map.h"

#include <stdlib.h>

#include "simulator/search/blame.h"
#include "simulator/search/probe.h"
#include "simulator/search/tally.h"

enum {
    MAX_BAND_BODY = 2048 /* bytes, since a report has hundreds of bands */
};

/* A finding may have been dropped or weakened since it was judged, or merged into another. A guess
 * is no excuse for a cause that is an error elsewhere. */
static bool is_reported_as_error(const CheckReport *report, const Sighting *sighting)
{
    bool is_merged = false;
    for (size_t i = 0; i < report->finding_count; i++) {
        const OperatorFinding *finding = &report->findings[i].finding;
        if (cause_of(finding) == sighting->cause) {
            return finding->severity == SEVERITY_ERROR &&
                   sighting->finding.severity == SEVERITY_ERROR;
        }
        is_merged |= finding->severity == SEVERITY_ERROR &&
                     (sighting->is_error || (finding->code == sighting->finding.code &&
                                             sighting->finding.severity == SEVERITY_ERROR));
    }
    return is_merged && !finding_is_timeout(&sighting->finding);
}

static BandOutcome outcome_of(const CheckReport *report, const SizeTally *tally)
{
    if (tally->grade == GRADE_DECLINED) {
        return BAND_DECLINED;
    }
    bool warns = tally->grade != GRADE_PASSED;
    for (size_t i = 0; i < MAX_CAUSES && tally->sightings[i]; i++) {
        const Sighting *sighting = tally->sightings[i];
        if (is_reported_as_error(report, sighting)) {
            return BAND_FAILED;
        }
        warns |= sighting->finding.severity <= SEVERITY_WARNING;
    }
    return warns ? BAND_WARNED : BAND_PASSED;
}

static void add_band(const Search *search, const Track *track, int octave, BandOutcome outcome,
                     const BandOutcome *outcomes)
{
    SizeBand band = {.outcome = outcome};
    const SizeTally *first = NULL;
    for (size_t i = 0; i < track->tally_count; i++) {
        const SizeTally *tally = &track->tallies[i];
        if (outcomes[i] == outcome && octave_of(tally->least) == octave) {
            first = first && first->least <= tally->least ? first : tally;
            band.most = larger(band.most, tally->most);
            band.cases += tally->cases;
        }
    }
    if (first) {
        band.least = first->least;
        add_probe_launch(&band.launch, search, track, &first->smallest);
        if (band.launch.length > MAX_BAND_BODY) {
            text_free(&band.launch);
        }
        track->coverage->bands[track->coverage->band_count++] = band;
    }
}

/* Cases whose shapes proved to be a wrong guess are left out, as their findings are. */
static void map_track(const Search *search, const Track *track)
{
    BandOutcome outcomes[MAX_TALLIES];
    int highest = 0;
    for (size_t i = 0; i < track->tally_count; i++) {
        const SizeTally *tally = &track->tallies[i];
        bool counts = tally->grade == GRADE_DECLINED || setting_counts(tally->smallest.setting);
        outcomes[i] = counts ? outcome_of(search->report, tally) : BAND_OUTCOME_COUNT;
        highest = octave_of(tally->least) > highest ? octave_of(tally->least) : highest;
    }
    track->coverage->bands = calloc(track->tally_count + 1, sizeof(SizeBand));
    for (int octave = 0; track->coverage->bands && octave <= highest; octave++) {
        for (BandOutcome outcome = 0; outcome < BAND_OUTCOME_COUNT; outcome++) {
            add_band(search, track, octave, outcome, outcomes);
        }
    }
}

void map_sizes(const Search *search)
{
    for (size_t i = 0; i < search->track_count; i++) {
        map_track(search, &search->tracks[i]);
    }
}
