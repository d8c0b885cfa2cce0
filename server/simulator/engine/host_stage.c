#include "simulator/engine/host_stage.h"

#include <stdlib.h>

#include "simulator/engine/case_choice.h"
#include "simulator/engine/user_code.h"

BuildResult describe_host(Simulator *simulator, const BuildRequest *request, BuiltLibrary *library,
                          Signature *signature, Text *log, Error *error)
{
    BuildResult result = build_host(simulator->builder, request, library, error);
    if (result != BUILD_DONE) {
        return result;
    }
    ChildRequest *question = user_code_request(simulator, STEP_DESCRIBE, library, error);
    ChildAnswer *answer =
        question ? user_code_run(simulator, request, question, NULL, log, error) : NULL;
    result = !answer ? BUILD_ERROR : answer->ending == ENDING_DONE ? BUILD_DONE : BUILD_REFUSED;
    if (result == BUILD_DONE) {
        *signature = answer->signature;
    }
    free(answer);
    free(question);
    return result;
}

/* A caller of aclnn gives each output's shape, so an operator may work although it infers no
 * shapes, or wrong ones. A golden .npy file then stands for that caller. */
static bool take_golden_shape(Launch *launch, size_t index, const CaseTensor *inferred)
{
    LaunchReport *report = launch->report;
    const Parameter *parameter = &report->signature.parameters[index];
    const TensorFile *golden = &launch->given[index].file;
    if (!golden->is_npy || report->a_case.tensors[index].present || parameter->length_from_kernel ||
        (inferred->present &&
         shape_elements(&inferred->shape) == shape_elements(&golden->header.shape))) {
        return false;
    }
    report->a_case.tensors[index] = (CaseTensor){true, golden->header.shape};
    OperatorFinding *finding =
        inferred->present
            ? report_finding(&report->findings, FAULT_WRONG_RESULT, SEVERITY_WARNING, NULL, 0)
            : NULL;
    if (finding) {
        char given[SHAPE_TEXT_SIZE], expected[SHAPE_TEXT_SIZE];
        message_format(finding->message, MESSAGE_SIZE,
                       "Shape inference gives %s the shape %s, but its golden file has %s. The "
                       "golden file's shape was used.",
                       parameter->name, shape_format(&inferred->shape, given),
                       shape_format(&golden->header.shape, expected));
    }
    return true;
}

static bool take_golden_shapes(Launch *launch, const CaseTensor *inferred)
{
    const Signature *signature = &launch->report->signature;
    bool changed = false;
    for (size_t i = signature->input_count; i < signature->parameter_count; i++) {
        changed |= take_golden_shape(launch, i, inferred ? &inferred[i] : &(CaseTensor){0});
    }
    return changed;
}

static ChildAnswer *ask(Launch *launch, Error *error)
{
    LaunchReport *report = launch->report;
    ChildRequest *request = user_code_request(launch->simulator, STEP_TILE, &launch->host, error);
    if (!request) {
        return NULL;
    }
    request->tile.signature = report->signature;
    request->tile.a_case = report->a_case;
    request->tile.a_case.chip.family = NULL; /* The child has its own addresses. */
    memcpy(request->tile.values, launch->extents, sizeof launch->extents);
    ChildAnswer *answer = user_code_run(launch->simulator, &launch->build, request,
                                        &report->storage->memory, &report->host_printed, error);
    free(request);
    return answer;
}

/* The only wrong_result that host code can cause is a type inference that differs from the variant.
 */
static bool disputes_variant(const ChildAnswer *answer)
{
    return answer->ending == ENDING_DECLINED ||
           operator_findings_find(&answer->findings, FAULT_WRONG_RESULT);
}

/* An attribute may decide the outputs' types, as in a Cast. So the variants that the request leaves
 * open are tried in turn. If the host code agrees with none, the first of them is used. */
static ChildAnswer *ask_each_variant(Launch *launch, Error *error)
{
    LaunchReport *report = launch->report;
    size_t first = report->a_case.variant, earlier_findings = report->findings.count;
    size_t earlier_unchecked = report->findings.unchecked_count;
    ChildAnswer *answer = ask(launch, error);
    for (bool more = true; more && answer && disputes_variant(answer);) {
        more = choose_other_output_types(launch);
        if (!more && report->a_case.variant == first) {
            break;
        }
        report->a_case.variant = more ? report->a_case.variant : first;
        report->findings.count = earlier_findings;
        report->findings.unchecked_count = earlier_unchecked;
        text_free(&report->host_printed);
        free(answer);
        answer = ask(launch, error);
    }
    return answer;
}

static void soften_crash_on_empty_input(const Launch *launch)
{
    OperatorFindings *findings = &launch->report->findings;
    for (size_t i = 0; launch_has_empty_input(launch) && i < findings->count; i++) {
        OperatorFinding *finding = &findings->items[i];
        if (finding->code == FAULT_TILING_CRASH) {
            finding->severity = SEVERITY_WARNING;
            message_add(finding->message, MESSAGE_SIZE, "An input is empty in this case.");
        }
    }
}

static void take_answer(LaunchReport *report, const ChildAnswer *answer)
{
    const Signature *signature = &report->signature;
    for (size_t i = signature->input_count; i < signature->parameter_count; i++) {
        if (answer->tile.inferred && !report->a_case.tensors[i].present) {
            report->a_case.tensors[i] = answer->tile.tensors[i];
        }
    }
    report->tiled = answer->ending == ENDING_DONE;
    if (report->tiled) {
        report->tiling = answer->tile.tiling;
    } else if (answer->ending == ENDING_DECLINED && !answer->tile.inferred) {
        report_unchecked(&report->findings, "Shape inference declined this case, so the kernel "
                                            "was not run. The host code's log may say why.");
    }
}

StageResult run_tiling(Launch *launch, Error *error)
{
    LaunchReport *report = launch->report;
    if (!report->signature.has_shape_inference) {
        take_golden_shapes(launch, NULL);
    }
    size_t earlier_findings = report->findings.count;
    size_t earlier_unchecked = report->findings.unchecked_count;
    ChildAnswer *answer = ask_each_variant(launch, error);
    size_t findings = report->findings.count;
    report->findings.count = earlier_findings; /* They stand only if the shapes do. */
    if (answer && answer->tile.inferred && take_golden_shapes(launch, answer->tile.tensors)) {
        report->findings.unchecked_count = earlier_unchecked;
        free(answer);
        text_free(&report->host_printed);
        answer = ask(launch, error);
    } else {
        report->findings.count = findings;
    }
    if (!answer) {
        return STAGE_ERROR;
    }
    take_answer(report, answer);
    soften_crash_on_empty_input(launch);
    free(answer);
    return report->tiled ? STAGE_DONE : STAGE_LAST;
}
