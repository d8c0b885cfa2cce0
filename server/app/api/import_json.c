#include "app/api/import_json.h"

#include <stdlib.h>

#include "app/api/run_json.h"
#include "core/json/write.h"
#include "history/profile/chip_evidence.h"

bool put_imported_runs(Text *out, const Service *service, const uint64_t *ids, size_t count,
                       Lease *lease, Error *error)
{
    lease_set(lease, 0);
    open_array(out, "runs");
    for (size_t i = 0, listed = 0; i < count && lease_take(lease, out->length - listed, error);
         i++) {
        listed = out->length;
        /* Someone may have deleted it already. */
        Text run = {0};
        bool found = put_run(&run, NULL, service, ids[i], error);
        if (found && !run.failed) {
            put_json(out, NULL, run.data);
        }
        out->failed |= run.failed;
        text_free(&run);
        if (!found && error->kind != ERROR_NOT_FOUND) {
            return false;
        }
    }
    close_array(out);
    return true;
}

bool put_chip_doubts(Text *out, const Service *service, const ChipSigns *signs, Error *error)
{
    size_t count = 0;
    Chip *chips = catalogue_list(service->chips, &count, error);
    if (!chips) {
        return false;
    }
    Doubts doubts = {0};
    Chip named;
    Error deleted;
    if (catalogue_find(service->chips, signs->chip, NULL, &named, &deleted)) {
        judge_chips(signs, &named, chips, &count, &doubts);
    }
    open_array(out, "warnings");
    for (size_t i = 0; i < doubts.count; i++) {
        open_object(out, NULL);
        put_string(out, "code", doubts.items[i].code);
        put_string(out, "message", doubts.items[i].message);
        close_object(out);
    }
    close_array(out);
    open_array(out, "likely_chips");
    for (size_t i = 0; doubts.count > 0 && i < count; i++) {
        put_string(out, NULL, chips[i].name);
    }
    close_array(out);
    free(chips);
    return true;
}

static void put_skipped_rows(Text *out, const ImportReport *report)
{
    open_array(out, "rows_skipped");
    for (size_t i = 0; i < report->reason_count; i++) {
        const SkippedRows *rows = &report->skipped[i];
        open_object(out, NULL);
        put_string(out, "reason", translate(rows->reason));
        put_uint(out, "count", rows->count);
        put_string(out, "operators", *rows->operators ? rows->operators : NULL);
        close_object(out);
    }
    close_array(out);
}

bool put_import_report(Text *out, const Service *service, const ImportReport *report, Lease *lease,
                       Error *error)
{
    open_object(out, NULL);
    put_positive(out, "import_id", report->import_id);
    if (!put_chip_doubts(out, service, &report->signs, error) ||
        !put_imported_runs(out, service, report->run_ids, report->run_count, lease, error)) {
        return false;
    }
    put_uint(out, "runs_added", report->runs_added);
    put_bool(out, "duplicate", report->run_count > 0 && report->rows_imported == 0);
    put_uint(out, "rows_read", report->rows_read);
    put_uint(out, "rows_imported", report->rows_imported);
    put_skipped_rows(out, report);
    close_object(out);
    return true;
}
