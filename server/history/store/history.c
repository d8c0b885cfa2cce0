/* With an index for each filter, two filters that each match half of the runs and together none
 * would read half of the table. An index for each subset of the seven would be 127 indexes. So:
 *
 * - Operator, type, kind and status have few values. Together they are a run's `category`, and a
 *   filter on them is a choice among the rows of the small table `categories`.
 * - Chip, shape and label have any number of values. Each subset of the three has an index that
 *   ends in the category and the id. SQLite reads each chosen category from its newest match, and
 *   leaves it at the first that is too old for the page.
 * - A time range becomes a range of ids.
 * - No index finds any part of a text, so a search stops after SEARCH_WINDOW runs. */
#include "history/store/history.h"

#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "history/store/runs_sql.h"

/* Every time sorts between these. */
#define EARLIEST ""
#define LATEST "~"

#define IDS_IN_TIME(backdated)                                                                     \
    "SELECT id FROM runs INDEXED BY runs_by_time WHERE backdated = " #backdated                    \
    " AND created_at BETWEEN ?1 AND ?2"

typedef struct {
    const char *column, *value;
} Filter;

typedef struct {
    const char *since, *until;
    uint64_t first, last; /* ids; both 0 if no run is in the range */
} TimeRange;

/* Ids rise with time, so the ends of the range are enough, but for the rare backdated runs. */
static bool find_range(Connection *reader, const RunQuery *query, TimeRange *range, Error *error)
{
    *range = (TimeRange){.since = query->since ? query->since : EARLIEST,
                         .until = query->until ? query->until : LATEST,
                         .last = MAX_RUN_ID};
    if (!query->since && !query->until) {
        return true;
    }
    /* clang-format off */
    Statement select = statement_prepare(reader,
        "SELECT min(id), max(id) FROM ("
        "SELECT (" IDS_IN_TIME(0) " ORDER BY created_at, id LIMIT 1) AS id UNION ALL "
        "SELECT (" IDS_IN_TIME(0) " ORDER BY created_at DESC, id DESC LIMIT 1) UNION ALL "
        IDS_IN_TIME(1) ")");
    /* clang-format on */
    bind_text(&select, range->since);
    bind_text(&select, range->until);
    if (statement_next(&select)) {
        range->first = take_uint(&select);
        range->last = take_uint(&select);
    }
    return statement_finish(&select, error);
}

/* `format` takes the name of a column, and is added for each filter in use. */
#define ADD_FILTERS(sql, format, filters, count)                                                   \
    for (const Filter *filter = (filters); filter < (filters) + (count); filter++) {               \
        if (filter->value) {                                                                       \
            text_printf(sql, format, filter->column);                                              \
        }                                                                                          \
    }

enum {
    INDEXED_FILTERS = 3, /* these come first, in the order of the indexes' names */
    CATEGORY_FILTERS = 4,
    FILTER_COUNT = INDEXED_FILTERS + CATEGORY_FILTERS,
};

static void write_page_sql(Text *sql, const Filter filters[FILTER_COUNT], bool timed)
{
    bool filtered = false;
    for (size_t i = 0; i < FILTER_COUNT; i++) {
        filtered |= filters[i].value != NULL;
    }
    text_add(sql, SELECT_RUNS " WHERE id IN (SELECT id FROM runs");
    if (filtered) {
        text_add(sql, " INDEXED BY runs_by");
        ADD_FILTERS(sql, "_%s", filters, INDEXED_FILTERS)
        text_add(sql, " WHERE");
        ADD_FILTERS(sql, " %s = ? AND", filters, INDEXED_FILTERS)
        text_add(sql, " category IN (SELECT category FROM categories WHERE true");
        ADD_FILTERS(sql, " AND %s = ?", filters + INDEXED_FILTERS, CATEGORY_FILTERS)
        text_add(sql, ") AND");
    } else {
        text_add(sql, " NOT INDEXED WHERE");
    }
    text_add(sql, timed ? " created_at BETWEEN ? AND ? AND" : "");
    text_add(sql, " id BETWEEN ? AND ? ORDER BY id DESC LIMIT ?) ORDER BY id DESC");
}

/* Selects the newest `count` runs that pass every filter but the search. */
static bool prepare_page(Connection *reader, const RunQuery *query, uint64_t count,
                         Statement *select, Error *error)
{
    const Filter filters[FILTER_COUNT] = {
        {"chip", query->chip},     {"shape", query->shape}, {"label", query->label},
        {"op", query->op},         {"dtype", query->dtype}, {"kind", query->kind},
        {"status", query->status},
    };
    TimeRange range;
    if (!find_range(reader, query, &range, error)) {
        return false;
    }
    bool timed = query->since || query->until;
    Text sql = {0};
    write_page_sql(&sql, filters, timed);
    if (sql.failed) {
        text_free(&sql);
        return FAIL_NO_MEMORY(error);
    }
    *select = statement_prepare(reader, sql.data);
    text_free(&sql);
    for (size_t i = 0; i < FILTER_COUNT; i++) {
        if (filters[i].value) {
            bind_text(select, filters[i].value);
        }
    }
    if (timed) {
        bind_text(select, range.since);
        bind_text(select, range.until);
    }
    bind_uint(select, range.first);
    bind_uint(select, query->before ? smaller(range.last, query->before - 1) : range.last);
    bind_uint(select, count);
    return true;
}

static Statement prepare_of_operator(Connection *reader, const RunQuery *query, uint64_t count)
{
    Statement select = statement_prepare(
        reader,
        SELECT_RUNS " WHERE id IN (SELECT run_id FROM operator_runs CROSS JOIN runs ON id = run_id"
                    " WHERE operator_id = ? AND kind = ? AND run_id <= ? ORDER BY run_id DESC "
                    "LIMIT ?) ORDER BY id DESC");
    bind_uint(&select, query->operator_id);
    bind_text(&select, query->kind);
    bind_uint(&select, query->before ? query->before - 1 : MAX_RUN_ID);
    bind_uint(&select, count);
    return select;
}

static bool mentions(const Run *run, const char *text)
{
    return strcasestr(run->label, text) || strcasestr(run->note, text);
}

bool store_list_runs(Store *store, const RunQuery *query, RunVisitor *visit, void *context,
                     uint64_t *next, Error *error)
{
    assert(query->limit > 0);
    Connection *reader = reading_begin(store, error);
    if (!reader) {
        return false;
    }
    /* One run beyond the window tells whether another page follows. */
    uint64_t window = query->search ? SEARCH_WINDOW : query->limit;
    Statement select;
    if (query->operator_id) {
        select = prepare_of_operator(reader, query, window + 1);
    } else if (!prepare_page(reader, query, window + 1, &select, error)) {
        return transaction_end(reader, false, error);
    }
    RunReader rows = {0};
    bool ok = true;
    for (uint64_t seen = 0, found = 0;
         ok && seen < window && found < query->limit && statement_next(&select); seen++) {
        take_run_heading(&select, &rows);
        if (query->search && !mentions(&rows.run, query->search)) {
            continue;
        }
        ok = take_run_details(&select, &rows, error);
        if (ok) {
            visit(context, &rows.run);
        } else if (rows.unknown && query->unreadable) {
            text_append(query->unreadable, &rows.run.id, sizeof rows.run.id);
            ok = !query->unreadable->failed || FAIL_NO_MEMORY(error);
        }
        found++;
    }
    *next = statement_next(&select) ? rows.run.id : 0;
    ok = statement_finish(&select, error) && ok;
    run_reader_free(&rows);
    return transaction_end(reader, ok, error);
}

/* Runs a statement on one run, whose id is its last parameter, and ends the transaction. */
static bool change_run(Statement *change, uint64_t id, Error *error)
{
    bind_uint(change, id);
    bool found = false;
    bool ok = statement_run(change, &found, error) && (found || fail_no_run(id, error));
    return transaction_end(change->connection, ok, error);
}

static bool check_seen(const TextEdit *edit, const char *stored, const char *field, Error *error)
{
    return !edit->wanted || !edit->previous || strcmp(stored, edit->previous) == 0 ||
           strcmp(stored, edit->wanted) == 0 ||
           FAIL(error, ERROR_CONFLICT, field,
                "Someone else has changed the {%s} meanwhile, so nothing was saved.", field);
}

static bool check_edit(Connection *writer, uint64_t id, const RunEdit *edit, Error *error)
{
    Statement select = statement_prepare(writer, "SELECT label, note FROM runs WHERE id = ?");
    bind_uint(&select, id);
    bool seen =
        !statement_next(&select) || (check_seen(&edit->label, take_text(&select), "label", error) &&
                                     check_seen(&edit->note, take_text(&select), "note", error));
    return statement_finish(&select, error) && seen;
}

bool store_edit_run(Store *store, uint64_t id, const RunEdit *edit, Error *error)
{
    if (!transaction_begin(&store->writer, error)) {
        return false;
    }
    if (!check_edit(&store->writer, id, edit, error)) {
        return transaction_end(&store->writer, false, error);
    }
    Statement update = statement_prepare(
        &store->writer,
        "UPDATE runs SET label = ifnull(?, label), note = ifnull(?, note) WHERE id = ?");
    bind_text(&update, edit->label.wanted);
    bind_text(&update, edit->note.wanted);
    return change_run(&update, id, error);
}

bool store_delete_run(Store *store, uint64_t id, Error *error)
{
    if (!transaction_begin(&store->writer, error)) {
        return false;
    }
    Statement removal = statement_prepare(&store->writer, "DELETE FROM runs WHERE id = ?");
    return change_run(&removal, id, error);
}
