#include "simulator/search/log.h"

#include <math.h>
#include <stdlib.h>

#include "simulator/search/probe.h"
#include "simulator/search/tally.h"

enum {
    TELLING_ELEMENTS = 256,
    /* A kernel that does not end on this few elements is not merely slow. */
    QUICK_ELEMENTS = 1 << 14,
    MAX_STUCK_SETTINGS = 3, /* Each costs a second, or a build. */
};

#define SEARCH_SHARE 0.8

Sighting *log_sighting(Runner *runner, const Probe *probe, const Trial *trial, size_t item)
{
    Track *track = runner->track;
    Sighting *sighting = NULL;
    for (size_t i = 0; !sighting && i < track->sighting_count; i++) {
        Sighting *each = track->sightings[i];
        bool matches = each->cause == trial->items[item].cause &&
                       each->doubt == trial->items[item].doubt &&
                       each->finding.severity == trial->items[item].finding.severity &&
                       each->smallest.setting == probe->setting;
        sighting = matches ? each : NULL;
    }
    if (!sighting && track->sighting_count < MAX_SIGHTINGS) {
        sighting = track->sightings[track->sighting_count] = calloc(1, sizeof *sighting);
        track->sighting_count += sighting != NULL;
    }
    if (!sighting) {
        track->is_abandoned = true;
        return NULL;
    }
    /* Ordinary values make the plainer example. */
    bool is_plainer =
        probe->values == VALUES_ORDINARY && sighting->smallest.values != VALUES_ORDINARY;
    bool is_as_plain =
        probe->values == VALUES_ORDINARY || sighting->smallest.values != VALUES_ORDINARY;
    if (sighting->cases++ == 0 || is_plainer ||
        (is_as_plain && probe_elements(probe) < probe_elements(&sighting->smallest))) {
        sighting->cause = trial->items[item].cause;
        sighting->doubt = trial->items[item].doubt;
        sighting->finding = trial->items[item].finding;
        sighting->smallest = *probe;
    }
    return sighting;
}

bool track_saw(const Track *track, uint64_t cause, const Setting *setting)
{
    for (size_t i = 0; i < track->sighting_count; i++) {
        const Sighting *each = track->sightings[i];
        if (each->cause == cause && each->smallest.setting == setting &&
            each->doubt == DOUBT_NONE && each->finding.severity == SEVERITY_ERROR) {
            return true;
        }
    }
    return false;
}

void log_record(Track *track, const Probe *probe, const Trial *trial)
{
    track->records = track->records ? track->records : malloc(MAX_RECORDS * sizeof *track->records);
    if (!track->records || track->record_count == MAX_RECORDS || trial->grade < GRADE_BROKEN ||
        probe->values != VALUES_ORDINARY || probe_is_empty(probe)) {
        return;
    }
    Record *record = &track->records[track->record_count++];
    *record = (Record){.setting = probe->setting, .grade = trial->grade};
    memcpy(record->lengths, probe->lengths, sizeof record->lengths);
    for (size_t i = 0; i < trial->count; i++) {
        record->causes |= cause_bit(trial->items[i].cause);
    }
}

static bool is_telling(const Probe *probe)
{
    const Setting *setting = probe->setting;
    bool telling = probe->values == VALUES_ORDINARY && !probe_is_empty(probe);
    for (size_t i = 0; i < setting->layout.free_count; i++) {
        telling &= probe->lengths[i] > 1;
    }
    return telling && (setting->shapes_are_stated || probe_elements(probe) >= TELLING_ELEMENTS);
}

static void note_tiling_key(Track *track, uint64_t key)
{
    for (size_t i = 0; i < track->key_count; i++) {
        if (track->tiling_keys[i] == key) {
            return;
        }
    }
    track->tiling_keys[track->key_count++] = key;
    if (track->key_count == MAX_TILING_KEYS) {
        track->is_abandoned = true;
        sentences_add(&track->unchecked,
                      "The search ended early for some types, after %d tiling keys.",
                      MAX_TILING_KEYS);
    }
}

static void note_refusal(Track *track, const LaunchReport *report)
{
    const OperatorFindings *findings = &report->findings;
    if (*track->refusal || findings->unchecked_count == 0) {
        return;
    }
    const char *log = text_string(&report->host_printed);
    message_add(
        track->refusal, MESSAGE_SIZE, "%s",
        findings
            ->unchecked[*report->reference_refusal.message ? 0 : findings->unchecked_count - 1]);
    if (*log && !report->tiled) {
        message_add(track->refusal, MESSAGE_SIZE, "It printed: %.*s",
                    (int)smaller(strcspn(log, "\n"), 200), log);
    }
}

static void note_report(Track *track, const Probe *probe, const Trial *trial)
{
    const LaunchReport *report = trial->report;
    if (trial->grade == GRADE_DECLINED) {
        track->reference_declines |= *report->reference_refusal.message != 0;
        note_refusal(track, report);
        return;
    }
    bool is_unbuilt = !report->launched && !report->crashed &&
                      (operator_findings_find(&report->findings, FAULT_BUILD_FAILED) ||
                       operator_findings_find(&report->findings, FAULT_NOT_MODELLED));
    uint64_t elements = probe_elements(probe);
    if (is_unbuilt || (report->ran_out_of_time &&
                       (elements <= QUICK_ELEMENTS || track->element_limit < MAX_ELEMENTS))) {
        probe->setting->is_stuck = true;
        track->is_abandoned |=
            ++track->stuck_count == MAX_STUCK_SETTINGS || (is_unbuilt && !track->has_launched);
    } else if (report->ran_out_of_time) {
        track->element_limit = elements / 4;
    }
    if (report->tiled && track->key_count < MAX_TILING_KEYS) {
        note_tiling_key(track, report->tiling.kernel.tiling_key);
    }
    track->has_launched |= report->launched;
    track->is_steered |= report->trace.is_steered;
    track->has_compared_cores |= report->reference == REFERENCE_OTHER_CORES;
    if (report->reference != REFERENCE_NONE && report->reference != REFERENCE_OTHER_CORES) {
        probe->setting->reference = report->reference;
    }
    track->worst_error = report->worst_error.found ? report->worst_error : track->worst_error;
    probe->setting->lacks_axis |= report->tiled && report->tiling.reads_missing_axis;
    probe->setting->output_is_assumed |= report->output_is_assumed;
    bool is_typical = trial->grade >= GRADE_FLAWED && report->launched && report->finished &&
                      !probe->compares_cores;
    for (size_t i = 0; is_typical && i < report->findings.unchecked_count; i++) {
        sentences_add(&track->unchecked, "%s", report->findings.unchecked[i]);
    }
}

static void count_case(Runner *runner, const Probe *probe, const Trial *trial)
{
    Grade grade = trial->grade;
    Track *track = runner->track;
    Coverage *coverage = track->coverage;
    coverage->declined += grade == GRADE_DECLINED;
    if (grade < GRADE_BROKEN) {
        return;
    }
    uint64_t *most = probe->addresses_only ? &coverage->most_addressed : &coverage->most_elements;
    if (!trial->report || !trial->report->ran_out_of_time) {
        *most = larger(*most, probe_elements(probe));
    }
    bool counts = probe->setting->shapes_are_stated || !probe_is_empty(probe);
    coverage->cases++;
    coverage->failed += grade != GRADE_PASSED;
    track->passed += grade == GRADE_PASSED && counts;
    probe->setting->cases += counts;
    probe->setting->telling[grade] += is_telling(probe);

    double done = fmin((double)coverage->cases / (double)runner->search->cases_per_track, 1);
    search_advance(runner->search, CHECK_SEARCHING,
                   (done - track->share_done) * SEARCH_SHARE / (double)runner->search->track_count,
                   grade);
    track->share_done = done;
}

void log_trial(Runner *runner, const Probe *probe, const Trial *trial)
{
    if (trial->report) {
        note_report(runner->track, probe, trial);
    }
    const Sighting *sightings[MAX_CAUSES] = {0};
    for (size_t i = 0; i < trial->count; i++) {
        sightings[i] = log_sighting(runner, probe, trial, i);
        probe->setting->writes_half |= finding_doubts_output_shape(&trial->items[i].finding);
    }
    log_record(runner->track, probe, trial);
    if (trial->report || trial->grade != GRADE_DECLINED) { /* or else it was never run */
        tally_case(runner->track, probe, trial->grade, sightings);
    }
    count_case(runner, probe, trial);
}

void run_and_log(Runner *runner, const Probe *probe, Trial *trial)
{
    trial_run(runner, probe, trial);
    log_trial(runner, probe, trial);
}
