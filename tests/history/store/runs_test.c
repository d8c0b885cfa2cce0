#include "support/test.h"

#include <stdio.h>

#include "core/base/text.h"
#include "history/store/history.h"
#include "history/store/sql.h"

static Store *open_store(void **state)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/a.db", (const char *)*state);
    Error error;
    Store *store = store_open(path, &error);
    assert_ok(store);
    return store;
}

static uint64_t add_run(Store *store, const char *op, const char *label)
{
    Run run = {.label = label, .chip = "Ascend910B1", .op = op, .seed = UINT64_MAX, .version = "1"};
    uint64_t id = 0;
    Error error;
    assert_ok(store_add_run(store, &run, &id, &error));
    return id;
}

static void describe_run(void *text, const Run *run)
{
    assert_int_equal(run->seed, UINT64_MAX);
    text_printf(text, "%s %g %s", run_statuses[run->status].name, run->progress,
                run->error ? run->error : "-");
}

static void describe_point(void *text, const Point *point)
{
    text_printf(text, "; %ju", point->block_dim);
    if (point->planned) {
        text_printf(text, " planned %g", point->core_utilization);
    }
    if (point->measured) {
        text_printf(text, " took %g", point->host.median_ms);
    }
    for (size_t i = 0; i < point->host.block_count; i++) {
        text_printf(text, " %g", point->host.block_ms[i]);
    }
    text_add(text, point->error ? point->error : "");
}

static void assert_run(Store *store, uint64_t id, const char *expected)
{
    Text text = {0};
    Error error;
    assert_ok(store_read_run(store, id, describe_run, describe_point, &text, &error));
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

static void points_keep_their_order_and_their_gaps(void **state)
{
    Error error;
    Store *store = open_store(state);
    uint64_t id = add_run(store, "add", NULL);
    assert_run(store, id, "queued 0 -");
    const Point points[] = {
        {.block_dim = 2,
         .planned = true,
         .core_utilization = 0.5,
         .measured = true,
         .host = {.median_ms = 3, .block_count = 2, .block_ms = {1.5F, 0.25F}}},
        {.block_dim = 2, .planned = true, .core_utilization = 1, .error = " too large"},
        {.block_dim = 1, .error = " no plan"},
    };
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        assert_ok(store_advance_run(store, id, 0.75, &points[i], &error));
    }
    store_close(store);
    store = open_store(state);
    assert_run(store, id,
               "running 0.75 -; 2 planned 0.5 took 3 1.5 0.25; 2 planned 1 too large; 1 no plan");
    store_close(store);
}

static void first_ending_stands(void **state)
{
    Error error;
    Store *store = open_store(state);
    uint64_t failed = add_run(store, "add", NULL), done = add_run(store, "add", NULL);
    uint64_t left = add_run(store, "add", NULL);
    bool was_live = false;
    assert_ok(store_end_run(store, failed, RUN_FAILED, "why", &was_live, &error));
    assert_true(was_live);
    assert_ok(store_advance_run(store, failed, 0.5, &(Point){.block_dim = 1}, &error));
    assert_ok(store_end_run(store, failed, RUN_DONE, NULL, &was_live, &error));
    assert_false(was_live);
    assert_ok(store_end_run(store, done, RUN_DONE, NULL, NULL, &error));
    assert_ok(store_interrupt_runs(store, &error));

    assert_run(store, failed, "failed 0 why");
    assert_run(store, done, "done 1 -");
    assert_run(store, left, "interrupted 0 -");
    store_close(store);
}

static void removal_takes_the_points_and_retires_the_id(void **state)
{
    Error error;
    Store *store = open_store(state);
    uint64_t id = add_run(store, "add", NULL);
    assert_ok(store_advance_run(store, id, 1, &(Point){.block_dim = 1}, &error));
    assert_ok(store_delete_run(store, id, &error));
    assert_false(store_delete_run(store, id, &error));
    assert_int_equal(error.kind, ERROR_NOT_FOUND);
    assert_int_equal(add_run(store, "add", NULL), id + 1);

    Statement select = statement_prepare(store->readers, "SELECT 1 FROM points");
    assert_false(statement_next(&select));
    assert_ok(statement_finish(&select, &error));
    store_close(store);
}

static void append_id(void *text, const Run *run)
{
    text_printf(text, "%ju", run->id);
}

static void assert_pages(Store *store, RunQuery query, const char *expected)
{
    Text text = {0};
    Error error;
    do {
        assert_ok(store_list_runs(store, &query, append_id, &text, &query.before, &error));
        text_add(&text, "|");
    } while (query.before);
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

static void pages_hold_each_match_once_newest_first(void **state)
{
    Store *store = open_store(state);
    for (int id = 1; id <= 6; id++) {
        add_run(store, id % 2 ? "add" : "mul", id % 3 ? "plain" : "' OR 1 --");
    }
    assert_pages(store, (RunQuery){.limit = 4}, "6543|21|");
    assert_pages(store, (RunQuery){.limit = 3, .chip = "ascend910b1"}, "654|321|");
    assert_pages(store, (RunQuery){.limit = 2, .op = "add"}, "53|1|");
    assert_pages(store, (RunQuery){.limit = 1, .op = "mul", .label = "' OR 1 --"}, "6|");
    assert_pages(store, (RunQuery){.limit = 9, .kind = "host", .status = "done"}, "|");
    store_close(store);
}

static void describe_operands(void *text, const Run *run)
{
    assert_null(run->chip);
    assert_null(run->op);
    for (size_t i = 0; i < run->kernel->operand_count; i++) {
        const KernelOperand *operand = &run->kernel->operands[i];
        char shape[SHAPE_TEXT_SIZE];
        text_printf(text, "%s %s %s %s; ", operand->name, operand_roles[operand->role].name,
                    dtype_name(operand->dtype),
                    operand->has_shape ? shape_format(&operand->shape, shape) : "-");
    }
}

static void a_run_needs_no_chip_or_operator_and_keeps_each_operand(void **state)
{
    static const KernelOperand operands[] = {
        {"mask", ROLE_INPUT, DTYPE_BOOL, true, {2, {4, 1}}},
        {"scale", ROLE_INPUT, DTYPE_FLOAT32, true, {0}},
        {"x", ROLE_INPUT, DTYPE_FLOAT16, true, {1, {MAX_ELEMENTS}}},
        {"work", ROLE_TEMPORARY, DTYPE_UINT16, false, {0}},
        {"values", ROLE_OUTPUT, DTYPE_FLOAT16, true, {1, {3}}},
        {"indices", ROLE_OUTPUT, DTYPE_INT64, true, {2, {3, 0}}},
    };
    KernelDescription kernel = {
        .by = DESCRIBED_BY_OPERANDS, .operands = operands, .operand_count = COUNT_OF(operands)};
    Store *store = open_store(state);
    Error error;
    uint64_t id = 0, next = 0;
    assert_ok(store_add_run(store, &(Run){.version = "1", .kernel = &kernel}, &id, &error));
    Text text = {0};
    assert_ok(store_list_runs(store, &(RunQuery){.kind = "host", .limit = 9}, describe_operands,
                              &text, &next, &error));
    assert_string_equal(text_string(&text),
                        "mask input bool [4, 1]; scale input float32 []; "
                        "x input float16 [72057594037927936]; work temp uint16 -; "
                        "values output float16 [3]; indices output int64 [3, 0]; ");
    text_free(&text);
    store_close(store);
}

static void a_kind_from_a_newer_version_is_stored_but_not_misread(void **state)
{
    Store *store = open_store(state);
    Error error;
    assert_ok(sql_execute(&store->writer,
                          "INSERT INTO runs (kind, status, version) VALUES ('new', 'done', '9')",
                          &error));
    assert_false(store_read_run(store, 1, describe_run, describe_point, NULL, &error));
    assert_contains(error.message, "Run 1 has the value \"new\"");
    store_close(store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(points_keep_their_order_and_their_gaps),
        scratch_test(first_ending_stands),
        scratch_test(removal_takes_the_points_and_retires_the_id),
        scratch_test(pages_hold_each_match_once_newest_first),
        scratch_test(a_run_needs_no_chip_or_operator_and_keeps_each_operand),
        scratch_test(a_kind_from_a_newer_version_is_stored_but_not_misread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
