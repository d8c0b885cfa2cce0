#include "core/chip/ini_text.h"

#include <stdbool.h>
#include <string.h>

#include <ini.h>

#include "core/base/arithmetic.h"
#include "core/chip/chip.h"

typedef struct {
    const char *rest;
    const char *line_start;
    int line;
    IniVisitor *visit;
    void *context;
    Error *error;
    bool refused;
} Reader;

void ini_configure(void)
{
    /* Lines of real chip files are four times as long as inih's default limit. */
    ini_use_stack = false;
    ini_allow_realloc = true;
    ini_max_line = 4 * MAX_CHIP_FILE;
    ini_allow_multiline = false;
    ini_allow_inline_comments = true;
    ini_inline_comment_prefixes = ";#";
    ini_stop_on_first_error = true;
}

/* As fgets: a long line comes in several pieces. */
static char *read_piece(char *piece, int size, void *stream)
{
    Reader *reader = stream;
    if (!*reader->rest) {
        return NULL;
    }
    if (reader->line == 0 || reader->rest[-1] == '\n') {
        reader->line++;
        reader->line_start = reader->rest;
    }
    size_t length = strcspn(reader->rest, "\n");
    length = smaller(length + (reader->rest[length] == '\n'), (size_t)size - 1);
    memcpy(piece, reader->rest, length);
    piece[length] = '\0';
    reader->rest += length;
    return piece;
}

static int take_entry(void *user, const char *section, const char *key, const char *value)
{
    Reader *reader = user;
    reader->refused =
        !reader->visit(reader->context, &(IniEntry){section, key, value}, reader->error);
    return !reader->refused;
}

bool ini_visit(const char *text, IniVisitor *visit, void *context, Error *error)
{
    Reader reader = {
        .rest = text, .line_start = text, .visit = visit, .context = context, .error = error};
    int result = ini_parse_stream(read_piece, &reader, take_entry, &reader);
    if (result <= 0) {
        return result == 0 || FAIL_NO_MEMORY(error);
    }
    if (!reader.refused) {
        error_set(error, ERROR_INVALID, NULL,
                  "\"%.*s\" is neither a [section] nor key=value. Correct it, or start it with # "
                  "to make it a comment.",
                  (int)smaller(strcspn(reader.line_start, "\n"), 60), reader.line_start);
    }
    error_locate(error, reader.line, 0);
    return false;
}
