#include "planner/plan/finding.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Finding *finding_add(Findings *findings, Severity severity, const char *code, const char *format,
                     ...)
{
    assert(findings->count < MAX_FINDINGS); /* each check adds a bounded few */
    Finding *finding = &findings->items[findings->count++];
    for (; finding > findings->items && finding[-1].severity > severity; finding--) {
        *finding = finding[-1];
    }
    memset(finding, 0, offsetof(Finding, message));
    finding->code = code;
    finding->severity = severity;
    finding->message[0] = finding->fix[0] = '\0';
    if (!findings->terse) {
        va_list arguments;
        va_start(arguments, format);
        message_vformat(finding->message, sizeof finding->message, format, arguments);
        va_end(arguments);
    }
    return finding;
}

void finding_fix(Finding *finding, const char *format, ...)
{
    if (finding->message[0]) {
        va_list arguments;
        va_start(arguments, format);
        message_vformat(finding->fix, sizeof finding->fix, format, arguments);
        va_end(arguments);
    }
}

void finding_place(Finding *finding, uint64_t block, Range range, uint64_t elements)
{
    assert(range.length > 0);
    finding->block = block;
    finding->range = range;
    finding->elements = elements;
    if (finding->message[0]) {
        message_add(finding->message, sizeof finding->message,
                    "It first shows at block %ju, elements %ju to %ju.", block, range.offset,
                    range.offset + range.length - 1);
    }
}

const Finding *findings_find(const Findings *findings, const char *code)
{
    for (size_t i = 0; i < findings->count; i++) {
        if (strcmp(findings->items[i].code, code) == 0) {
            return &findings->items[i];
        }
    }
    return NULL;
}

uint64_t findings_unwritten(const Findings *findings)
{
    uint64_t total = 0;
    for (size_t i = 0; i < findings->count && findings->items[i].severity == SEVERITY_ERROR; i++) {
        const Finding *finding = &findings->items[i];
        total += strcmp(finding->code, "uncovered") == 0 ? finding->elements : 0;
    }
    return total;
}
