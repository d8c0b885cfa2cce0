/* The errors, warnings and notes that the checks find in a plan. */
#pragma once

#include "core/base/severity.h"
#include "planner/plan/plan.h"

enum {
    MAX_FINDINGS = 32,
    FIX_SIZE = 320
};

typedef struct {
    const char *code;
    Severity severity;

    /* Where it first shows, if `range` is not empty, and how many elements it affects in all. */
    uint64_t block;
    Range range;
    uint64_t elements;

    char message[MESSAGE_SIZE], fix[FIX_SIZE]; /* empty in a terse list */
} Finding;

/* The findings are kept in order of severity. The struct is large, so start one with findings_clear
 * and not with an initialiser. */
typedef struct {
    size_t count;
    bool terse; /* leaves out the messages, which take most of the time */
    Finding items[MAX_FINDINGS];
} Findings;

static inline void findings_clear(Findings *findings)
{
    findings->count = 0;
    findings->terse = false;
}

/* Use the result to add the fix and the place. It is valid until the next finding is added. */
Finding *finding_add(Findings *findings, Severity severity, const char *code, const char *format,
                     ...) PRINTF_LIKE(4);
void finding_fix(Finding *finding, const char *format, ...) PRINTF_LIKE(2);

/* Records the place, and ends the message with it. */
void finding_place(Finding *finding, uint64_t block, Range range, uint64_t elements);

static inline bool findings_have_error(const Findings *findings)
{
    return findings->count > 0 && findings->items[0].severity == SEVERITY_ERROR;
}

/* The first with that code, or NULL. */
const Finding *findings_find(const Findings *findings, const char *code);

/* How many outputs are never written, from all causes together. */
uint64_t findings_unwritten(const Findings *findings);
