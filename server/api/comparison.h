/* One request to POST /compare. Start from a zeroed Comparison; read, compute, write, and in any
 * case free. Its tensors may borrow the request's bytes. */
#pragma once

#include "api/service.h"
#include "http/http.h"
#include "plan/fault_map.h"
#include "reference/reference.h"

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
} Comparison;

bool comparison_read(const Service *service, const HttpRequest *request, Comparison *comparison,
                     Error *error);
bool comparison_compute(Comparison *comparison, Pool *pool, const atomic_bool *cancel,
                        Error *error);

/* A file reply takes the output's memory over. */
void comparison_write(Comparison *comparison, const Pool *pool, HttpReply *reply);

void comparison_free(Comparison *comparison);
