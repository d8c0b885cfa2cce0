/* The stored runs of one chip or one kernel, with their points, newest first. */
#pragma once

#include "history/store/runs.h"

/* The names are canonical, as runs have them. Without `op`, it selects every run on the chip that
 * has a kernel's description. */
typedef struct {
    RunKind kind;
    const char *chip;
    const char *op, *dtype, *shape, *shape2;
    const char *method, *scheme, *source; /* of a host run; NULL for a device run */
    uint64_t limit;
} MeasuredQuery;

/* Visits each run and then its points. */
bool store_each_measured(Store *store, const MeasuredQuery *query, RunVisitor *visit_run,
                         PointVisitor *visit_point, void *context, Error *error);
