#include "history/profile/missing_estimate.h"

#include <stdio.h>

#include "history/profile/import_operators.h"
#include "planner/model/planner.h"

static const char *explain_undescribed(const Run *run)
{
    char op[OP_NAME_SIZE];
    if (!run->op || operator_of_type(run->op, op) == KIND_NOT_ELEMENTWISE) {
        return translate(
            "Only element-wise operators get an estimate, and this kernel is not known "
            "as one. If it is one, import it again and name its operator in {map}.");
    }
    if (!run->dtype || !run->shape) {
        return translate("The profile does not state this kernel's type and shape. Import it again "
                         "with {dtype} and {shape}, or profile at level 1, which records them.");
    }
    return translate("The planner cannot describe this kernel. It needs types that the chip "
                     "supports, the type and shape of every operand, and at most two inputs that "
                     "broadcast.");
}

void explain_missing_estimate(const History *history, const Run *run, char message[MESSAGE_SIZE])
{
    Chip chip;
    Kernel kernel;
    Error error;
    const char *reason = error.message;
    if (!run->kernel || !run->kernel->chip) {
        reason = explain_undescribed(run);
    } else if (catalogue_find(history->chips, run->kernel->chip, NULL, &chip, &error) &&
               kernel_build(run->kernel, &chip, history->recipes, &kernel, &error)) {
        reason = translate("The kernel's tensors are empty, so there is no work to estimate.");
    }
    snprintf(message, MESSAGE_SIZE, "%s", reason);
}
