/* What the reader of a recipe stepped over. None of it is checked, so replies must list it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_LINE_RANGES = 8,
    MAX_SKIPPED_NAMES = 36, /* more than the reader knows */
    SKIPPED_NAME_SIZE = 20,
    MAX_DIFFERENT_COUNTS = 4,
    COUNT_TEXT_SIZE = 48
};

/* Line numbers, as ranges of neighbouring lines in rising order. */
typedef struct {
    int count;
    bool has_more; /* there are later lines than those that are kept */
    struct {
        int first, last;
    } ranges[MAX_LINE_RANGES];
} Lines;

typedef struct {
    char name[SKIPPED_NAME_SIZE];
    Lines lines;
} SkippedName;

/* The element count that an instruction is given. */
typedef struct {
    char text[COUNT_TEXT_SIZE]; /* its value if that is known, or else how it is written */
    uint64_t value;             /* if `is_known` */
    bool is_known;
    const char *instruction; /* its name, which is never freed */
    int line;
} WrittenCount;

typedef struct {
    int name_count, different_count;
    SkippedName names[MAX_SKIPPED_NAMES]; /* of calls and declarations, in order of appearance */
    Lines count_lines;

    /* Compare's count is often padded on purpose, so only its least known value is kept. Of the
     * other instructions' counts, the first use of each is kept. */
    WrittenCount shortest_compare, different[MAX_DIFFERENT_COUNTS];
} Skipped;

void skipped_clear(Skipped *skipped);
void skipped_add_name(Skipped *skipped, const char *name, int line);
void skipped_add_count(Skipped *skipped, const WrittenCount *count, bool is_compare);
