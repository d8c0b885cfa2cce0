/* What a checker has seen, before it is known whether it matters.
 *
 * Much that looks wrong is harmless: kernels read past a buffer and compute on garbage in every
 * padded tail. So a checker raises a suspicion, and marks the bits whose values it doubts. The
 * marks follow the data. A suspicion is confirmed when one of its marks reaches an output or an
 * address, or by its checker when there is no doubt. */
#pragma once

#include "simulator/contract/finding.h"

/* X(kind, code, weight until it is confirmed, weight afterwards, whether it stands for garbage)
 *
 * Garbage can be varied between two launches, which shows whether a GetValue of it matters. */
/* clang-format off */
#define EACH_SUSPICION(X)                                               \
    X(UB_OVERFLOW,      UB_OVERFLOW,      WARNING, ERROR,   false)      \
    X(SELECT_RESERVE,   UB_OVERFLOW,      WARNING, WARNING, false)      \
    X(UB_WRITE_OUTSIDE, UB_OUT_OF_BOUNDS, WARNING, ERROR,   false)      \
    X(UB_READ_OUTSIDE,  UB_OUT_OF_BOUNDS, WARNING, ERROR,   true)       \
    X(GM_WRITE_OUTSIDE, GM_OUT_OF_BOUNDS, ERROR,   ERROR,   false)      \
    X(GM_WRITE_SLACK,   GM_OUT_OF_BOUNDS, WARNING, WARNING, false)      \
    X(GM_READ_OUTSIDE,  GM_OUT_OF_BOUNDS, WARNING, ERROR,   true)       \
    X(INPUT_WRITTEN,    GM_OUT_OF_BOUNDS, WARNING, WARNING, false)      \
    X(MISALIGNED,       MISALIGNED,       ERROR,   ERROR,   false)      \
    X(OPERAND_OVERLAP,  OPERAND_OVERLAP,  WARNING, ERROR,   false)      \
    X(PIPE_RACE,        RACE,             WARNING, ERROR,   false)      \
    X(CORE_RACE,        RACE,             SILENT,  ERROR,   false)      \
    X(OVERLAP,          OVERLAP,          WARNING, ERROR,   false)      \
    X(OUTPUT_OVERLAP,   OVERLAP,          SILENT,  ERROR,   false)      \
    X(EQUAL_OVERLAP,    OVERLAP,          WARNING, WARNING, false)      \
    X(BLIND_OVERLAP,    OVERLAP,          WARNING, WARNING, false)      \
    X(CLEARED_FLAGS,    OVERLAP,          SILENT,  SILENT,  false)      \
    X(SHARED_LINE,      OVERLAP,          WARNING, ERROR,   false)      \
    X(UNWRITTEN_UB,     UNINITIALISED,    SILENT,  ERROR,   true)       \
    X(UNWRITTEN_GM,     UNINITIALISED,    SILENT,  ERROR,   true)       \
    X(UNDEFINED,        UNINITIALISED,    SILENT,  ERROR,   true)       \
    X(STALE,            UNINITIALISED,    SILENT,  ERROR,   true)       \
    X(ASSUMED_ZERO,     UNINITIALISED,    SILENT,  WARNING, false)      \
    X(SMALLER_OUTPUT,   UNCOVERED,        WARNING, WARNING, false)      \
    X(UNCOVERED,        UNCOVERED,        ERROR,   ERROR,   false)

#define SUSPICION_ENUMERATOR(kind, code, before, after, garbage) SUSPECT_##kind,
typedef enum {
    EACH_SUSPICION(SUSPICION_ENUMERATOR)
} SuspicionKind;
/* clang-format on */

/* What is known about the value of a bit: one of these, or the mark of a suspicion. */
typedef uint64_t Mark;
enum {
    MARK_UNWRITTEN,
    MARK_SOUND,
    FIRST_SUSPICION_MARK,
    MAX_SUSPICIONS = 2048,
};

typedef struct {
    SuspicionKind kind;
    const char *file;
    int line;
    int64_t subject; /* tells apart those of one kind and line: a buffer's line, a region, ... */
    Mark mark;
    bool confirmed;
    int64_t lowest_bit;      /* of its region, for an overlap of cores */
    OperatorFinding finding; /* its checker words it, while `is_new` */
    bool is_new;
} Suspicion;

/* Zeroed, it is empty. */
typedef struct {
    size_t count;
    Suspicion *items[MAX_SUSPICIONS];
    bool incomplete; /* there was no room for one, and `spare` took its place */
    Suspicion spare;
} Suspicions;

/* Finds or adds a suspicion. Never NULL. `file` must outlive the list. */
Suspicion *suspicions_raise(Suspicions *list, SuspicionKind kind, const char *file, int line,
                            int64_t subject);
Suspicion *suspicions_find(Suspicions *list, Mark mark);
FaultCode suspicion_code(const Suspicion *suspicion);
bool suspicion_is_garbage(const Suspicion *suspicion);

/* Adds the findings, without those that only follow from another. */
void suspicions_publish(const Suspicions *list, OperatorFindings *findings);
void suspicions_free(Suspicions *list);
