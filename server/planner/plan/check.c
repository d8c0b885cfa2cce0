#include "planner/plan/check.h"

void plan_check(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    check_kernel(kernel, findings);
    if (kernel->broadcast.elements > 0) {
        check_tiling(kernel, plan, findings);
    }
}

void check_tiling(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    check_launch(kernel, plan, findings);
    check_coverage(kernel, plan, findings);
    check_efficiency(kernel, plan, findings);
}

bool plan_is_sound(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    findings_clear(findings);
    findings->terse = true;
    if (kernel->broadcast.elements > 0) {
        check_launch(kernel, plan, findings);
        check_coverage(kernel, plan, findings);
    }
    return !findings_have_error(findings);
}

static void check_chip(const Chip *chip, Findings *findings)
{
    if (!chip->family->name) {
        finding_fix(finding_add(findings, SEVERITY_WARNING, "unknown_family",
                                "%s is of a family that Tilescope does not know, so it is planned "
                                "with cautious rules: no DataCopyPad, no Select, and only the "
                                "first 910's instructions.",
                                chip->name),
                    "If it works like a known family, upload its file with that family as "
                    "Short_SoC_version.");
    }
    if (chip->hides) {
        finding_fix(finding_add(findings, SEVERITY_NOTE, "chip_name", "%s", chip_name_hint(chip)),
                    "Upload an edited file under a name of its own.");
    } else if (chip_name_hint(chip)) {
        finding_fix(finding_add(findings, SEVERITY_NOTE, "chip_name", "%s", chip_name_hint(chip)),
                    "npu-smi info shows the name of your chip.");
    }
}

static void check_method(const Kernel *kernel, Findings *findings)
{
    if (kernel->exactness == EXACTNESS_INEXACT) {
        finding_fix(finding_add(findings, SEVERITY_WARNING, "inexact_method",
                                "The method %s gives a wrong %s for some %s inputs.",
                                kernel->method, operator_name(kernel->op),
                                dtype_name(kernel->dtype)),
                    "Use the {method} auto, which is exact.");
    }
    if (program_uses(&kernel->program, OPCODE_SCALAR_LOOP)) {
        finding_fix(finding_add(findings, SEVERITY_WARNING, "scalar_loop",
                                "This kernel computes %s one element at a time on the scalar unit, "
                                "which is exact but slow.",
                                dtype_name(kernel->dtype)),
                    "If the values fit a type that this chip's vector unit has, use that type.");
    }
    if (!kernel->chip.family->values_documented) {
        finding_fix(finding_add(findings, SEVERITY_NOTE, "values_undocumented",
                                "Results on infinities, NaN and overflow are documented for A2, A3 "
                                "and the 950 only. The rules of A2 are assumed for floats on %s.",
                                kernel->chip.name),
                    "Try such values on the device before you rely on them.");
    }
}

void check_kernel(const Kernel *kernel, Findings *findings)
{
    if (kernel->broadcast.elements == 0) {
        finding_fix(finding_add(findings, SEVERITY_NOTE, "empty",
                                "The tensor is empty, and BLOCK_DIM 0 is not legal, so skip the "
                                "launch."),
                    "Return from the host code before launching when there are no elements.");
    }
    check_chip(&kernel->chip, findings);
    check_values(kernel, findings);
    if (kernel_has_recipe(kernel)) {
        check_method(kernel, findings);
        check_source(kernel, findings);
    }
}
