#include "simulator/search/summary.h"

#include <stdio.h>

#include "simulator/search/blame.h"
#include "simulator/search/causes.h"
#include "simulator/search/exploration.h"
#include "simulator/search/judgement.h"
#include "simulator/search/probe.h"
#include "simulator/search/setting.h"
#include "simulator/search/survey.h"

enum {
    LIST_SIZE = MESSAGE_SIZE / 2
};

/* Adds the item unless the list has it. */
static void list_once(char list[LIST_SIZE], const char *item)
{
    size_t length = strlen(item);
    for (const char *at = list; (at = strstr(at, item)); at++) {
        if ((at == list || at[-1] == ' ') && (at[length] == ',' || at[length] == '\0')) {
            return;
        }
    }
    list_add(list, LIST_SIZE, item);
}

void summarise_chips(CheckReport *report)
{
    char chips[MESSAGE_SIZE] = "";
    for (const Chip *chip = report->chips; chip < report->chips + report->chip_count; chip++) {
        char item[2 * CHIP_NAME_SIZE];
        message_format(item, sizeof item, "%s (cores: %ju)", chip->name, chip_core_num(chip));
        list_add(chips, sizeof chips, item);
    }
    sentences_add(&report->covered, "Chips: %s.", chips);
}

static void summarise_types(const Search *search)
{
    CheckReport *report = search->report;
    char run[LIST_SIZE] = "";
    for (const Track *track = search->tracks; track < search->tracks + search->track_count;
         track++) {
        const Coverage *coverage = track->coverage;
        report->cases += coverage->cases;
        report->failed_cases += coverage->failed;
        if (track->has_launched) {
            list_once(run, dtype_name(coverage->dtype));
        }
    }
    if (*run) {
        sentences_add(&report->covered, "%s builds and runs in these types: %s.", report->name,
                      run);
        summarise_chips(report);
    }
}

/* Tracks that have the same reason share a sentence. */
static void summarise_declined(const Search *search)
{
    const Track *end = search->tracks + search->track_count;
    for (const Track *first = search->tracks; first < end; first++) {
        char dtypes[LIST_SIZE] = "", chips[LIST_SIZE] = "";
        for (const Track *track = search->tracks; track < end; track++) {
            if (track->coverage->cases == 0 && track->is_finished && !track->is_abandoned &&
                track->coverage->dtype != DTYPE_NOT_MODELLED &&
                strcmp(track->refusal, first->refusal) == 0) {
                list_once(dtypes, dtype_name(track->coverage->dtype));
                list_once(chips, track->chip->name);
            }
        }
        if (*dtypes) {
            sentences_add(&search->report->unchecked, "No case ran for %s on %s. %s", dtypes, chips,
                          first->refusal);
        }
    }
}

/* Gives whether a shape that the user stated was left out because the reference had no answer. */
static bool summarise_stated_shapes(const Search *search)
{
    bool lacks_reference = false;
    for (const Track *track = search->tracks; track < search->tracks + search->track_count;
         track++) {
        for (size_t i = 0; track->coverage->cases > 0 && i < track->setting_count; i++) {
            Setting *setting = track->settings[i];
            if (setting->shapes_are_stated && setting->cases == 0 && !setting->guessed) {
                ProbeRequest made;
                const Probe probe = round_probe(setting);
                probe_request(search, track, &probe, &made);
                sentences_add(&search->report->unchecked,
                              "Not every case that you stated could be run, such as the one with "
                              "shape %s. %s",
                              shape_format(&made.shapes[0], (char[SHAPE_TEXT_SIZE]){0}),
                              track->refusal);
                lacks_reference |= track->reference_declines;
            }
        }
    }
    return lacks_reference;
}

/* What the settings that work have in common. */
typedef struct {
    unsigned ranks; /* a bit for each */
    bool broadcasts;
    char controls[LIST_SIZE], smaller_inputs[LIST_SIZE];
} Reached;

static void add_setting(const Signature *signature, const Setting *setting, Reached *reached)
{
    int rank = layout_rank(&setting->layout);
    reached->ranks |= 1U << rank;
    reached->broadcasts |= setting->broadcasts;
    for (size_t control = 0; control < CONTROL_COUNT; control++) {
        if (setting->texts[control]) {
            char item[2 * API_NAME_SIZE];
            snprintf(item, sizeof item, "%s=%s", control_name(signature, control),
                     setting->texts[control]);
            list_once(reached->controls, item);
        }
    }
    for (size_t i = 0;
         !setting->broadcasts && !setting->shapes_are_stated && i < signature->input_count; i++) {
        const ShapePattern *pattern = &setting->layout.tensors[i];
        if (pattern->is_set && rank > 0 &&
            (pattern->rank < rank || pattern->axes[0].free == FIXED_LENGTH)) {
            list_once(reached->smaller_inputs, signature->parameters[i].name);
        }
    }
}

static void summarise_settings(const Search *search)
{
    CheckReport *report = search->report;
    Reached reached = {0};
    for (const Track *track = search->tracks; track < search->tracks + search->track_count;
         track++) {
        for (size_t i = 0; i < track->setting_count; i++) {
            const Setting *setting = track->settings[i];
            if (setting->cases > 0 && setting_counts(setting)) {
                add_setting(&search->signature, setting, &reached);
            }
        }
    }
    char ranks[LIST_SIZE] = "";
    for (char rank[] = "0"; *rank <= '0' + MAX_RANK; ++*rank) {
        if (reached.ranks >> (*rank - '0') & 1) {
            list_add(ranks, sizeof ranks, rank);
        }
    }
    if (*ranks) {
        sentences_add(&report->covered, "Ranks that the host code accepts: %s.", ranks);
    }
    if (*reached.controls) {
        sentences_add(&report->covered, "Attributes, besides their defaults: %s.",
                      reached.controls);
    }
    if (*reached.smaller_inputs) {
        sentences_add(&report->unchecked,
                      "These inputs seem to be smaller than the others, and were given only one "
                      "element or one axis: %s.",
                      reached.smaller_inputs);
    } else if (!reached.broadcasts && search->signature.input_count > 1 &&
               search->request->shape_count == 0 && !search->claims->only_these && *ranks) {
        sentences_add(
            &report->unchecked,
            "The inputs had equal shapes, since the operator does not claim to broadcast.");
    }
    if (reached.broadcasts) {
        sentences_add(&report->covered, "Inputs that broadcast, as the operator claims.");
    }
    if (search->request->shape_count > 0 || search->claims->only_these) {
        sentences_add(&report->unchecked, "Only the shapes that you gave were tried.");
    }
}

static void summarise_sizes(const Search *search)
{
    uint64_t most = 0;
    const Track *addressed = search->tracks;
    for (const Track *track = search->tracks; track < search->tracks + search->track_count;
         track++) {
        most = larger(most, track->coverage->most_elements);
        addressed = track->coverage->most_addressed > addressed->coverage->most_addressed
                        ? track
                        : addressed;
    }
    if (most > 0) {
        sentences_add(&search->report->covered,
                      "Sizes up to %ju elements, with values. Not every size was tried.", most);
    }
    if (addressed->coverage->most_addressed > most) {
        sentences_add(&search->report->covered,
                      "%ju elements by their addresses alone, in %s on %s.",
                      addressed->coverage->most_addressed, dtype_name(addressed->coverage->dtype),
                      addressed->chip->name);
    }
}

static void take_worst_error(CheckReport *report, const WorstError *worst)
{
    size_t index = 0;
    while (index < report->worst_error_count &&
           report->worst_errors[index].input_dtype != worst->input_dtype) {
        index++;
    }
    if (index == report->worst_error_count || worst->ulps > report->worst_errors[index].ulps) {
        report->worst_errors[index] = *worst;
        report->worst_error_count = larger(report->worst_error_count, index + 1);
    }
}

static void summarise_reference(const Search *search, const Setting *setting)
{
    Sentences *covered = &search->report->covered;
    bool is_foreign = claim_is_foreign(search, setting->claim);
    if (setting->reference > search->report->reference) {
        search->report->reference = setting->reference;
    }
    if (is_foreign && setting->cases > 0) {
        sentences_add(covered, "%s",
                      setting->reference == REFERENCE_NUMPY
                          ? translate("The cases in msOpST's files, with their reference.")
                          : translate("The cases in msOpST's files."));
    } else if (setting->reference == REFERENCE_NUMPY) {
        sentences_add(covered, "Values, against your NumPy reference.");
    } else if (reference_is_known(setting->reference)) {
        sentences_add(covered,
                      "Values, against the exact answer for this operator, with edge values too.");
    }
}

static void summarise_values(const Search *search)
{
    CheckReport *report = search->report;
    char without[LIST_SIZE] = "";
    bool compared_cores = false;
    for (const Track *track = search->tracks; track < search->tracks + search->track_count;
         track++) {
        for (size_t i = 0; i < track->setting_count; i++) {
            const Setting *setting = track->settings[i];
            if (setting->reference == REFERENCE_NONE && setting == main_setting(track) &&
                setting->cases > 0) {
                list_once(without, dtype_name(track->coverage->dtype));
            } else {
                summarise_reference(search, setting);
            }
        }
        compared_cores |= track->has_compared_cores;
        if (track->worst_error.found) {
            take_worst_error(report, &track->worst_error);
        }
    }
    if (compared_cores) {
        sentences_add(&report->covered, "Whether the result stays the same on one core.");
    }
    if (*without) {
        sentences_add(
            &report->unchecked,
            "The values of the outputs were not checked in %s. {--expect} gives a reference.",
            without);
    }
}

Outcome outcome_of_findings(const CheckReport *report, bool is_complete)
{
    for (size_t i = 0; i < report->finding_count; i++) {
        const OperatorFinding *finding = &report->findings[i].finding;
        if (finding->severity == SEVERITY_ERROR) {
            return OUTCOME_FAIL;
        }
        is_complete &= finding->code != FAULT_NOT_MODELLED && !report->findings[i].is_unrepeated &&
                       !(finding_doubts_output_shape(finding) && !*report->findings[i].condition);
    }
    return is_complete ? OUTCOME_PASS : OUTCOME_UNKNOWN;
}

void summarise(Search *search)
{
    CheckReport *report = search->report;
    summarise_types(search);
    summarise_settings(search);
    summarise_sizes(search);
    summarise_values(search);
    summarise_declined(search);
    bool is_finished = true, has_unknown_output = false, is_cut_short = false,
         reference_declines = summarise_stated_shapes(search);
    for (const Track *track = search->tracks; track < search->tracks + search->track_count;
         track++) {
        is_finished &= track->is_finished;
        is_cut_short |=
            track->is_abandoned || (main_setting(track) && main_setting(track)->is_stuck);
        reference_declines |= track->reference_declines && track->coverage->cases == 0;
        for (size_t i = 0; i < track->unchecked.count; i++) {
            sentences_add(&report->unchecked, "%s", track->unchecked.items[i]);
        }
        for (size_t i = 0; i < track->setting_count; i++) {
            has_unknown_output |=
                track->settings[i]->output_is_unknown && track->settings[i]->weight > 0;
        }
    }
    for (size_t i = 0; i < search->claims->remark_count; i++) {
        sentences_add(&report->unchecked, "%s", search->claims->remarks[i]);
    }
    if (is_cut_short && report->cases > 0) {
        sentences_add(
            &report->unchecked,
            "The search ended early in some types, because cases failed or were too slow.");
    }
    if (!is_finished) {
        sentences_add(&report->unchecked,
                      "The check ran out of time before it had tried every type on every chip.");
    }
    if (is_finished && search_is_over(search)) {
        sentences_add(&report->unchecked,
                      "The check ran out of time while it looked for the smallest cases.");
    }
    bool has_valid_call = !search_found_no_valid_call(search);
    report->outcome = outcome_of_findings(report, is_finished && !is_cut_short && has_valid_call &&
                                                      !reference_declines && !has_unknown_output);
    if (report->outcome == OUTCOME_UNKNOWN && !has_valid_call && is_finished &&
        !reference_declines && (report->cases > 0 || report->finding_count == 0)) {
        sentences_add(&report->unchecked,
                      "Tilescope found no shapes and attributes that the operator works with. Give "
                      "them with {--shape} and {--attr}, or in tilescope.json.");
    }
}
