/* Evaluates a comparison kernel on given tensors, and checks its output, and a device's, against
 * the exact answer.
 *
 * Start from a zeroed Evaluation and fill in what is asked. Then compute, and in any case free. */
#pragma once

#include "core/reference/reference.h"
#include "planner/model/planner.h"
#include "planner/plan/fault_map.h"

enum {
    MAX_MISMATCH_PAGE = 65536
};

/* Neighbouring mismatches, in order. */
typedef struct {
    Mismatch *items;
    size_t count;
    uint64_t next; /* the index of the first mismatch after them, or NOWHERE */
} MismatchPage;

typedef struct {
    /* What is asked. */
    Kernel kernel;
    Costs costs;
    Plan plan;
    bool golden; /* the output is to be the exact answer, not the recipe's */
    Tensor inputs[INPUT_COUNT];
    Tensor device;           /* the output of a real device; its data is NULL if there is none */
    uint64_t device_padding; /* elements past its end, which are not checked */
    bool traced;
    uint64_t trace_index;
    uint64_t page_from, page_limit; /* the pages are filled if the limit is not 0 */

    /* What was found. */
    Tensor output;
    Mismatches mismatches, device_mismatches;
    MismatchPage page, device_page;
    Bits traced_output; /* what the kernel left there, even if `golden` is set */
    FaultMap device_faults;
    double kernel_ms, reference_ms;
} Evaluation;

/* Refuses an operator that is not a comparison. */
bool evaluation_accepts(Operator op, Error *error);

/* Makes the plan from the kernel and the costs. Refuses a plan that cannot be emulated. */
bool evaluation_plan(Evaluation *evaluation, const PlanRequest *request, Error *error);

/* The bytes that evaluation_compute allocates. */
uint64_t evaluation_footprint(const Evaluation *evaluation, const Pool *pool);

bool evaluation_compute(Evaluation *evaluation, Pool *pool, const atomic_bool *cancel,
                        Error *error);

/* How many elements of the output are 1. */
uint64_t evaluation_true_count(const Evaluation *evaluation);

/* The element of an input that the output's element at `index` is computed from. */
Bits evaluation_input_at(const Evaluation *evaluation, int input, uint64_t index);

void evaluation_free(Evaluation *evaluation);
