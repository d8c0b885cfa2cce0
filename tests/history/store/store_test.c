#include "support/test.h"

#include <sqlite3.h>
#include <stdio.h>
#include <unistd.h>

#include "core/base/text.h"
#include "history/store/chips.h"
#include "history/store/sql.h"

static const char *in_folder(void **state, const char *name, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%s", (const char *)*state, name);
    return path;
}

static Store *open_store(const char *path)
{
    Error error;
    Store *store = store_open(path, &error);
    assert_ok(store);
    return store;
}

/* With `keep_log`, the changes stay in the write-ahead log, as they do after a crash. */
static void edit(const char *path, const char *sql, bool keep_log)
{
    sqlite3 *database = NULL;
    assert_int_equal(sqlite3_open(path, &database), SQLITE_OK);
    sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keep_log, NULL);
    assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
}

static void assert_refused_untouched(const char *path, const char *reason)
{
    Error error;
    Text before = {0}, after = {0};
    assert_ok(text_read_file(&before, path, MIB, &error));
    assert_null(store_open(path, &error));
    assert_contains(error.message, path);
    assert_contains(error.message, reason);
    assert_ok(text_read_file(&after, path, MIB, &error));
    assert_int_equal(after.length, before.length);
    assert_memory_equal(after.data, before.data, before.length);
    text_free(&before);
    text_free(&after);
}

static void newer_database_is_refused_untouched(void **state)
{
    char path[PATH_MAX];
    store_close(open_store(in_folder(state, "a.db", path)));
    edit(path, "PRAGMA user_version = 9999", true);
    assert_refused_untouched(path, "newer version");
    edit(path, "PRAGMA journal_mode = DELETE", false);
    assert_refused_untouched(path, "newer version");
}

static void other_files_are_refused_untouched(void **state)
{
    char path[PATH_MAX];
    edit(in_folder(state, "theirs.db", path), "CREATE TABLE notes (text)", false);
    assert_refused_untouched(path, "not a Tilescope database");
    assert_int_equal(access(in_folder(state, "theirs.db-lock", path), F_OK), -1);

    write_file(*state, "notes.txt", "These are somebody's notes.\n");
    assert_refused_untouched(in_folder(state, "notes.txt", path), "not a database");
    write_file(*state, "byte", "\n");
    assert_refused_untouched(in_folder(state, "byte", path), "not a Tilescope database");
}

static void empty_file_becomes_a_database(void **state)
{
    char path[PATH_MAX];
    write_file(*state, "a.db", "");
    store_close(open_store(in_folder(state, "a.db", path)));
    edit(path, "SELECT id FROM runs", false);
}

static void unusable_path_is_explained(void **state)
{
    char path[PATH_MAX];
    Error error;
    assert_null(store_open(in_folder(state, "absent/a.db", path), &error));
    assert_contains(error.message, "folder that exists");
    assert_null(store_open(*state, &error));
    assert_contains(error.message, "it is a file");
}

static void one_server_at_a_time(void **state)
{
    char path[PATH_MAX], link[PATH_MAX];
    Store *first = open_store(in_folder(state, "a.db", path));
    assert_int_equal(symlink(path, in_folder(state, "link.db", link)), 0);
    Error error;
    assert_null(store_open(link, &error));
    assert_contains(error.message, "Another Tilescope server");
    store_close(first);
    store_close(open_store(path));
}

static void append_chip(void *context, const char *name, const char *bytes, size_t size)
{
    text_printf(context, "%s=", name);
    text_append(context, bytes, size);
}

static void chips_are_kept_byte_for_byte(void **state)
{
    char path[PATH_MAX];
    Error error;
    Store *store = open_store(in_folder(state, "a.db", path));
    assert_ok(store_put_chip(store, "b'", "old", 3, false, &error));
    assert_ok(store_put_chip(store, "b'", "old", 3, false, &error));
    assert_false(store_put_chip(store, "b'", "new", 3, false, &error));
    assert_int_equal(error.kind, ERROR_CONFLICT);
    assert_ok(store_put_chip(store, "b'", "\xFF\0z", 3, true, &error));
    assert_ok(store_put_chip(store, "a", "1", 1, false, &error));
    assert_ok(store_put_chip(store, "c", "2", 1, false, &error));
    assert_ok(store_delete_chip(store, "c", &error));
    assert_false(store_delete_chip(store, "c", &error));
    assert_int_equal(error.kind, ERROR_NOT_FOUND);
    store_close(store);

    store = open_store(path);
    Text seen = {0};
    assert_ok(store_each_chip(store, append_chip, &seen, &error));
    assert_int_equal(seen.length, 9);
    assert_memory_equal(seen.data, "a=1b'=\xFF\0z", 9);
    text_free(&seen);
    store_close(store);
}

static void full_disk_is_explained_and_loses_nothing(void **state)
{
    char path[PATH_MAX];
    Error error;
    Store *store = open_store(in_folder(state, "a.db", path));
    assert_ok(store_put_chip(store, "a", "1", 1, false, &error));

    /* SQLite reports its page limit just as it does a full disk. */
    static const char large[64 * KIB];
    assert_ok(sql_execute(&store->writer, "PRAGMA max_page_count = 1", &error));
    assert_false(store_put_chip(store, "b", large, sizeof large, false, &error));
    assert_contains(error.message, "is full");

    Text seen = {0};
    assert_ok(store_each_chip(store, append_chip, &seen, &error));
    assert_string_equal(text_string(&seen), "a=1");
    assert_ok(sql_execute(&store->writer, "PRAGMA max_page_count = 1000", &error));
    assert_ok(store_put_chip(store, "b", large, sizeof large, false, &error));
    text_free(&seen);
    store_close(store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(newer_database_is_refused_untouched),
        scratch_test(other_files_are_refused_untouched),
        scratch_test(empty_file_becomes_a_database),
        scratch_test(unusable_path_is_explained),
        scratch_test(one_server_at_a_time),
        scratch_test(chips_are_kept_byte_for_byte),
        scratch_test(full_disk_is_explained_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
