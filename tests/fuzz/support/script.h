/* An input whose lines are each a word and some numbers, such as "copy_in 1 -2 0x20". */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    MAX_STATEMENTS = 128,
    STATEMENT_NUMBERS = 8,
};

typedef struct {
    const char *word;
    uint64_t numbers[STATEMENT_NUMBERS]; /* 0 where the line has none. A negative one wraps round */
} Statement;

typedef struct {
    size_t count; /* at least 1 */
    Statement items[MAX_STATEMENTS];
} Script;

/* The words point into the text, which is cut up. Lines past the limit are left out. */
void script_read(char *text, Script *script);
