/* One request to POST /compare. Start from a zeroed Evaluation; read, compute, write, and in any
 * case free. Its tensors may borrow the request's bytes. */
#pragma once

#include "app/api/service.h"
#include "app/http/http.h"
#include "core/reference/reference.h"
#include "planner/plan/fault_map.h"

typedef enum {
    FORMAT_JSON,
    FORMAT_BIN,
    FORMAT_NPY,
    FORMAT_COUNT,
} OutputFormat;

typedef struct {
    /* What was asked. */
    OutputFormat format;
    bool golden; /* the output is to be the exact answer, not the recipe's */
    bool traced;
    uint64_t trace_index;
    Kernel kernel;
    Costs costs;
    Plan plan;
    Tensor inputs[INPUT_COUNT];
    Tensor device;           /* the output of a real device; its data is NULL if none was sent */
    uint64_t device_padding; /* elements past its end, which are not judged */

    /* What was found. */
    Tensor output;
    Mismatches mismatches, device_mismatches;
    FaultMap device_faults;
    double kernel_ms, reference_ms;
} Evaluation;

bool evaluation_read(const Service *service, const HttpRequest *request, Evaluation *evaluation,
                     Error *error);
bool evaluation_compute(Evaluation *evaluation, Pool *pool, const atomic_bool *cancel,
                        Error *error);

/* A file reply takes the output's memory over. */
void evaluation_write(Evaluation *evaluation, const Pool *pool, HttpReply *reply);

void evaluation_free(Evaluation *evaluation);
