/* The findings about what a request expects of the chip's values and instructions. */
#include "planner/plan/check.h"
#include "planner/recipe/check.h"

static void check_mode(const Kernel *kernel, Findings *findings)
{
    if (!kernel->mode_ignored) {
        return;
    }
    Finding *finding = kernel->saturate
                           ? finding_add(findings, SEVERITY_WARNING, "mode_unavailable",
                                         "%s has only the saturating mode, so {saturate} is "
                                         "ignored and the results are those of that mode.",
                                         kernel->chip.name)
                           : finding_add(findings, SEVERITY_WARNING, "mode_unavailable",
                                         "%s has only the default mode, so {saturate} is ignored "
                                         "and the results are those of that mode.",
                                         kernel->chip.name);
    finding_fix(finding, "Leave out {saturate}.");
}

static void check_implemented(const Kernel *kernel, Findings *findings)
{
    Error why;
    const Instruction *missing = check_find_unimplemented(&kernel->program, &kernel->chip, &why);
    if (missing) {
        finding_fix(finding_add(findings, SEVERITY_WARNING, "instruction_unavailable",
                                "Line %d does not work on this chip, although Huawei's reference "
                                "lists it. The results here are computed as if it worked. %s",
                                missing->line, why.message),
                    "Use a type or a rounding mode that the chip has.");
    }
}

static void check_overflow(const Kernel *kernel, Findings *findings)
{
    if (operator_compares(kernel->op) && kernel->exactness == EXACTNESS_EXACT) {
        return; /* It is right whether integers wrap or clamp. */
    }
    const Instruction *instruction = check_find_uncertain(&kernel->program, kernel->values);
    if (instruction) {
        finding_fix(
            finding_add(findings, SEVERITY_WARNING, "overflow_undocumented",
                        "Huawei does not document whether %s of %s wraps or clamps when it "
                        "overflows on %s. The results here have it wrap.",
                        instruction_name(instruction),
                        dtype_name(program_work_type(&kernel->program, instruction)),
                        kernel->chip.name),
            "Keep the values in range, or try an overflow on the device before you rely on it.");
    }
}

void check_available(const Kernel *kernel, Findings *findings)
{
    check_mode(kernel, findings);
    check_implemented(kernel, findings);
}

void check_values(const Kernel *kernel, Findings *findings)
{
    check_available(kernel, findings);
    check_overflow(kernel, findings);
}
