#include "support/test.h"

#include <stdio.h>

#include "core/base/text.h"
#include "history/store/history.h"
#include "history/store/measured.h"
#include "history/store/sql.h"

enum {
    PAGE = 20,
    FILTERS = 9,
};

static Store *open_store(void **state, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", (const char *)*state, name);
    Error error;
    Store *store = store_open(path, &error);
    assert_ok(store);
    return store;
}

/* Run i is made in second i, or ten minutes earlier if `setback` holds of it. Each of its seven
 * columns is decided by a bit of `bits`. Both are SQL. */
static void fill(Store *store, int count, const char *bits, const char *setback)
{
    Text sql = {0};
    text_printf(&sql,
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)"
                " INSERT INTO runs (chip, shape, label, op, dtype, kind, status, created_at,"
                " version) SELECT iif(b & 1, 'A', 'B'), iif(b & 2, '[1]', '[' || (i + 1) || ']'),"
                " iif(b & 4, 'x', 'y' || i), iif(b & 8, 'add', 'mul'), iif(b & 16, 'int8', NULL),"
                " iif(b & 32, 'host', 'device'), iif(b & 64, 'done', 'failed'),"
                " strftime('%%Y-%%m-%%dT%%H:%%M:%%fZ', i + 600 * NOT (%s), 'unixepoch'), '1'"
                " FROM (SELECT i, %s AS b FROM n)",
                count, setback, bits);
    Error error;
    assert_ok(sql_execute(&store->writer, sql.data, &error));
    text_free(&sql);
}

#define SINCE "1970-01-01T00:11:40.000Z" /* run 100 */
#define UNTIL "1970-01-01T00:25:00.000Z" /* run 900 */

/* The filters whose bits are set, in the order of `fill` and then the times. */
static RunQuery query_of(unsigned bits)
{
    static const char *const values[FILTERS] = {"A",    "[1]",  "x",   "add", "int8",
                                                "host", "done", SINCE, UNTIL};
    RunQuery query = {.limit = PAGE};
    const char **fields[FILTERS] = {&query.chip,   &query.shape, &query.label,
                                    &query.op,     &query.dtype, &query.kind,
                                    &query.status, &query.since, &query.until};
    for (unsigned i = 0; i < FILTERS; i++) {
        *fields[i] = bits >> i & 1 ? values[i] : NULL;
    }
    return query;
}

static void append_id(void *text, const Run *run)
{
    text_printf(text, "%ju ", run->id);
}

/* Returns how many pages there were. */
static int list_all(Store *store, RunQuery query, Text *ids)
{
    Error error;
    int pages = 0;
    do {
        assert_ok(store_list_runs(store, &query, append_id, ids, &query.before, &error));
        pages++;
    } while (query.before);
    return pages;
}

static void every_combination_finds_its_runs_even_if_the_clock_went_back(void **state)
{
    Store *store = open_store(state, "a.db");
    fill(store, 1600, "i", "i % 7 = 0");
    for (unsigned bits = 0; bits < 1U << FILTERS; bits++) {
        Text got = {0}, expected = {0};
        list_all(store, query_of(bits), &got);
        for (unsigned id = 1600; id > 0; id--) {
            int second = (int)id - (id % 7 == 0 ? 600 : 0);
            bool in_time = (!(bits & 128) || second >= 100) && (!(bits & 256) || second <= 900);
            if (in_time && (id & bits & 127) == (bits & 127)) {
                text_printf(&expected, "%u ", id);
            }
        }
        assert_string_equal(text_string(&got), text_string(&expected));
        text_free(&got);
        text_free(&expected);
    }
    store_close(store);
}

static int count_step(void *steps)
{
    ++*(uint64_t *)steps;
    return 0;
}

/* Of SQLite's virtual machine, for one page. */
static uint64_t steps_for(Store *store, RunQuery query)
{
    uint64_t steps = 0, next = 0;
    Text ids = {0};
    Error error;
    sqlite3_progress_handler(store->readers[0].database, 1, count_step, &steps);
    assert_ok(store_list_runs(store, &query, append_id, &ids, &next, &error));
    sqlite3_progress_handler(store->readers[0].database, 0, NULL, NULL);
    text_free(&ids);
    return steps;
}

/* Each run fails one filter, so any six match a seventh of the runs and all seven match none. */
static void a_page_takes_no_more_steps_among_many_runs(void **state)
{
    Store *few = open_store(state, "few.db"), *many = open_store(state, "many.db");
    fill(few, 1000, "127 - (1 << i % 7)", "false");
    fill(many, 100000, "127 - (1 << i % 7)", "false");
    for (unsigned bits = 0; bits < 1U << FILTERS; bits++) {
        RunQuery query = query_of(bits);
        for (query.before = 0; query.before <= 500; query.before += 500) {
            uint64_t small = steps_for(few, query), large = steps_for(many, query);
            require(small > 0 && large < small * 3 / 2, "Filters %#x: %ju steps, then %ju", bits,
                    small, large);
        }
    }
    RunQuery search = {.search = "absent", .limit = PAGE};
    assert_in_range(steps_for(many, search), 1, steps_for(few, search) * 3 / 2);
    store_close(few);
    store_close(many);
}

static void skip_point(void *context, const Point *point)
{
    (void)context;
    (void)point;
}

/* Runs 1 to 3 are the ones that a sweep wants. Each newer one differs in one column. */
static uint64_t steps_for_sweep(Store *store, int count)
{
    Text sql = {0}, ids = {0};
    text_printf(&sql,
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)"
                " INSERT INTO runs (chip, op, dtype, shape, shape2, kind, method, scheme, source,"
                " status, version) SELECT 'A', 'add', 'int8', '[1]', '[1]',"
                " iif(b = 0, 'device', 'host'), iif(b = 1, 'other', 'source'),"
                " iif(b = 2, 'even', 'balanced'), iif(b = 3, 'theirs', 'mine'), 'done', '1'"
                " FROM (SELECT iif(i <= 3, -1, i %% 4) AS b FROM n)",
                count);
    Error error;
    assert_ok(sql_execute(&store->writer, sql.data, &error));
    MeasuredQuery query = {RUN_HOST, "a",      "add",      "int8", "[1]", "[1]",
                           NULL,     "source", "balanced", "mine", 4,     false};
    uint64_t steps = 0;
    sqlite3_progress_handler(store->readers[0].database, 1, count_step, &steps);
    assert_ok(store_each_measured(store, &query, append_id, skip_point, &ids, &error));
    sqlite3_progress_handler(store->readers[0].database, 0, NULL, NULL);
    assert_string_equal(text_string(&ids), "3 2 1 ");
    text_free(&sql);
    text_free(&ids);
    store_close(store);
    return steps;
}

static void a_sweep_takes_no_more_steps_among_many_runs(void **state)
{
    uint64_t few = steps_for_sweep(open_store(state, "few.db"), 10);
    assert_in_range(steps_for_sweep(open_store(state, "many.db"), 5000), 1, few);
}

static void search_goes_on_from_window_to_window(void **state)
{
    Error error;
    Store *store = open_store(state, "a.db");
    fill(store, 2500, "127", "false");
    assert_ok(store_edit_run(store, 1501, &(RunEdit){.label.wanted = "Baseline 100%"}, &error));
    assert_ok(store_edit_run(store, 1500, &(RunEdit){.note.wanted = "基线 baseLINE 100%"}, &error));
    assert_ok(store_edit_run(store, 7, &(RunEdit){.label.wanted = "baseline 1000"}, &error));
    assert_ok(store_edit_run(store, 1, &(RunEdit){.note.wanted = "baseline 100%"}, &error));
    Text ids = {0};
    assert_int_equal(list_all(store, (RunQuery){.search = "baseline 100%", .limit = 9}, &ids), 3);
    list_all(store, (RunQuery){.search = "基线", .label = "x", .limit = 1}, &ids);
    assert_string_equal(ids.data, "1501 1500 1 1500 ");
    text_free(&ids);
    store_close(store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(every_combination_finds_its_runs_even_if_the_clock_went_back),
        scratch_test(a_page_takes_no_more_steps_among_many_runs),
        scratch_test(a_sweep_takes_no_more_steps_among_many_runs),
        scratch_test(search_goes_on_from_window_to_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
