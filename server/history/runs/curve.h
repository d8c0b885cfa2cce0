/* The stored measurements of one kernel, which a sweep shows beside its own points.
 *
 * They are ordered by BLOCK_DIM, so that separate captures form one curve. There are up to 1024
 * host points and 1024 device points. Runs whose inputs differ in type are left out. */
#pragma once

#include "history/runs/measured_kernel.h"
#include "history/store/measured.h"

typedef struct {
    uint64_t block_dim, run;
    const char *label;  /* of the run */
    const char *kernel; /* the profiler's name for it; "" in a host run and for a built-in kernel */
    KernelOrigin origin;   /* only of a device run */
    double median, spread; /* milliseconds in a host run, and microseconds in a device run */
    double core_utilization;
    uint64_t samples;       /* only of a device run */
    PointEstimate estimate; /* only of a device run */
} CurvePoint;

typedef void CurveVisitor(void *context, const CurvePoint *point);

/* Visits the points of the kernel's newest runs of one kind, by BLOCK_DIM and then newest first.
 * A host run must also have the same recipe and scheme. */
bool curve_visit(const History *history, RunKind kind, const Kernel *kernel, Scheme scheme,
                 CurveVisitor *visit, void *context, Error *error);

typedef bool RunTest(const void *context, const Run *run);

/* The same for the newest runs that the query finds and `accepts` passes. Its limit is ignored. */
bool curve_visit_matching(const History *history, MeasuredQuery query, RunTest *accepts,
                          const void *wanted, CurveVisitor *visit, void *context, Error *error);
