#include "history/store/measured.h"

#include "history/store/runs_sql.h"

static Statement prepare(Connection *reader, const MeasuredQuery *query)
{
    Statement select = statement_prepare(
        reader, query->op ? SELECT_RUNS " INDEXED BY runs_by_kernel WHERE kind = ?1 AND chip = ?2"
                                        " AND op = ?4 AND dtype = ?5 AND shape = ?6 AND shape2 = ?7"
                                        " AND (kind = 'device' OR (method = ?8 AND scheme = ?9"
                                        " AND json_extract(request, '$.source') IS ?10))"
                                        " ORDER BY id DESC LIMIT ?3"
                          : SELECT_RUNS " WHERE kind = ?1 AND chip = ?2 AND request IS NOT NULL"
                                        " ORDER BY id DESC LIMIT ?3");
    bind_text(&select, run_kinds[query->kind].name);
    bind_text(&select, query->chip);
    bind_uint(&select, query->limit);
    const char *const kernel[] = {query->op,     query->dtype,  query->shape, query->shape2,
                                  query->method, query->scheme, query->source};
    for (size_t i = 0; query->op && i < sizeof kernel / sizeof *kernel; i++) {
        bind_text(&select, kernel[i]);
    }
    return select;
}

bool store_each_measured(Store *store, const MeasuredQuery *query, RunVisitor *visit_run,
                         PointVisitor *visit_point, void *context, Error *error)
{
    Connection *reader = reading_begin(store, error);
    if (!reader) {
        return false;
    }
    Statement select = prepare(reader, query);
    bool ok = true;
    while (ok && statement_next(&select)) {
        Run run;
        take_run(&select, &run);
        visit_run(context, &run);
        ok = store_visit_points(reader, run.id, visit_point, context, error);
    }
    return transaction_end(reader, statement_finish(&select, error) && ok, error);
}
