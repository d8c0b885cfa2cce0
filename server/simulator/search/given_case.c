#include "simulator/search/given_case.h"

#include <stdlib.h>

#include "simulator/engine/launch_body.h"
#include "simulator/search/causes.h"
#include "simulator/search/command.h"
#include "simulator/search/summary.h"

enum {
    MAX_GIVEN = 4 * MAX_PARAMETERS
};

/* A request, and all that it points to. */
typedef struct {
    LaunchRequest request;
    TensorRequest tensors[4 * MAX_GIVEN];
    Text files[MAX_GIVEN]; /* copies, since a launch uses its files up */
    Tolerances tolerances;
} GivenCase;

static bool describe_case(const CheckRequest *check, GivenCase *given, Error *error)
{
    LaunchRequest *request = &given->request;
    *request = (LaunchRequest){.project = check->project,
                               .seed = check->seed,
                               .tensors = given->tensors,
                               .attributes = check->attributes,
                               .attribute_count = check->attribute_count,
                               .block_dim = check->block_dim,
                               .expectations = check->expectations,
                               .expectation_count = check->expectation_count,
                               .tolerances = &given->tolerances,
                               .time_limit = check->time_limit,
                               .lease = check->lease};
    tolerances_set_floats(&given->tolerances, check->tolerance);
    for (const GivenShape *shape = check->shapes; shape < check->shapes + check->shape_count;
         shape++) {
        if (shape->name) {
            given->tensors[request->tensor_count++] =
                (TensorRequest){.name = shape->name, .shape = &shape->shape};
        } else if (request->shape) {
            return FAIL(error, ERROR_INVALID, "shapes",
                        "Files and lone kernels suit only one shape. Give {--shape} once.");
        } else {
            request->shape = &shape->shape;
        }
    }
    for (const GivenRange *range = check->ranges; range < check->ranges + check->range_count;
         range++) {
        request->range = range->name ? request->range : &range->range;
        given->tensors[request->tensor_count] =
            (TensorRequest){.name = range->name, .range = &range->range};
        request->tensor_count += range->name != NULL;
    }
    /* This tells which of a lone kernel's pointers are outputs. */
    for (size_t i = 0; i < smaller(check->expectation_count, MAX_GIVEN); i++) {
        given->tensors[request->tensor_count] =
            (TensorRequest){.name = check->expectations[i].output, .is_output = true};
        request->tensor_count += check->expectations[i].output != NULL;
    }
    for (size_t i = 0; i < check->file_count; i++) {
        const GivenFile *file = &check->files[i];
        given->tensors[request->tensor_count++] =
            (TensorRequest){.name = file->name,
                            .filename = file->path,
                            .file = file->is_golden ? NULL : &given->files[i],
                            .golden_file = file->is_golden ? &given->files[i] : NULL};
    }
    return true;
}

static LaunchReport *launch(const Search *search, GivenCase *given, Error *error)
{
    const CheckRequest *check = search->request;
    bool copied = true;
    for (size_t i = 0; i < check->file_count; i++) {
        text_reserve(&given->files[i], check->files[i].bytes->length);
        text_append(&given->files[i], text_string(check->files[i].bytes),
                    check->files[i].bytes->length);
        copied &= !given->files[i].failed;
    }
    uint64_t leased = check->lease ? check->lease->bytes : 0;
    LaunchReport *report = copied || FAIL_NO_MEMORY(error)
                               ? simulator_launch(search->simulator, &given->request, error)
                               : NULL;
    lease_set(check->lease, leased);
    for (size_t i = 0; i < check->file_count; i++) {
        text_free(&given->files[i]);
    }
    return report;
}

static CheckFinding *find_cause(CheckReport *report, const OperatorFinding *finding)
{
    for (size_t i = 0; i < report->finding_count; i++) {
        if (cause_of(&report->findings[i].finding) == cause_of(finding) &&
            report->findings[i].finding.severity <= finding->severity) {
            return &report->findings[i];
        }
    }
    return NULL;
}

/* Each finding owns its example, so the case is run again for each new one. */
static bool take_findings(Search *search, size_t chip, GivenCase *given,
                          const LaunchReport *launched, Error *error)
{
    const OperatorFinding *causes[MAX_CAUSES];
    for (size_t i = 0, count = list_causes(&launched->findings, causes); i < count; i++) {
        CheckFinding *found = find_cause(search->report, causes[i]);
        if (!found && (found = check_report_add(search->report, causes[i]))) {
            if (!(found->example = launch(search, given, error))) {
                return false;
            }
            launch_report_drop_values(found->example);
            add_run_command(&found->repeat, search, chip, &given->request, launched);
            add_launch_body(&found->launch, &given->request);
        }
        if (found && launched->described && launched->signature.parameter_count > 0) {
            found->cases++;
            found->chips |= UINT64_C(1) << chip;
            found->dtypes |=
                DTYPE_BIT(launched->signature.parameters[0].dtypes[launched->a_case.variant]);
        }
    }
    return true;
}

static bool check_on_chip(Search *search, size_t chip, GivenCase *given, bool *is_complete,
                          Error *error)
{
    CheckReport *report = search->report;
    given->request.chip = &report->chips[chip];
    LaunchReport *launched = launch(search, given, error);
    if (!launched) {
        return false;
    }
    bool failed = launched->outcome == OUTCOME_FAIL;
    *is_complete &= launched->outcome != OUTCOME_UNKNOWN;
    report->cases += launched->launched;
    report->failed_cases += launched->launched && failed;
    report->reference = launched->reference ? launched->reference : report->reference;
    memcpy(report->name, launched->signature.name, sizeof report->name);
    for (size_t i = 0; i < launched->findings.unchecked_count; i++) {
        sentences_add(&report->unchecked, "%s", launched->findings.unchecked[i]);
    }
    search_advance(search, CHECK_SEARCHING, 1.0 / (double)report->chip_count,
                   failed ? GRADE_BROKEN : GRADE_PASSED);
    bool taken = take_findings(search, chip, given, launched, error);
    launch_report_free(launched);
    return taken;
}

bool check_given_case(Search *search, Error *error)
{
    const CheckRequest *check = search->request;
    CheckReport *report = search->report;
    if (larger(check->file_count, larger(check->shape_count, check->range_count)) > MAX_GIVEN) {
        return FAIL(error, ERROR_TOO_LARGE, NULL,
                    "A case takes at most %d shapes, ranges and files.", MAX_GIVEN);
    }
    GivenCase *given = calloc(1, sizeof *given);
    bool done = (given || FAIL_NO_MEMORY(error)) && describe_case(check, given, error),
         is_complete = true;
    size_t dtype_count = larger(check->dtype_count, 1);
    for (size_t i = 0; done && i < report->chip_count * dtype_count; i++) {
        given->request.dtype = check->dtype_count > 0 ? &check->dtypes[i % dtype_count] : NULL;
        done = check_on_chip(search, i / dtype_count, given, &is_complete, error);
    }
    free(given);
    summarise_chips(report);
    if (check->file_count > 0) {
        sentences_add(
            &report->unchecked,
            "Only the case in your files was tried. Check without them to search for other sizes.");
    } else {
        sentences_add(&report->unchecked, "A kernel with no tiling function has arguments that "
                                          "suit one size, so no other size was tried.");
    }
    report->outcome = outcome_of_findings(report, is_complete);
    return done;
}
