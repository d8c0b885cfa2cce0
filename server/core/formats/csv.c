#include "core/formats/csv.h"

#include <csv.h>
#include <limits.h>
#include <string.h>

#include "core/base/encoding.h"
#include "core/base/text.h"

typedef struct {
    const CsvSource *source;
    struct csv_parser parser;
    bool has_header, stopped;
    Text line; /* the one being gathered */
    int line_number;

    CsvRow row;
    Text cells; /* of that row, each followed by a NUL */
    size_t cell_count, row_bytes;
    bool row_ended;
} Reader;

/* The length of the blank at `at`: a space, a tab, a no-break space or an ideographic one. */
static size_t blank_length(const char *at)
{
    if (*at == ' ' || *at == '\t') {
        return 1;
    }
    if (at[0] == '\xC2' && at[1] == '\xA0') {
        return 2;
    }
    return at[0] == '\xE3' && at[1] == '\x80' && at[2] == '\x80' ? 3 : 0;
}

static char *trim(char *cell)
{
    while (blank_length(cell) > 0) {
        cell += blank_length(cell);
    }
    char *end = strchr(cell, '\0');
    if (end > cell && end[-1] > ' ' && !(end[-1] & 0x80)) {
        return cell;
    }
    end = cell;
    for (char *at = cell; *at;) {
        size_t blank = blank_length(at);
        at += blank ? blank : 1;
        end = blank ? end : at;
    }
    *end = '\0';
    return cell;
}

static void end_cell(void *bytes, size_t length, void *context)
{
    Reader *reader = context;
    text_append(&reader->cells, bytes, length + 1);
    reader->cell_count++;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((Reader *)context)->row_ended = true;
}

static void begin_row(Reader *reader)
{
    reader->cells.length = reader->cell_count = reader->row_bytes = 0;
    reader->row_ended = false;
    reader->row.line = reader->line_number;
}

/* False if the row has too many cells. */
static bool split_row(Reader *reader)
{
    CsvRow *row = &reader->row;
    char *next = reader->cells.data;
    row->count = 0;
    row->written = reader->cell_count;
    for (size_t i = 0; i < reader->cell_count && !reader->cells.failed; i++) {
        char *cell = next;
        next += strlen(cell) + 1;
        cell = trim(cell);
        if (i < MAX_CSV_CELLS) {
            row->cells[i] = cell;
        }
        row->count = *cell ? i + 1 : row->count;
    }
    return row->count <= MAX_CSV_CELLS;
}

static bool parse_line(Reader *reader)
{
    const Text *line = &reader->line;
    reader->row_bytes += line->length;
    return csv_parse(&reader->parser, line->data, line->length, end_cell, end_row, reader) ==
           line->length;
}

/* Each attempt starts with a new parser, so that a stray quote in a title does not affect the lines
 * below it. */
static void try_header(Reader *reader)
{
    for (const char *delimiter = ",;\t|"; *delimiter && !reader->has_header; delimiter++) {
        csv_free(&reader->parser);
        csv_init(&reader->parser, CSV_STRICT | CSV_APPEND_NULL | CSV_REPALL_NL);
        csv_set_delim(&reader->parser, (unsigned char)*delimiter);
        csv_set_blk_size(&reader->parser, 4096);
        begin_row(reader);
        reader->row.delimiter = *delimiter;
        reader->has_header = parse_line(reader) && reader->row_ended && split_row(reader) &&
                             reader->source->take_header(reader->source->context, &reader->row);
    }
    reader->stopped = !reader->has_header && reader->line_number > MAX_TITLE_LINES;
}

static bool refuse_quotes(Error *error)
{
    return FAIL(error, ERROR_INVALID, NULL,
                "A double quote is out of place or never closed, so the cells cannot be told "
                "apart. The file may be cut off or edited; send it as it was written.");
}

static bool take_data(Reader *reader, Error *error)
{
    if (reader->row_ended) {
        begin_row(reader);
    }
    if (!parse_line(reader) || reader->row_bytes > MAX_CSV_ROW) {
        return csv_error(&reader->parser) == CSV_ENOMEM ? FAIL_NO_MEMORY(error)
                                                        : refuse_quotes(error);
    }
    if (!reader->row_ended) {
        return true; /* a quoted cell goes on in the next line */
    }
    if (!split_row(reader)) {
        return FAIL(error, ERROR_INVALID, NULL, "The row has more than %d cells. Remove some.",
                    MAX_CSV_CELLS);
    }
    CsvStep step = reader->row.count == 0
                       ? CSV_GO_ON
                       : reader->source->take_row(reader->source->context, &reader->row, error);
    reader->stopped = step == CSV_STOP;
    return step != CSV_FAIL;
}

static bool take_line(Reader *reader, Error *error)
{
    reader->line_number += reader->line_number < INT_MAX;
    if (!reader->has_header) {
        try_header(reader);
    } else if (!take_data(reader, error)) {
        error_locate(error, reader->row.line, 0);
        return false;
    }
    reader->line.length = 0;
    return !reader->cells.failed || FAIL_NO_MEMORY(error);
}

static bool take_text(void *context, const char *text, size_t length, Error *error)
{
    Reader *reader = context;
    for (const char *end = text + length; text < end && !reader->stopped;) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        const char *next = newline ? newline + 1 : end;
        text_append(&reader->line, text, (size_t)(next - text));
        if (reader->line.failed) {
            return FAIL_NO_MEMORY(error);
        }
        if (reader->line.length > MAX_CSV_ROW) {
            return FAIL(error, ERROR_INVALID, NULL,
                        "A line has more than %d bytes. Send a CSV file.", MAX_CSV_ROW);
        }
        if (newline && !take_line(reader, error)) {
            return false;
        }
        text = next;
    }
    return !reader->stopped;
}

bool csv_read(const CsvSource *source, Error *error)
{
    Reader reader = {.source = source};
    csv_init(&reader.parser, 0);
    bool ok = (encoding_convert(&source->span, source->encoding, source->cancel, take_text, &reader,
                                error) &&
               take_text(&reader, "\n", 1, error)) ||
              reader.stopped;
    if (ok && reader.has_header && !reader.row_ended) {
        ok = refuse_quotes(error);
        error_locate(error, reader.row.line, 0);
    }
    csv_free(&reader.parser);
    text_free(&reader.line);
    text_free(&reader.cells);
    return ok;
}
