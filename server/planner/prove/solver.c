#include "planner/prove/solver.h"

#include <stdio.h>
#include <stdlib.h>

#include "planner/prove/smt.h"

/* From a reply such as ((x1_bits #x3f800000) (x2_bits #x00000000)). */
static bool read_value(const char *reply, const char *label, Bits *bits)
{
    const char *found = strstr(reply, label);
    *bits = found ? strtoull(found + strlen(label), NULL, 16) : 0;
    return found != NULL;
}

/* The first line alone gives the answer: an error before it means that the script was not read
 * whole, and then even an unsat would prove nothing. */
static Verdict interpret(const Claim *claim, const char *reply, ClassResult *classes,
                         char reason[REASON_SIZE])
{
    Bits x1 = 0, x2 = 0, mask = value_mask(claim->dtype);
    if (strncmp(reply, "unsat\n", 6) == 0) {
        return VERDICT_EXACT;
    }
    if (strncmp(reply, "sat\n", 4) == 0 && read_value(reply, "(x1_bits #x", &x1) &&
        read_value(reply, "(x2_bits #x", &x2)) {
        claim_try(claim, x1 & mask, x2 & mask, classes);
        snprintf(reason, REASON_SIZE,
                 "The solver found a pair, with the bits 0x%jx and 0x%jx, that a replay does not "
                 "confirm.",
                 x1, x2);
    } else {
        snprintf(reason, REASON_SIZE, "The solver answered \"%.*s\".", (int)strcspn(reply, "\n"),
                 reply);
    }
    return VERDICT_UNKNOWN;
}

void solver_decide(const Solver *solver, const Claim *claim, InputClass input_class,
                   const TimeLimit *time_limit, ClassResult classes[CLASS_COUNT])
{
    Text script = {0}, reply = {0};
    smt_write_question(claim, input_class, &script);
    text_add(&script, "(get-value (x1_bits x2_bits))\n");
    char reason[REASON_SIZE] = "";
    Verdict verdict = solver_run(solver, &script, time_limit, &reply, reason)
                          ? interpret(claim, text_string(&reply), classes, reason)
                          : VERDICT_UNKNOWN;
    text_free(&reply);
    text_free(&script);

    for (InputClass each = 0; each < claim_class_count(claim); each++) {
        ClassResult *class_result = &classes[each];
        if ((each == input_class || input_class == CLASS_COUNT) &&
            class_result->verdict == VERDICT_UNKNOWN) {
            class_result->verdict = verdict;
            memcpy(class_result->reason, reason, sizeof reason);
        }
    }
}
