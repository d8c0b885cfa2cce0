/* A table as a program or a spreadsheet saves it, read row by row in bounded memory.
 *
 * The encoding and the delimiter are found from the file. Whatever stands above the header is
 * passed over, as are empty rows. */
#pragma once

#include <stdatomic.h>

#include "core/base/spool.h"

enum {
    MAX_CSV_CELLS = 1024,
    MAX_CSV_ROW = 1 << 20,  /* bytes */
    MAX_TITLE_LINES = 1000, /* above the header */
};

/* Cells have no space around them. A visitor may change them; they live until it returns. */
typedef struct {
    char *cells[MAX_CSV_CELLS];
    size_t count;   /* up to the last cell that is not empty */
    size_t written; /* with the empty ones after that */
    char delimiter;
    int line; /* where the row starts, from 1 */
} CsvRow;

typedef enum {
    CSV_GO_ON,
    CSV_STOP,
    CSV_FAIL, /* the error is set */
} CsvStep;

typedef struct {
    SpoolSpan span;
    const char *encoding;      /* from encoding_choose */
    const atomic_bool *cancel; /* may be NULL */

    /* Is offered each line, split at each delimiter in turn, until it accepts one. */
    bool (*take_header)(void *context, const CsvRow *row);
    CsvStep (*take_row)(void *context, CsvRow *row, Error *error);
    void *context;
} CsvSource;

/* Succeeds, having visited no row, if no header is accepted. An error gives its line. */
bool csv_read(const CsvSource *source, Error *error);
