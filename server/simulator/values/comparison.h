/* Holds one output against its right values, and words the differences. */
#pragma once

#include "simulator/contract/finding.h"
#include "simulator/contract/stretches.h"
#include "simulator/values/oracle.h"

/* The element that is furthest from its right value, as a multiple of the tolerance. Only elements
 * at which the input, the output and the right value are all finite take part. */
typedef struct {
    bool found;
    DType input_dtype, output_dtype;
    Bits input, got, expected;
    double absolute;
    double relative; /* infinite if the right value is 0 and the output is not */
    double ulps;     /* in steps of the output's type at the right value */
} WorstError;

typedef struct {
    ReferenceKind kind;
    const Signature *signature;
    const Case *a_case;
    size_t output;        /* among the signature's parameters */
    const Tensor *inputs; /* as they were before the launch; indexed as the parameters */
    const Tensor *got;    /* it has the type of `expected`, and at least as many elements */
    const Tensor *expected;
    const Tolerances *tolerances; /* may be NULL */
    const ValueRange *ranges;     /* that the user stated, by parameter; may be NULL */
    WorstError *worst;            /* gets the worst error over the first input; may be NULL */
    Stretches *wrong;             /* gets the elements that differ; may be NULL */
    Oracle *oracle;               /* whose last answer `expected` is; NULL if it is no oracle's */
    uint64_t other_cores;         /* with REFERENCE_OTHER_CORES */

    /* Sets a finding's `at` and `other` to the lines that made an element. May be NULL. */
    void (*locate)(const void *context, size_t output, uint64_t element, SourceLine *at,
                   SourceLine *other);
    const void *context;
} Comparison;

/* Adds wrong_result findings, and a sentence about the tolerance that it used. */
void compare_output(const Comparison *comparison, OperatorFindings *findings);
