/* inih's options are fixed when it is built, and differ between distributions. By default it cuts
 * lines at 200 bytes, joins indented lines, and reads on after an error. So it is given only the
 * short, unindented head of each line, such as "[section]" or "key=", which every build reads
 * alike. The value stays here, and may have any length. */
#include "core/chip/ini_text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <ini.h>

#include "core/base/arithmetic.h"

#define SPACE " \t\r\f\v"

typedef struct {
    char *rest; /* in a copy of the text, which is cut up in place */
    const char *copy, *value;
    size_t line_start;
    int line;
    IniVisitor *visit;
    void *context;
    Error *error;
    bool malformed, refused;
} Reader;

/* Removes the comment and the spaces around the line. A comment starts with # or ; at the start of
 * the line or after a space. */
static char *strip_line(char *line)
{
    line += strspn(line, SPACE);
    char *end = line;
    while (*end && !(strchr("#;", *end) && (end == line || isspace((unsigned char)end[-1])))) {
        end++;
    }
    while (end > line && isspace((unsigned char)end[-1])) {
        end--;
    }
    *end = '\0';
    return line;
}

static char *read_head(char *head, int size, void *stream)
{
    Reader *reader = stream;
    if (!reader->rest || reader->malformed || reader->refused) {
        return NULL;
    }
    reader->line++;
    reader->line_start = (size_t)(reader->rest - reader->copy);
    const char *line = strip_line(strsep(&reader->rest, "\n"));
    const char *mark = line + strcspn(line, *line == '[' ? "]" : "=:");
    reader->malformed = *line && !*mark;
    reader->value = *mark ? mark + 1 + strspn(mark + 1, SPACE) : mark;
    int length = (int)smaller((size_t)(mark - line), (size_t)size - sizeof "=\n");
    snprintf(head, (size_t)size, "%.*s%.1s\n", length, line, mark);
    return head;
}

static int take_entry(void *user, const char *section, const char *key, const char *empty_value)
{
    Reader *reader = user;
    if (key && empty_value) { /* Some builds also report sections, and keys without a value. */
        IniEntry entry = {section, key, reader->value};
        reader->refused = !reader->visit(reader->context, &entry, reader->error);
    }
    return !reader->refused;
}

bool ini_visit(const char *text, IniVisitor *visit, void *context, Error *error)
{
    char *copy = strdup(text);
    if (!copy) {
        return FAIL_NO_MEMORY(error);
    }
    Reader reader = {
        .rest = copy, .copy = copy, .visit = visit, .context = context, .error = error};
    int result = ini_parse_stream(read_head, &reader, take_entry, &reader);
    free(copy);
    if (result <= 0 && !reader.malformed) {
        return result == 0 || FAIL_NO_MEMORY(error);
    }
    if (!reader.refused) {
        const char *last_line = text + reader.line_start;
        error_set(error, ERROR_INVALID, NULL,
                  "\"%.*s\" is neither a [section] nor key=value. Correct it, or start it with # "
                  "to make it a comment.",
                  (int)smaller(strcspn(last_line, "\n"), 60), last_line);
    }
    error_locate(error, reader.line, 0);
    return false;
}
