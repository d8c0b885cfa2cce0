#include "simulator/search/judgement.h"

#include "simulator/search/causes.h"
#include "simulator/search/condition.h"
#include "simulator/search/probe.h"
#include "simulator/search/setting.h"

/* One sighting, as it was judged. */
typedef struct {
    Evidence evidence;
    Blame blame;
    Severity severity;
} Judged;

static Judged judge(const Search *search, Track *track, const Sighting *sighting)
{
    Judged judged = {
        {track, sighting}, blame_of(search, track, sighting), sighting->finding.severity};
    if (judged.severity == SEVERITY_ERROR && judged.blame != BLAME_OPERATOR) {
        judged.severity = SEVERITY_WARNING;
    }
    return judged;
}

/* The better example is the surer, and then the plainer, and then the smaller. */
static bool is_better(const Judged *a, const Judged *b)
{
    const Judged *both[] = {a, b};
    uint64_t orders[2][7];
    for (size_t i = 0; i < 2; i++) {
        const Sighting *sighting = both[i]->evidence.sighting;
        const Probe *probe = &sighting->smallest;
        const uint64_t order[] = {
            both[i]->severity,          sighting->finding.severity,       both[i]->blame,
            probe->setting->broadcasts, probe->values != VALUES_ORDINARY, !probe->setting->is_flat,
            probe_elements(probe)};
        memcpy(orders[i], order, sizeof order);
    }
    size_t first = 0;
    while (first + 1 < COUNT_OF(orders[0]) && orders[0][first] == orders[1][first]) {
        first++;
    }
    return orders[0][first] < orders[1][first];
}

/* One line may break on an empty tensor and on a huge one, for two different reasons. */
static bool tell_one_story(const Sighting *a, const Sighting *b)
{
    return a->cause == b->cause &&
           (a->doubt == b->doubt || ((a->doubt == DOUBT_NONE || b->doubt == DOUBT_NONE) &&
                                     a->doubt != DOUBT_STATE && b->doubt != DOUBT_STATE));
}

/* Gives the cause's place among the findings, or their count. */
static size_t find_cause(const Search *search, const Evidence *evidence, const Sighting *sighting)
{
    size_t index = 0;
    while (index < search->report->finding_count &&
           !tell_one_story(evidence[index].sighting, sighting)) {
        index++;
    }
    return index;
}

static void take(Search *search, const Judged *judged, Judged *chosen, Evidence *evidence)
{
    CheckReport *report = search->report;
    const Sighting *sighting = judged->evidence.sighting;
    const Coverage *coverage = judged->evidence.track->coverage;
    size_t index = find_cause(search, evidence, sighting);
    bool is_new = index == report->finding_count;
    if (is_new && !check_report_add(report, &sighting->finding)) {
        sentences_add(&report->unchecked, "There are more findings than one report holds.");
        return;
    }
    CheckFinding *found = &report->findings[index];
    if (!chosen[index].evidence.sighting || is_better(judged, &chosen[index])) {
        chosen[index] = *judged;
        evidence[index] = judged->evidence;
        found->finding = sighting->finding;
        found->finding.severity = judged->severity;
        *found->condition = '\0';
        word_condition(search, sighting, judged->blame, found->condition);
    }
    if (judged->severity == chosen[index].severity) {
        found->cases += sighting->cases;
        found->dtypes |= DTYPE_BIT(coverage->dtype) & ~DTYPE_BIT(DTYPE_NOT_MODELLED);
        found->chips |= UINT64_C(1) << coverage->chip;
    }
}

/* A mere warning in a call that is not known to be valid is not worth the user's time. */
static bool is_worth_telling(const Judged *judged)
{
    const OperatorFinding *finding = &judged->evidence.sighting->finding;
    return judged->blame != BLAME_SHAPES || finding->severity == SEVERITY_ERROR ||
           finding_doubts_output_shape(finding);
}

void judge_sightings(Search *search, Evidence evidence[MAX_CHECK_FINDINGS])
{
    Judged chosen[MAX_CHECK_FINDINGS] = {0};
    for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_NOTE; severity++) {
        for (Track *track = search->tracks; track < search->tracks + search->track_count; track++) {
            for (size_t i = 0; i < track->sighting_count; i++) {
                Sighting *sighting = track->sightings[i];
                FaultCode code = sighting->finding.code;
                if (!setting_counts(sighting->smallest.setting) && code != FAULT_BUILD_FAILED) {
                    continue;
                }
                const Judged judged = judge(search, track, sighting);
                sighting->is_error = judged.severity == SEVERITY_ERROR;
                if (judged.severity == severity && is_worth_telling(&judged)) {
                    take(search, &judged, chosen, evidence);
                }
            }
        }
    }
}

bool search_found_no_valid_call(const Search *search)
{
    bool has_sound = false, has_broken = false;
    uint64_t passed = 0;
    for (const Track *track = search->tracks; track < search->tracks + search->track_count;
         track++) {
        passed += track->passed;
        for (size_t i = 0; i < track->setting_count; i++) {
            has_sound |= setting_level(track->settings[i]) == GRADE_PASSED;
            has_broken |= track->settings[i]->telling[GRADE_BROKEN] +
                              track->settings[i]->telling[GRADE_FLAWED] >
                          0;
        }
    }
    return passed == 0 || (has_broken && !has_sound);
}
