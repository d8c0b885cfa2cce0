#include "history/store/measured.h"

#include "core/base/arithmetic.h"
#include "history/store/runs_sql.h"

#define OF_KERNEL                                                                                  \
    SELECT_RUNS " INDEXED BY runs_by_kernel WHERE kind = ? AND chip = ? AND op = ? AND dtype = ?"  \
                " AND shape = ? AND shape2 = ? AND method IS ? AND scheme IS ? AND source IS ?"    \
                " ORDER BY id DESC LIMIT ?"
#define OF_CHIP                                                                                    \
    SELECT_RUNS " WHERE kind = ? AND chip = ? AND described_by IS NOT NULL"                        \
                " ORDER BY id DESC LIMIT ?"

bool store_each_measured(Store *store, const MeasuredQuery *query, RunVisitor *visit_run,
                         PointVisitor *visit_point, void *context, Error *error)
{
    Connection *reader = reading_begin(store, error);
    if (!reader) {
        return false;
    }
    Statement select = statement_prepare(reader, query->op ? OF_KERNEL : OF_CHIP);
    bind_text(&select, run_kinds[query->kind].name);
    bind_text(&select, query->chip);
    const char *const kernel[] = {query->op,     query->dtype,  query->shape, query->shape2,
                                  query->method, query->scheme, query->source};
    for (size_t i = 0; query->op && i < COUNT_OF(kernel); i++) {
        bind_text(&select, kernel[i]);
    }
    bind_uint(&select, query->limit);
    bool ok = store_visit_runs(&select, visit_run, visit_point, context, NULL, error);
    return transaction_end(reader, ok, error);
}
