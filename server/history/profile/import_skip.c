/* Counts the rows that an import skips, by reason. */
#include <assert.h>

#include "core/base/text.h"
#include "history/profile/import_state.h"

static bool is_listed(const char *list, const char *item)
{
    size_t length = strlen(item);
    for (const char *at = list; (at = strstr(at, item)); at++) {
        if ((at == list || at[-1] == ' ') && (at[length] == ',' || !at[length])) {
            return true;
        }
    }
    return false;
}

void import_skip(Import *import, const char *reason, uint64_t count, const char *op)
{
    ImportReport *report = import->report;
    SkippedRows *rows = report->skipped;
    while (rows->reason && strcmp(rows->reason, reason) != 0) {
        rows++;
    }
    report->reason_count += !rows->reason;
    assert(report->reason_count < MAX_SKIP_REASONS);
    rows->reason = reason;
    rows->count += count;
    if (*op && strlen(rows->operators) + strlen(", ") + strlen(op) < sizeof rows->operators &&
        !is_listed(rows->operators, op)) {
        list_add(rows->operators, sizeof rows->operators, op);
    }
}
