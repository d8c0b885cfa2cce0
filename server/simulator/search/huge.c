/* Even with no values, a whole launch of billions of elements makes tens of millions of calls. But
 * an offset is greatest in the last block. Where that block writes the end of the output at a
 * moderate size, it is run alone at the huge one, and must write the end there too. */
#include "simulator/search/huge.h"

#include "simulator/search/exploration.h"
#include "simulator/search/log.h"
#include "simulator/search/probe.h"
#include "simulator/search/setting.h"

#define MODERATE_SIZE (32 * MIB)
#define LESSER_SIZE (1 * MIB) /* in its place, for a kernel with small tiles */
#define HUGE_SIZE (5 * GIB)

enum {
    RAGGED_END = 12345, /* elements beyond a round size, so that there is a tail */
    MODERATE_CALLS = 300000,
    WHOLE_CALLS = 1000000, /* A whole launch with more calls gives way to its last block. */
    MAX_HUGE_CALLS = 10000000,
    FEW_CALLS = 100000,
    NARROWING_COST = 1500000,
    STEERED_COST = 400000,
    LONG_ROW = 1 << 14,
};

/* `low` passes and `high` fails. They are values of the first free length. */
typedef struct {
    Probe probe;
    uint64_t row; /* the elements for each step of that length */
    uint64_t low, high;
    uint64_t allowed_gap; /* bytes between the last block's writes and the end of the output */
    bool is_exact;        /* That gap was 0 at the moderate size. */
    Trial failure;
} Bracket;

/* Long rows need few calls. */
static bool start_bracket(const Track *track, Setting *setting, Bracket *bracket)
{
    *bracket = (Bracket){0};
    for (const Record *record = track->records; record < track->records + track->record_count;
         record++) {
        Probe probe = {.setting = setting, .addresses_only = true, .max_calls = MODERATE_CALLS};
        memcpy(probe.lengths, record->lengths, sizeof probe.lengths);
        if (record->setting != setting || record->grade != GRADE_PASSED) {
            continue;
        }
        uint64_t row = probe_elements(&probe) / probe.lengths[0];
        if (row <= LONG_ROW &&
            (row > bracket->row || (row == bracket->row && probe.lengths[0] > bracket->low))) {
            bracket->probe = probe;
            bracket->row = row;
            bracket->low = probe.lengths[0];
        }
    }
    return bracket->row > 0;
}

static uint64_t end_gap(const LaunchReport *report)
{
    size_t output = report->signature.parameter_count - 1;
    return excess(tensor_bytes(&report->tensors[output]), report->uses[output].write_end);
}

static void report_short_end(Trial *trial)
{
    const LaunchReport *report = trial->report;
    size_t output = report->signature.parameter_count - 1;
    const Tensor *tensor = &report->tensors[output];
    OperatorFinding finding = {.code = FAULT_INTEGER_OVERFLOW,
                               .severity = SEVERITY_WARNING,
                               .at = report->trace.written_at,
                               .block = report->tiling.block_dim - 1,
                               .occurrences = 1};
    message_format(finding.message, MESSAGE_SIZE,
                   "The last block stops %ju elements before the end of %s. At smaller sizes it "
                   "writes the end, so an offset or a length has lost its high bits.",
                   shape_elements(&tensor->shape) -
                       report->uses[output].write_end / dtype_size(tensor->dtype),
                   report->signature.parameters[output].name);
    trial->grade = GRADE_BROKEN;
    trial->count = 1;
    trial->items[0].cause = cause_of(&finding);
    trial->items[0].doubt = tensor_bytes(tensor) >= 2 * GIB ? DOUBT_HUGE : DOUBT_NONE;
    trial->items[0].finding = finding;
}

static const OperatorFinding *lost_bits(const Trial *trial)
{
    return trial->report ? operator_findings_find(&trial->report->findings, FAULT_INTEGER_OVERFLOW)
                         : NULL;
}

/* False if that length lies outside the bracket, or the launch decided nothing. */
static bool try_length(Runner *runner, Bracket *bracket, uint64_t wanted, Trial *trial)
{
    probe_set_length(&bracket->probe, 0, wanted);
    uint64_t length = bracket->probe.lengths[0];
    if (length <= bracket->low || (bracket->high > 0 && length >= bracket->high)) {
        trial->report = NULL;
        return false;
    }
    trial_run(runner, &bracket->probe, trial);
    const OperatorFinding *lost = lost_bits(trial);
    bool has_sure_error = trial->count > 0 && trial->items[0].finding.severity == SEVERITY_ERROR &&
                          trial->items[0].doubt == DOUBT_NONE;
    if (lost && !has_sure_error) {
        trial->grade = GRADE_BROKEN;
        trial->count = larger(trial->count, 1);
        trial->items[0].cause = cause_of(lost);
        trial->items[0].finding = *lost;
    } else if (trial->grade == GRADE_PASSED && bracket->probe.last_block_only &&
               end_gap(trial->report) >
                   (bracket->high > 0 && bracket->is_exact ? 0 : bracket->allowed_gap)) {
        report_short_end(trial);
    }
    if (trial->grade == GRADE_PASSED) {
        bracket->low = length;
        log_trial(runner, &bracket->probe, trial);
    } else if (trial->grade >= GRADE_BROKEN) {
        bracket->high = length;
        bracket->failure = *trial;
    }
    return trial->grade >= GRADE_BROKEN;
}

/* The powers of two come first, since the break is usually at one of them, or just past it. */
static void narrow(Runner *runner, Bracket *bracket)
{
    uint64_t limit = runner->spent + NARROWING_COST,
             size = dtype_size(runner->track->coverage->dtype);
    const uint64_t limits[] = {4 * GIB, 2 * GIB, 4 * GIB / size, 2 * GIB / size};
    Trial trial;
    for (size_t i = 0; i < COUNT_OF(limits) && runner->spent < limit; i++) {
        try_length(runner, bracket, divide_up(limits[i] + RAGGED_END, bracket->row), &trial);
    }
    for (size_t i = 0; i < COUNT_OF(limits) && runner->spent < limit; i++) {
        uint64_t length = divide_up(limits[i], bracket->row);
        try_length(runner, bracket, length, &trial);
        try_length(runner, bracket, length == bracket->high ? length - 1 : length + 1, &trial);
    }
    while (runner->spent < limit &&
           try_length(runner, bracket, (bracket->low + bracket->high) / 2, &trial)) {
    }
}

static void log_failure(Runner *runner, Bracket *bracket)
{
    Trial *failure = &bracket->failure;
    bracket->probe.lengths[0] = bracket->high;
    /* Below 2 GiB the fault is an error, and every block is run to show it. */
    if (bracket->probe.last_block_only && failure->count > 0 &&
        failure->items[0].doubt == DOUBT_NONE) {
        Probe whole = bracket->probe;
        whole.last_block_only = false;
        Trial trial;
        trial_run(runner, &whole, &trial);
        if (trial.grade == GRADE_BROKEN || trial.grade == GRADE_FLAWED) {
            bracket->probe = whole;
            *failure = trial;
        }
    }
    failure->report = NULL;
    failure->count = smaller(failure->count, 1);
    log_trial(runner, &bracket->probe, failure);
    Sighting *sighting = failure->count ? log_sighting(runner, &bracket->probe, failure, 0) : NULL;
    if (sighting) {
        sighting->cases--;
        sighting->passes_at = bracket->low * bracket->row;
    }
}

/* Gives the most elements that were tried. */
static uint64_t grow_with_values(Runner *runner, const Bracket *bracket)
{
    Probe probe = bracket->probe;
    probe.addresses_only = false;
    probe.max_calls = 0;
    Trial trial = {.grade = GRADE_PASSED};
    for (uint64_t length = bracket->low; trial.grade == GRADE_PASSED; length = probe.lengths[0]) {
        probe_set_length(&probe, 0, 4 * length + 1);
        if (probe.lengths[0] == length || predict_cost(runner, &probe) > STEERED_COST ||
            probe_elements(&probe) > smaller(MAX_VALUED_ELEMENTS, runner->track->element_limit)) {
            break;
        }
        run_and_log(runner, &probe, &trial);
    }
    return runner->track->coverage->most_elements;
}

static void explain_undecided(Runner *runner, const Bracket *bracket, const LaunchReport *report)
{
    Sentences *unchecked = &runner->track->unchecked;
    if (report->trace.is_steered) {
        const SourceLine at = report->trace.steered_at;
        uint64_t most = grow_with_values(runner, bracket);
        if (*at.file) {
            sentences_add(
                unchecked,
                "Values steer the kernel at %s:%d, so larger sizes could not be checked by their "
                "addresses alone. With values, the largest case had %ju elements.",
                at.file, at.line, most);
        } else {
            sentences_add(
                unchecked,
                "The kernel uses raw pointers, so larger sizes could not be checked by their "
                "addresses alone. With values, the largest case had %ju elements.",
                most);
        }
    } else if (report->trace.out_of_calls) {
        sentences_add(unchecked, "At %ju elements, only the kernel's first %ju calls were checked.",
                      probe_elements(&bracket->probe), report->trace.calls);
    } else {
        sentences_add(unchecked, "The operator declined a case of %ju elements.",
                      probe_elements(&bracket->probe));
    }
}

static bool has_error(const Track *track, const Setting *setting)
{
    bool found = false;
    for (size_t i = 0; i < track->record_count; i++) {
        found |= track->records[i].setting == setting && track->records[i].grade == GRADE_BROKEN;
    }
    return found;
}

/* Chooses how to run the huge size, from the whole launch at the moderate one. */
static uint64_t plan_huge_launch(Runner *runner, Bracket *bracket, uint64_t calls)
{
    uint64_t scale = HUGE_SIZE / probe_elements(&bracket->probe);
    Probe alone = bracket->probe;
    alone.last_block_only = true;
    Trial trial = {0};
    if (calls * scale > WHOLE_CALLS) {
        trial_run(runner, &alone, &trial);
    }
    if (trial.grade == GRADE_PASSED && trial.report->tiling.block_dim > 1) {
        const LaunchReport *report = trial.report;
        /* Blocks that take tiles in turn leave the last few tiles to any of them. */
        bracket->allowed_gap = 4 * report->tiling.block_dim *
                               report->uses[report->signature.parameter_count - 1].longest_copy;
        bracket->is_exact = end_gap(report) == 0;
        bracket->probe.last_block_only = end_gap(report) <= bracket->allowed_gap;
        calls = bracket->probe.last_block_only ? report->trace.calls : calls;
    }
    /* Where the launch cannot end in time, its start still shows a length that was cut to 32 bits.
     */
    bool can_end = calls * scale <= MAX_HUGE_CALLS;
    bracket->probe.max_calls = can_end ? 2 * MAX_HUGE_CALLS : FEW_CALLS;
    return can_end ? HUGE_SIZE : 4 * GIB;
}

void try_huge_sizes(Runner *runner)
{
    Track *track = runner->track;
    Setting *setting = main_setting(track);
    if (!setting || setting->layout.free_count == 0 || setting->is_stuck ||
        runner_must_stop(runner)) {
        return;
    }
    Bracket bracket;
    if (has_error(track, setting) || !start_bracket(track, setting, &bracket)) {
        sentences_add(&track->unchecked,
                      "Sizes beyond 2^31 elements were not tried, since smaller ones fail.");
        return;
    }
    Trial trial;
    bool is_decided =
        try_length(runner, &bracket, divide_up(MODERATE_SIZE + RAGGED_END, bracket.row), &trial);
    if (!is_decided && trial.report && trial.report->trace.out_of_calls) {
        bracket.low = 0;
        is_decided =
            try_length(runner, &bracket, divide_up(LESSER_SIZE + RAGGED_END, bracket.row), &trial);
    }
    if (is_decided && bracket.high == 0) {
        uint64_t size = plan_huge_launch(runner, &bracket, trial.report->trace.calls);
        is_decided =
            try_length(runner, &bracket, divide_up(size + RAGGED_END, bracket.row), &trial);
    }
    if (!is_decided && trial.report) {
        explain_undecided(runner, &bracket, trial.report);
    } else if (bracket.probe.last_block_only && bracket.high == 0) {
        sentences_add(&track->unchecked, "At %ju elements, only the last block was run.",
                      probe_elements(&bracket.probe));
    }
    if (bracket.high > 0) {
        narrow(runner, &bracket);
        log_failure(runner, &bracket);
    }
}
