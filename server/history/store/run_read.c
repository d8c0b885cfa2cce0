/* From rows to a run. */
#include <math.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "history/store/run_rows.h"

/* The schema does not list kinds, types and schemes, so a newer version may have added some. */
static bool fail_unknown(RunReader *reader, const char *text, Error *error)
{
    reader->unknown = true;
    return FAIL(error, ERROR_INTERNAL, NULL,
                "Run %ju has the value \"%.60s\", which this version does not know. Upgrade "
                "Tilescope.",
                reader->run.id, text ? text : "");
}

/* Leaves `index` as it is for NULL. */
static bool find_name(RunReader *reader, const char *text, const Name *names, size_t count,
                      int *index, Error *error)
{
    *index = text ? name_find(names, count, text) : *index;
    return *index >= 0 || fail_unknown(reader, text, error);
}

/* Prepares the statement for the first run that needs it. Later runs use it again. */
static void select_for_run(Statement *statement, Connection *connection, const char *sql,
                           uint64_t id)
{
    if (!statement->handle) {
        *statement = statement_prepare(connection, sql);
    }
    bind_uint(statement, id);
}

static bool take_operand(Statement *select, RunReader *reader, Error *error)
{
    const char *name = take_text(select), *role_name = take_text(select);
    const char *dtype = take_text(select), *shape = take_text(select);
    KernelOperand operand = {.has_shape = shape != NULL};
    int role = 0;
    if (!find_name(reader, role_name, operand_roles, COUNT_OF(operand_roles), &role, error) ||
        !(dtype_find(dtype, &operand.dtype) || fail_unknown(reader, dtype, error)) ||
        (shape && !shape_parse(shape, NULL, &operand.shape, error))) {
        return false;
    }
    operand.role = (Role)role;
    text_append(&reader->operands, &operand, sizeof operand);
    text_append(&reader->names, name ? name : "", name ? strlen(name) + 1 : 1);
    return true;
}

static bool read_operands(Connection *connection, RunReader *reader, Error *error)
{
    Statement *select = &reader->select_operands;
    select_for_run(select, connection,
                   "SELECT name, role, dtype, shape FROM operands WHERE run_id = ?"
                   " ORDER BY position",
                   reader->run.id);
    reader->operands.length = reader->names.length = 0;
    bool ok = true;
    while (ok && statement_next(select)) {
        ok = take_operand(select, reader, error);
    }
    if (!statement_rewind(select, error) || !ok) {
        return false;
    }
    if (reader->operands.failed || reader->names.failed) {
        return FAIL_NO_MEMORY(error);
    }
    /* The names may move while they are collected, so the operands point to them only now. */
    KernelOperand *operands = (KernelOperand *)reader->operands.data;
    size_t count = reader->operands.length / sizeof *operands;
    const char *name = reader->names.data;
    for (size_t i = 0; i < count; i++, name += strlen(name) + 1) {
        operands[i].name = *name ? name : NULL;
    }
    reader->kernel.operands = operands;
    reader->kernel.operand_count = count;
    return true;
}

static bool check_recipe(RunReader *reader, Error *error)
{
    const Run *run = &reader->run;
    if (reader->kernel.operand_count != FIRST_TEMPORARY || !run->op) {
        return fail_damaged(error);
    }
    return operator_parse(run->op, NULL, &reader->kernel.op, error) ||
           fail_unknown(reader, run->op, error);
}

static bool take_kernel(Statement *select, RunReader *reader, Error *error)
{
    Run *run = &reader->run;
    const char *described_by = take_text(select), *source = take_text(select);
    double saturate = take_real(select);
    const char *type = take_text(select), *cache = take_text(select);
    if (!described_by) {
        return true;
    }
    int by = 0, type_index = 0, warm = 0;
    if (!find_name(reader, described_by, described_by_names, DESCRIBED_BY_COUNT, &by, error) ||
        !find_name(reader, type, kernel_types, COUNT_OF(kernel_types), &type_index, error) ||
        !find_name(reader, cache, cache_states, COUNT_OF(cache_states), &warm, error)) {
        return false;
    }
    Saturation stated = saturate > 0 ? SATURATION_ON : SATURATION_OFF;
    reader->kernel = (KernelDescription){
        .by = (DescribedBy)by,
        .chip = run->chip,
        .saturation = isnan(saturate) ? SATURATION_OF_CHIP : stated,
        .type = (KernelType)type_index,
        .warm_cache = warm != 0,
        .method = run->method,
        .source = source,
    };
    run->kernel = &reader->kernel;
    return read_operands(select->connection, reader, error) &&
           (by != DESCRIBED_BY_RECIPE || check_recipe(reader, error));
}

static bool read_tiling(Connection *connection, RunReader *reader, Error *error)
{
    PlanRequest *plan = &reader->sweep.plan;
    Statement *select = &reader->select_tiling;
    select_for_run(select, connection, "SELECT name, value FROM tiling_values WHERE run_id = ?",
                   reader->run.id);
    size_t count = 0;
    const Name *fields = scheme_fields(plan->scheme, &count);
    bool ok = true;
    while (ok && statement_next(select)) {
        int field = 0;
        ok = find_name(reader, take_text(select), fields, count, &field, error);
        if (ok) {
            tiling_settle(&plan->tiling, field, take_uint(select));
        }
    }
    return statement_rewind(select, error) && ok;
}

static bool take_sweep(Statement *select, RunReader *reader, Error *error)
{
    SweepRequest *sweep = &reader->sweep;
    const char *list = take_text(select);
    if (!list) {
        return true;
    }
    int scheme = SCHEME_BALANCED, copy = COPY_DEFAULT;
    if (!find_name(reader, reader->run.scheme, scheme_names, SCHEME_COUNT, &scheme, error) ||
        !find_name(reader, take_text(select), copy_names, COUNT_OF(copy_names), &copy, error)) {
        return false;
    }
    *sweep = (SweepRequest){.plan = {.scheme = (Scheme)scheme, .copy = (Copy)copy}};
    sweep->plan.tile_length = take_uint(select);
    sweep->plan.buffers = take_uint(select);
    sweep->plan.compare_count = take_uint(select);
    sweep->label = take_text(select);

    reader->block_dims.length = 0;
    for (char *end = NULL; list; list = *end == ',' ? end + 1 : NULL) {
        uint16_t block_dim = (uint16_t)strtoul(list, &end, 10);
        text_append(&reader->block_dims, &block_dim, sizeof block_dim);
    }
    sweep->block_dims = (const uint16_t *)reader->block_dims.data;
    sweep->block_dim_count = reader->block_dims.length / sizeof *sweep->block_dims;
    reader->run.sweep = sweep;
    return (!reader->block_dims.failed || FAIL_NO_MEMORY(error)) &&
           read_tiling(select->connection, reader, error);
}

/* The run borrows from the statement's row, so the statement is rewound only for the next one. */
static bool read_operator_run(Connection *connection, RunReader *reader, Error *error)
{
    Statement *select = &reader->select_of_operator;
    if (select->handle && !statement_rewind(select, error)) {
        return false;
    }
    select_for_run(select, connection,
                   "SELECT operator_id, phase, cases, failed_cases, verdict, arguments, request,"
                   " iif(?2, report, NULL) FROM operator_runs WHERE run_id = ?1",
                   reader->run.id);
    bind_uint(select, reader->wants_reports);
    if (!statement_next(select)) {
        return statement_rewind(select, error) && fail_damaged(error);
    }
    OperatorRun *state = &reader->of_operator;
    state->operator_id = take_uint(select);
    state->phase = take_text(select);
    state->cases = take_uint(select);
    state->failed_cases = take_uint(select);
    state->verdict = take_text(select);
    state->arguments = take_text(select);
    state->request = take_text(select);
    state->report = take_text(select);
    reader->run.of_operator = state;
    return true;
}

void take_run_heading(Statement *select, RunReader *reader)
{
    Run *run = &reader->run;
    *run = (Run){.id = take_uint(select)};
    run->progress = take_real(select);
    run->created_at = take_text(select);
    run->error = take_text(select);
    double wrong = take_real(select);
    if (!isnan(wrong)) {
        run->output = wrong > 0 ? OUTPUT_WRONG : OUTPUT_RIGHT;
    }
    run->import_id = take_uint(select);
    run->label = take_text(select);
    run->note = take_text(select);
}

bool take_run_details(Statement *select, RunReader *reader, Error *error)
{
    Run *run = &reader->run;
    int kind = 0, status = 0, origin = ORIGIN_UNKNOWN;
    reader->unknown = false;
    if (!find_name(reader, take_text(select), run_kinds, RUN_KIND_COUNT, &kind, error) ||
        !find_name(reader, take_text(select), run_statuses, RUN_STATUS_COUNT, &status, error)) {
        return false;
    }
    run->kind = (RunKind)kind;
    run->status = (RunStatus)status;
    run->kernel_name = take_text(select);
    run->chip = take_text(select);
    run->op = take_text(select);
    run->dtype = take_text(select);
    run->method = take_text(select);
    run->scheme = take_text(select);
    run->shape = take_text(select);
    run->shape2 = take_text(select);
    run->cores = take_uint(select);
    run->repeats = take_uint(select);
    run->seed = take_uint(select);
    run->version = take_text(select);
    run->host_cpu = take_text(select);
    run->host_isa = take_text(select);
    run->host_threads = take_uint(select);
    run->chip_figures = take_text(select);
    if (!find_name(reader, take_text(select), kernel_origins, ORIGIN_COUNT, &origin, error)) {
        return false;
    }
    run->origin = (KernelOrigin)origin;
    run->kernel_symbol = take_text(select);
    run->input_types = take_text(select);
    return take_kernel(select, reader, error) && take_sweep(select, reader, error) &&
           ((run->kind != RUN_CHECK && run->kind != RUN_SWEEP) ||
            read_operator_run(select->connection, reader, error));
}

void run_reader_free(RunReader *reader)
{
    sqlite3_finalize(reader->select_operands.handle);
    sqlite3_finalize(reader->select_tiling.handle);
    sqlite3_finalize(reader->select_of_operator.handle);
    text_free(&reader->operands);
    text_free(&reader->names);
    text_free(&reader->block_dims);
}
