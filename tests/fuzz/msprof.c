/* Profiles, through their import: a line with the URL's query, then files between form feeds.
 * Every row is imported or skipped for a reason. Sent again as Notepad saves them, the files add
 * nothing. Their runs can be exported. */

#include "fuzz/support/answer.h"
#include "fuzz/support/fuzz.h"
#include "fuzz/support/service.h"
#include "history/store/history.h"

enum {
    MOST_FILES = 4
};

static void add_file(Spool *spool, HttpPart *part, const char *bytes, size_t size, bool resaved)
{
    Text saved = resaved ? as_notepad_saves(bytes, size) : (Text){0};
    Error error;
    *part = (HttpPart){.name = "file", .filename = "profile.csv"};
    expect_ok(spool_append(spool, &part->spooled, saved.length ? saved.data : bytes,
                           saved.length ? saved.length : size, &error));
    text_free(&saved);
}

static cJSON *import(const char *query, const char *at, const char *end, bool resaved)
{
    Spool spool = {0};
    HttpPart parts[MOST_FILES];
    HttpRequest request = {.parts = parts};
    while (at && request.part_count < MOST_FILES) {
        const char *feed = memchr(at, '\f', (size_t)(end - at));
        add_file(&spool, &parts[request.part_count++], at, (size_t)((feed ? feed : end) - at),
                 resaved);
        at = feed ? feed + 1 : NULL;
    }
    Text url = {0};
    text_printf(&url, "/api/v1/runs/import?chip=910B1&%s", query);
    cJSON *report = answer(fuzz_api(), "POST", url.data, request);
    text_free(&url);
    spool_free(&spool);
    return report;
}

static void expect_every_row_counted(const cJSON *report)
{
    uint64_t rows = whole_member(report, "rows_imported");
    const cJSON *skipped = NULL, *reasons = member(report, "rows_skipped");
    cJSON_ArrayForEach (skipped, reasons) {
        rows += whole_member(skipped, "count");
    }
    expect(rows == whole_member(report, "rows_read"), "%s", cJSON_PrintUnformatted(report));
}

static void expect_export(const char *url)
{
    cJSON *reply = answer_text(fuzz_api(), "GET", url, "");
    expect(reply, "%s", url);
    cJSON_Delete(reply);
}

/* Leaves the database empty for the next input. */
static void delete_runs(const cJSON *report)
{
    const cJSON *run = NULL, *runs = member(report, "runs");
    cJSON_ArrayForEach (run, runs) {
        Error error;
        expect_ok(store_delete_run(fuzz_service()->store, whole_member(run, "id"), &error));
    }
}

bool fuzz_target(char *input, size_t size)
{
    char *files = input;
    const char *query = take_line(&files);
    cJSON *report = import(query, files, input + size, false);
    if (!report) {
        return false;
    }
    expect_every_row_counted(report);
    cJSON *again = import(query, files, input + size, true);
    expect(again, "the files are refused the second time");
    expect_every_row_counted(again);
    expect(whole_member(again, "rows_imported") == 0 &&
               whole_member(again, "rows_read") == whole_member(report, "rows_read"),
           "%s", cJSON_PrintUnformatted(again));
    expect_export("/api/v1/runs/export?format=csv");
    expect_export("/api/v1/runs/export?format=json");
    delete_runs(report);
    cJSON_Delete(again);
    cJSON_Delete(report);
    return true;
}
