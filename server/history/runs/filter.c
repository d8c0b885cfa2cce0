#include "history/runs/filter.h"

static void note_found(void *found, const Run *run)
{
    (void)run;
    *(bool *)found = true;
}

/* `error` already says why the name is unknown. It is kept if no run has the name either. */
static bool some_run_has(const History *history, RunQuery query, Error *error)
{
    bool found = false;
    uint64_t next = 0;
    query.limit = 1;
    error->kind = ERROR_INVALID;
    return store_list_runs(history->store, &query, note_found, &found, &next, error) && found;
}

bool filter_resolve_chip(const History *history, RunQuery *query, Chip *chip, Error *error)
{
    if (query->chip && catalogue_find(history->chips, query->chip, "chip", chip, error)) {
        query->chip = chip->name;
        return true;
    }
    return !query->chip || some_run_has(history, (RunQuery){.chip = query->chip}, error);
}

bool filter_resolve_op(const History *history, RunQuery *query, Error *error)
{
    Operator op = OP_COUNT;
    if (query->op && operator_parse(query->op, "op", &op, error)) {
        query->op = operator_name(op);
        return true;
    }
    return !query->op || some_run_has(history, (RunQuery){.op = query->op}, error);
}

bool filter_resolve_dtype(const History *history, RunQuery *query, Error *error)
{
    DType dtype = DTYPE_COUNT;
    if (query->dtype && dtype_parse(query->dtype, DTYPE_COUNT, "dtype", &dtype, error)) {
        query->dtype = dtype_name(dtype);
        return true;
    }
    return !query->dtype || some_run_has(history, (RunQuery){.dtype = query->dtype}, error);
}
