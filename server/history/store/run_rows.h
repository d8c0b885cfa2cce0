/* A run as rows of `runs`, `operands`, `tiling_values` and `operator_runs`. Private to the store.
 * Call these inside a transaction. */
#pragma once

#include "history/store/runs.h"
#include "history/store/sql.h"

/* The columns that the caller of store_insert_run gives, in the order in which they are bound and
 * taken. The label and the note come first, so that a search can skip the rest. */
#define GIVEN_COLUMNS                                                                              \
    "label, note, kind, status, kernel_name, chip, op, dtype, method, scheme, shape, shape2,"      \
    " cores, repeats, seed, version, host_cpu, host_isa, host_threads, chip_figures,"              \
    " origin, kernel_symbol, input_types,"                                                         \
    " described_by, source, saturate, kernel_type, cache,"                                         \
    " block_dims, copy, tile_length, buffers, compare_count, first_label"
#define SELECT_RUNS                                                                                \
    "SELECT id, progress, created_at, error, wrong_output, import_id, " GIVEN_COLUMNS " FROM runs"

bool store_insert_run(Connection *writer, const Run *run, uint64_t *id, Error *error);

/* Reads the rows of a SELECT_RUNS. Start from a zeroed one, and end with run_reader_free. */
typedef struct {
    bool wants_reports; /* of checks and sweeps */
    Run run;            /* it is valid until the next row */
    bool unknown;       /* the row failed because it has a value that this version does not know */

    KernelDescription kernel;
    SweepRequest sweep;
    Text operands, names; /* an array of KernelOperand, and their names with a NUL after each */
    Text block_dims;      /* an array of uint16_t */
    OperatorRun of_operator;
    Statement select_operands, select_tiling, select_of_operator;
} RunReader;

/* Takes the row up to its label and note. */
void take_run_heading(Statement *select, RunReader *reader);

/* Takes the rest of the row, and reads the run's rows in the other tables. */
bool take_run_details(Statement *select, RunReader *reader, Error *error);

void run_reader_free(RunReader *reader);
