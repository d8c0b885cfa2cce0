#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "fuzz/support/fuzz.h"

/* Of the input in hand. */
static bool is_text;
static Error last_refusal;

bool fuzz_run(const void *bytes, size_t size)
{
    char *copy = calloc(size + 1, 1);
    expect(copy, "out of memory");
    memcpy(copy, bytes, size);
    is_text = utf8_is_valid(copy, size);
    *last_refusal.message = '\0';
    bool accepted = fuzz_target(copy, size);
    free(copy);
    return accepted;
}

void give_up(const char *condition, const char *format, ...)
{
    fprintf(stderr, "Expected %s: ", condition);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nThe last refusal: %s\n",
            *last_refusal.message ? last_refusal.message : "none");
    abort();
}

bool expect_refusal(const Error *error)
{
    const char *message = error->message;
    size_t length = strlen(message);
    expect(error->kind != ERROR_INTERNAL && error->kind != ERROR_BUSY, "%s", message);
    expect(length > 0 && strchr(".?", message[length - 1]), "%s", message);
    expect(!is_text || utf8_is_valid(message, length), "%s", message);
    expect(!is_text || utf8_is_valid(error->field, strlen(error->field)), "%s", error->field);
    expect(error->line >= 0 && error->column >= 0, "%s", message);
    last_refusal = *error;
    return false;
}

bool input_is_text(void)
{
    return is_text;
}

char *take_line(char **rest)
{
    char *line = *rest, *end = strchrnul(line, '\n');
    *rest = end + (*end == '\n');
    *end = '\0';
    return line;
}

Text as_notepad_saves(const char *bytes, size_t size)
{
    Text narrow = {0}, wide = {0};
    if (!utf8_is_valid(bytes, size) || strcspn(bytes, "\r") < size) {
        return wide;
    }
    text_add(&narrow, "\uFEFF");
    for (const char *at = bytes; at < bytes + size; at++) {
        text_append(&narrow, "\r", *at == '\n');
        text_append(&narrow, at, 1);
    }
    size_t left = narrow.length, room = 2 * left;
    expect(!narrow.failed && text_reserve(&wide, room), "out of memory");
    char *from = narrow.data, *to = wide.data;
    iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
    expect(iconv(converter, &from, &left, &to, &room) == 0, "iconv refuses the text");
    iconv_close(converter);
    wide.length = (size_t)(to - wide.data);
    text_free(&narrow);
    return wide;
}
