#include "app/service/replacement.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/chip/soc.h"
#include "simulator/host/definition.h"
#include "simulator/values/known_operator.h"

/* What is learnt about the original. It is too large for a stack. */
typedef struct {
    Signature signature;
    OperatorFindings findings;
    Operator op;
    Interface interface;
    char unknown_socs[MESSAGE_SIZE / 2];
    ExportRequest wanted;
} Original;

static bool describe(const ReplacementRequest *request, Original *original, Error *error)
{
    if (request->project->style == PROJECT_LONE_KERNEL) {
        return FAIL(
            error, ERROR_UNSUPPORTED, NULL,
            "This kernel has no host code, so it declares no types or chips to copy. Export "
            "a new operator by its {op} instead.");
    }
    const OperatorFindings *findings = &original->findings;
    const BuildRequest build = {request->project, request->time_limit, &original->findings};
    BuildResult result =
        simulator_describe(request->simulator, &build, &original->signature, error);
    if (result == BUILD_REFUSED) {
        error_set(error, ERROR_UNSUPPORTED, NULL,
                  "The operator's host code could not be built and loaded, so its signature is "
                  "unknown. `tilescope check` shows where. %s",
                  findings->count > 0 ? findings->items[0].message : "");
    }
    return result == BUILD_DONE;
}

static void suggest_template(Error *error)
{
    char known[MESSAGE_SIZE / 2] = "";
    for (Operator op = 0; op < OP_COUNT; op++) {
        list_add(known, sizeof known, operator_name(op));
    }
    error_add(error,
              "These can be replaced: %s. For another element-wise operator, export the general "
              "template with {operands}.",
              known);
}

static bool recognise(const ReplacementChoices *choices, Original *original, Error *error)
{
    const Signature *signature = &original->signature;
    bool is_known = known_operator_by_name(signature, &original->op);
    if (signature->input_count != INPUT_COUNT || signature->parameter_count != INPUT_COUNT + 1 ||
        signature->attribute_count > 0 || signature->outputs_are_implied) {
        error_set(error, ERROR_UNSUPPORTED, NULL,
                  "%s cannot be replaced. A replacement has two inputs, one output and no "
                  "attribute.",
                  signature->name);
        suggest_template(error);
        return false;
    }
    if (!is_known && !choices->has_op) {
        error_set(error, ERROR_UNSUPPORTED, "op",
                  "The name %s does not say what the operator computes. Say so with {op}.",
                  signature->name);
        suggest_template(error);
        return false;
    }
    if (is_known && choices->has_op && choices->export.kernel.op != original->op) {
        return FAIL(error, ERROR_INVALID, "op",
                    "The name %s means %s, but {op} is %s. Leave out {op}, or rename the operator.",
                    signature->name, operator_name(original->op),
                    operator_name(choices->export.kernel.op));
    }
    original->op = is_known ? original->op : choices->export.kernel.op;
    return true;
}

static void advise_fewer_types(Error *error)
{
    error_add(error, "A replacement has every type that the operator declares, so remove that type "
                     "from its definition, and try again.");
}

static bool check_variant(const Original *original, size_t variant, Error *error)
{
    const Signature *signature = &original->signature;
    char types[MESSAGE_SIZE / 4] = "";
    for (size_t i = 0; i < signature->parameter_count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        const char *type = cann_type_name(parameter->cann_dtypes[variant]);
        if (parameter->dtypes[variant] == DTYPE_NOT_MODELLED) {
            error_set(error, ERROR_UNSUPPORTED, NULL,
                      "%s may have the type %s, which Tilescope does not model.", parameter->name,
                      type);
            advise_fewer_types(error);
            return false;
        }
        list_add(types, sizeof types, type);
    }
    return (known_operator_fits(original->op, signature, variant) &&
            cann_format_name(signature->parameters[0].cann_formats[variant])) ||
           FAIL(error, ERROR_UNSUPPORTED, NULL,
                "%s with the types (%s) is not the %s that Tilescope knows. Its inputs must have "
                "one type, and its output the type that follows from it. All three must be "
                "required tensors of one format.",
                signature->name, types, operator_name(original->op));
}

static bool copy_tensors(Original *original, Error *error)
{
    const Signature *signature = &original->signature;
    Interface *interface = &original->interface;
    if (signature->variant_count > MAX_EXPORT_VARIANTS) {
        return FAIL(error, ERROR_UNSUPPORTED, NULL,
                    "%s has %zu combinations of types and formats. An export has at most %d.",
                    signature->name, signature->variant_count, MAX_EXPORT_VARIANTS);
    }
    interface->input_count = signature->input_count;
    interface->tensor_count = signature->parameter_count;
    interface->variant_count = signature->variant_count;
    for (size_t variant = 0; variant < signature->variant_count; variant++) {
        if (!check_variant(original, variant, error)) {
            return false;
        }
        snprintf(interface->formats[variant], FORMAT_NAME_SIZE, "%s",
                 cann_format_name(signature->parameters[0].cann_formats[variant]));
    }
    for (size_t i = 0; i < signature->parameter_count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        DeclaredTensor *tensor = &interface->tensors[i];
        if (snprintf(tensor->name, sizeof tensor->name, "%s", parameter->name) >=
            BUFFER_NAME_SIZE) {
            return FAIL(error, ERROR_UNSUPPORTED, NULL,
                        "The name %s is too long. An exported tensor's name has at most %d "
                        "characters.",
                        parameter->name, BUFFER_NAME_SIZE - 1);
        }
        memcpy(tensor->dtypes, parameter->dtypes, sizeof tensor->dtypes);
    }
    return true;
}

static const Chip *find_built_as(const Chip *chips, size_t count, const char *soc)
{
    for (size_t i = 0; i < count; i++) {
        if (soc_is_built_as(&chips[i], soc)) {
            return &chips[i];
        }
    }
    return NULL;
}

/* The chip that the user named stands for its family. */
static bool copy_chips(const ReplacementRequest *request, Original *original, Error *error)
{
    const ReplacementChoices *choices = &request->choices;
    Interface *interface = &original->interface;
    size_t count = 0;
    Chip *chips = catalogue_list_uploads_last(request->chips, &count, error);
    if (!chips) {
        return false;
    }
    for (size_t i = 0; i < original->signature.soc_count; i++) {
        const char *soc = original->signature.socs[i];
        const Chip *chip = find_built_as(&choices->chip, choices->has_chip, soc);
        chip = chip ? chip : find_built_as(chips, count, soc);
        if (!chip || interface->chip_count == MAX_EXPORT_CHIPS) {
            list_add(original->unknown_socs, sizeof original->unknown_socs, soc);
        } else if (!find_built_as(interface->chips, interface->chip_count, soc)) {
            interface->chips[interface->chip_count++] = *chip;
        }
    }
    free(chips);
    return true;
}

static bool check_chips(const ReplacementChoices *choices, Original *original, Error *error)
{
    Interface *interface = &original->interface;
    if (interface->chip_count == 0) {
        interface->chips[interface->chip_count++] = choices->chip;
        return (choices->has_chip && choices->chip.family->name) ||
               FAIL(error, ERROR_UNSUPPORTED, "chip",
                    "The operator declares no chip that Tilescope knows. Name one with {chip}.");
    }
    char declared[MESSAGE_SIZE / 2] = "";
    bool is_declared = !choices->has_chip;
    for (size_t i = 0; i < interface->chip_count; i++) {
        const char *soc = soc_build_name(&interface->chips[i]);
        is_declared = is_declared || soc_is_built_as(&choices->chip, soc);
        list_add(declared, sizeof declared, soc);
    }
    return is_declared || FAIL(error, ERROR_INVALID, "chip",
                               "The operator does not declare %s. Name a {chip} of: %s.",
                               choices->chip.name, declared);
}

const Chip *replacement_timed_chip(const ReplacementChoices *choices, const Interface *interface)
{
    const Chip *usual = find_built_as(interface->chips, interface->chip_count, USUAL_SOC);
    return choices->has_chip ? &choices->chip : usual ? usual : &interface->chips[0];
}

/* An Equal may give one answer for the whole tensors, and a comparison may pack its bits. Only the
 * output's shape tells. A user who names the operator has said that this shape is a fault. */
static bool check_element_wise(const ReplacementRequest *request, const Original *original,
                               Error *error)
{
    const LaunchRequest launch = {
        .project = request->project,
        .chip = replacement_timed_chip(&request->choices, &original->interface),
        .tiling_only = true,
        .time_limit = request->time_limit,
        .lease = request->lease};
    LaunchReport *report = simulator_launch(request->simulator, &launch, error);
    if (!report) {
        return false;
    }
    const CaseTensor *input = &report->a_case.tensors[0], *output = &input[INPUT_COUNT];
    bool is_reduced =
        output->present && shape_elements(&output->shape) < shape_elements(&input->shape);
    launch_report_free(report);
    return !is_reduced ||
           FAIL(error, ERROR_UNSUPPORTED, "op",
                "The output of %s has fewer elements than its inputs, so it may not be "
                "element-wise. If it should be, say so with {op}.",
                original->signature.name);
}

static void warn_of_unknown_socs(const Original *original, Export *export)
{
    if (*original->unknown_socs && export->warning_count < MAX_EXPORT_WARNINGS) {
        ExportWarning *warning = &export->warnings[export->warning_count++];
        warning->code = "chip_left_out";
        message_format(warning->message, sizeof warning->message,
                       "The replacement leaves out chips that Tilescope has no file for: %s.",
                       original->unknown_socs);
    }
}

static Export *export_like(const ReplacementRequest *request, Original *original, Error *error)
{
    ExportRequest *wanted = &original->wanted;
    *wanted = request->choices.export;
    wanted->like = &original->interface;
    wanted->kernel.op = original->op;
    wanted->dtype_count = 0;
    wanted->every_dtype = false;
    Export *export = export_make(wanted, request->recipes, request->model, error);
    if (export) {
        warn_of_unknown_socs(original, export);
    } else if (error->kind == ERROR_UNSUPPORTED && strcmp(error->field, "dtype") == 0) {
        advise_fewer_types(error);
    }
    return export;
}

Export *replacement_make(const ReplacementRequest *request, Error *error)
{
    const ReplacementChoices *choices = &request->choices;
    if (!lease_take(request->lease, sizeof(Original) + sizeof(Export), error)) {
        return NULL;
    }
    Original *original = calloc(1, sizeof *original);
    bool copied =
        (original || FAIL_NO_MEMORY(error)) && describe(request, original, error) &&
        recognise(choices, original, error) &&
        operator_name_make(original->signature.name, NULL, &original->interface.name, error) &&
        copy_tensors(original, error) && copy_chips(request, original, error) &&
        check_chips(choices, original, error) &&
        (choices->has_op || check_element_wise(request, original, error));
    Export *export = copied ? export_like(request, original, error) : NULL;
    free(original);
    return export;
}
