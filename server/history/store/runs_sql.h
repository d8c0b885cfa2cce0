/* Runs and points as rows, for the store's own files. Call these inside a transaction. */
#pragma once

#include "history/store/runs.h"
#include "history/store/sql.h"

/* In the order of take_run. The store sets the first four. */
#define GIVEN_COLUMNS                                                                              \
    "kind, status, label, note, kernel_name, chip, op, dtype, method, scheme, shape,"              \
    " shape2, cores, repeats, seed, version, host_cpu, host_isa, host_threads, request,"           \
    " chip_figures"
#define SELECT_RUNS "SELECT id, progress, created_at, error, " GIVEN_COLUMNS " FROM runs"

void take_run(Statement *statement, Run *run);

bool fail_no_run(uint64_t id, Error *error);

bool store_insert_run(Connection *writer, const Run *run, uint64_t *id, Error *error);

/* Adds the point after the run's others. */
bool store_insert_point(Connection *writer, uint64_t id, const Point *point, Error *error);

bool store_visit_points(Connection *reader, uint64_t id, PointVisitor *visit, void *context,
                        Error *error);
