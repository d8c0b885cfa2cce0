#include "simulator/engine/reference_stage.h"

#include "simulator/engine/tensors.h"

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool oracle_suits(const KeptOracle *kept, const LaunchRequest *request)
{
    bool same = kept->oracle && kept->expectation_count == request->expectation_count;
    for (size_t i = 0; same && i < request->expectation_count; i++) {
        same = same_text(kept->expectations[i].output, request->expectations[i].output) &&
               same_text(kept->expectations[i].text, request->expectations[i].text);
    }
    return same;
}

static Oracle *find_oracle(const Launch *launch, Error *error)
{
    Session *session = launch->session;
    const LaunchRequest *request = launch->request;
    for (const KeptOracle *kept = session->oracles; kept < session->oracles + KEPT_ORACLES;
         kept++) {
        if (oracle_suits(kept, request)) {
            return kept->oracle;
        }
    }
    const SimulatorOptions *options = &launch->simulator->options;
    const OracleOptions wanted = {.python = options->python,
                                  .confined = options->builder.confined,
                                  .seconds = larger(options->launch_seconds, 1),
                                  .project = request->project,
                                  .signature = &launch->report->signature,
                                  .expectations = request->expectations,
                                  .expectation_count = request->expectation_count};
    KeptOracle *kept = &session->oracles[session->oracle_count++ % KEPT_ORACLES];
    oracle_destroy(kept->oracle);
    *kept = (KeptOracle){oracle_create(&wanted, error), request->expectations,
                         request->expectation_count};
    return kept->oracle;
}

static bool has_golden_files_only(const Launch *launch)
{
    const Signature *signature = &launch->report->signature;
    bool all = true;
    for (size_t i = signature->input_count; i < signature->parameter_count; i++) {
        all &= launch->given[i].file.bytes != NULL;
    }
    return all;
}

static bool keep_overwritten_inputs(Launch *launch, Error *error)
{
    const LaunchReport *report = launch->report;
    for (size_t i = report->signature.input_count; i < report->signature.parameter_count; i++) {
        size_t owner = launch_owner(launch, i);
        if (owner != i && !copy_tensor(&report->tensors[owner], launch->request->lease,
                                       &launch->overwritten[owner], error)) {
            return false;
        }
    }
    return true;
}

static bool ask_oracle(Launch *launch, Error *error)
{
    LaunchReport *report = launch->report;
    Oracle *oracle = launch->oracle = find_oracle(launch, error);
    ReferenceKind kind = oracle ? oracle_kind(oracle, report->a_case.variant) : REFERENCE_NONE;
    if (kind == REFERENCE_NONE) {
        return oracle != NULL;
    }
    OracleResult result = oracle_ask(oracle, &report->a_case, report->tensors,
                                     launch->request->time_limit, launch->expected, error);
    if (result == ORACLE_DECLINED) {
        report->reference_refusal = *error;
        report_unchecked(&report->findings, "The reference has no answer for this case. %s",
                         error->message);
    }
    launch->reference = result == ORACLE_ANSWERED ? kind : REFERENCE_NONE;
    return result != ORACLE_FAILED;
}

StageResult ask_reference(Launch *launch, Error *error)
{
    if (launch->request->addresses_only) {
        return STAGE_DONE;
    }
    bool is_known = launch->reference != REFERENCE_NONE || has_golden_files_only(launch);
    return (is_known || ask_oracle(launch, error)) && keep_overwritten_inputs(launch, error)
               ? STAGE_DONE
               : STAGE_ERROR;
}

static void locate(const void *context, size_t output, uint64_t element, SourceLine *at,
                   SourceLine *other)
{
    const Launch *launch = context;
    const Origins *origins = &launch->answer->kernel.origins;
    uint64_t byte = element * dtype_size(launch_dtype(launch, output));
    for (const Origin *each = origins->items; each < origins->items + origins->count; each++) {
        if (each->region == launch->regions[output] && byte >= each->begin && byte < each->end) {
            *at = origins->lines[each->computed];
            *other = each->written != each->computed ? origins->lines[each->written] : *other;
            return;
        }
    }
}

static bool load_golden_file(Launch *launch, size_t index, Error *error)
{
    const Parameter *parameter = &launch->report->signature.parameters[index];
    const TensorFile *file = &launch->given[index].file;
    const Tensor *got = &launch->report->tensors[index];
    Shape shape = got->shape;
    if (parameter->length_from_kernel && tensor_file_size(file) < tensor_bytes(got)) {
        shape = (Shape){1, {tensor_file_size(file) / dtype_size(got->dtype)}};
    }
    tensor_free(&launch->expected[index]);
    return load_given_file(file, parameter->name, got->dtype, &shape, &launch->expected[index],
                           error);
}

/* The user may have given an output a shape that the reference does not have. */
static bool sizes_agree(LaunchReport *report, size_t index, const Tensor *expected)
{
    const Parameter *parameter = &report->signature.parameters[index];
    const Tensor *got = &report->tensors[index];
    if (got->dtype == expected->dtype && tensor_bytes(got) == tensor_bytes(expected)) {
        return true;
    }
    if (parameter->length_from_kernel && got->dtype == expected->dtype &&
        tensor_bytes(got) > tensor_bytes(expected)) {
        report_unchecked(&report->findings, "The length that the kernel gives %s was not checked.",
                         parameter->name);
        return true;
    }
    char shape[SHAPE_TEXT_SIZE], right_shape[SHAPE_TEXT_SIZE];
    error_set(&report->reference_refusal, ERROR_INVALID, NULL,
              "%s is %s %s, but the reference gives %s %s.", parameter->name,
              dtype_name(got->dtype), shape_format(&got->shape, shape), dtype_name(expected->dtype),
              shape_format(&expected->shape, right_shape));
    report_unchecked(&report->findings, "The reference has no answer for this case. %s",
                     report->reference_refusal.message);
    return false;
}

static void compare(Launch *launch, size_t index, ReferenceKind kind)
{
    LaunchReport *report = launch->report;
    const LaunchRequest *request = launch->request;
    Tensor inputs[MAX_PARAMETERS] = {0};
    ValueRange ranges[MAX_PARAMETERS] = {0};
    for (size_t i = 0; i < report->signature.input_count; i++) {
        inputs[i] = launch->overwritten[i].data ? launch->overwritten[i] : report->tensors[i];
        ranges[i] = launch_range(launch, i) ? *launch_range(launch, i) : ranges[i];
    }
    bool measures = request->values == VALUES_EVERY && report->signature.input_count == 1 &&
                    !report->worst_error.found && dtype_is_float(report->tensors[index].dtype);
    const Comparison comparison = {.kind = kind,
                                   .signature = &report->signature,
                                   .a_case = &report->a_case,
                                   .output = index,
                                   .inputs = inputs,
                                   .got = &report->tensors[index],
                                   .expected = &launch->expected[index],
                                   .tolerances = request->tolerances,
                                   .ranges = ranges,
                                   .worst = measures ? &report->worst_error : NULL,
                                   .wrong = request->wrong ? &request->wrong[index] : NULL,
                                   .oracle = kind == REFERENCE_FILE ? NULL : launch->oracle,
                                   .other_cores = request->other_cores,
                                   .locate = locate,
                                   .context = launch};
    compare_output(&comparison, &report->findings);
    report->reference = kind;
}

StageResult compare_with_reference(Launch *launch, Error *error)
{
    LaunchReport *report = launch->report;
    char unchecked[MESSAGE_SIZE / 2] = "";
    for (size_t i = report->signature.input_count; i < report->signature.parameter_count; i++) {
        bool has_file = launch->given[i].file.bytes && report->tensors[i].data;
        if (has_file && !load_golden_file(launch, i, error)) {
            return STAGE_ERROR;
        }
        if (!launch->expected[i].data || !report->tensors[i].data) {
            list_add(unchecked, sizeof unchecked, report->signature.parameters[i].name);
        } else if (sizes_agree(report, i, &launch->expected[i])) {
            compare(launch, i, has_file ? REFERENCE_FILE : launch->reference);
        }
    }
    if (*unchecked && report->reference != REFERENCE_NONE) {
        report_unchecked(&report->findings,
                         "The values of %s were not checked, because there is no reference.",
                         unchecked);
    }
    return STAGE_DONE;
}
