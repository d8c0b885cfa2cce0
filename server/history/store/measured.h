/* The stored runs of one chip or one kernel, with their points, newest first. */
#pragma once

#include "history/store/runs.h"

/* Canonical names, as runs have them. Without `op` it is every kernel on the chip. */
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
