/* What a check found. */
#pragma once

#include "simulator/search/check.h"

enum {
    MAX_CHECK_CHIPS = 64,
    MAX_CHECK_FINDINGS = 48,
    MAX_SENTENCES = 48,
};

/* One cause. */
typedef struct {
    OperatorFinding
        finding;           /* as the example gives it, with the severity that the check gives it */
    LaunchReport *example; /* the smallest case that was found; NULL if it needs no case */
    char condition[MESSAGE_SIZE]; /* when it shows, such as only with a guess; may be empty */
    char pattern[MESSAGE_SIZE];   /* which sizes pass; may be empty */
    Text repeat;                  /* a shell command that runs the example */
    Text launch;                  /* the same as the body of a request; empty if there is none */
    bool is_unrepeated;           /* an error that did not show again in new processes */
    uint64_t cases;
    DTypeSet dtypes; /* of the first input */
    uint64_t chips;  /* a bit for each of the report's chips */
} CheckFinding;

typedef enum {
    BAND_FAILED,
    BAND_WARNED,
    BAND_PASSED,
    BAND_DECLINED,
    BAND_OUTCOME_COUNT,
} BandOutcome;

/* The cases that had one outcome, from one power of two of elements up to the next. */
typedef struct {
    BandOutcome outcome;
    uint64_t cases, least, most;
    Text launch; /* the body of a request for the least; empty if there is none */
} SizeBand;

/* What was tried with one variant on one chip. */
typedef struct {
    size_t chip, variant;
    DType dtype;
    uint64_t cases, failed, declined;
    uint64_t most_elements,
        most_addressed; /* of a tensor that had values, and of one that had none */
    size_t band_count;
    SizeBand *bands; /* the smallest first */
} Coverage;

typedef struct {
    size_t count;
    char items[MAX_SENTENCES][MESSAGE_SIZE];
} Sentences;

struct CheckReport {
    Outcome outcome;
    char name[API_NAME_SIZE];           /* empty if the operator did not build */
    uint64_t seed, cases, failed_cases; /* A case that was declined is not counted. */
    bool auto_sync, confined;
    Language language;       /* of its sentences */
    ReferenceKind reference; /* a right answer that some values were held against */
    double elapsed_ms;       /* on the host, never NPU time */

    size_t finding_count;
    CheckFinding findings[MAX_CHECK_FINDINGS]; /* the errors first */
    Sentences covered, unchecked;

    size_t chip_count, coverage_count, worst_error_count;
    Chip chips[MAX_CHECK_CHIPS];
    Coverage *coverage;
    WorstError worst_errors[DTYPE_COUNT]; /* one for each 16-bit type of an only input */
};

/* Adds a translated sentence, unless one is there that differs from it only in its numbers. */
void sentences_add(Sentences *sentences, const char *format, ...) PRINTF_LIKE(2);

/* Gives a new finding with a copy of `finding`, or NULL if the report is full. */
CheckFinding *check_report_add(CheckReport *report, const OperatorFinding *finding);
