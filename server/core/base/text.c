#include "core/base/text.h"

#include <errno.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/arithmetic.h"
#include "core/base/utf8.h"

/* Large text grows by a quarter, since `ulimit -v` counts room that no lease pays for. */
static size_t next_capacity(size_t capacity)
{
    return capacity + (capacity < MIB ? capacity : capacity / 4);
}

bool text_reserve(Text *text, size_t extra)
{
    uint64_t needed = 0;
    if (text->failed || !checked_add(text->length + 1, extra, &needed)) {
        text->failed = true;
        return false;
    }
    if (needed > text->capacity) {
        size_t capacity = larger(needed, larger(256, next_capacity(text->capacity)));
        char *data = realloc(text->data, capacity);
        if (!data) {
            text->failed = true;
            return false;
        }
        data[text->length] = '\0';
        text->data = data;
        text->capacity = capacity;
    }
    return true;
}

void text_expect(Text *text, size_t extra)
{
    Text roomy = *text;
    if (text_reserve(&roomy, extra)) {
        *text = roomy;
        /* The advice covers the whole block. If its pages had different settings, realloc would
         * have to copy it. */
        size_t before = (uintptr_t)text->data % (uintptr_t)sysconf(_SC_PAGESIZE);
        madvise(text->data - before, before + malloc_usable_size(text->data), MADV_HUGEPAGE);
    }
}

void text_trim(Text *text)
{
    char *data = text->data ? realloc(text->data, text->length + 1) : NULL;
    if (data) {
        text->data = data;
        text->capacity = text->length + 1;
    }
}

void text_printf(Text *text, const char *format, ...)
{
    for (size_t guess = 64; text_reserve(text, guess);) {
        size_t room = text->capacity - text->length;
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(text->data + text->length, room, format, arguments);
        va_end(arguments);
        if (length >= 0 && (size_t)length < room) {
            text->length += (size_t)length;
            return;
        }
        text->data[text->length] = '\0';
        text->failed = length < 0;
        guess = (size_t)length;
    }
}

void text_add_message(Text *text, const char *format, ...)
{
    if (text_reserve(text, MESSAGE_SIZE)) {
        va_list arguments;
        va_start(arguments, format);
        message_vadd(text->data, text->capacity, format, arguments);
        va_end(arguments);
        text->length = strlen(text->data);
    }
}

void text_free(Text *text)
{
    free(text->data);
    *text = (Text){0};
}

const char *text_string(const Text *text)
{
    return text->data ? text->data : "";
}

bool text_read_file(Text *text, const char *path, size_t limit, Error *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return FAIL(error, ERROR_NOT_FOUND, NULL, "Cannot read %s: %s.", path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return FAIL(error, ERROR_INVALID, NULL, "%s is not a regular file.", path);
    }
    size_t size = (size_t)status.st_size;
    if (size > limit) {
        return FAIL(error, ERROR_TOO_LARGE, NULL, "%s has %zu bytes; the limit is %zu.", path, size,
                    limit);
    }
    if (!text_reserve(text, size)) {
        return FAIL_NO_MEMORY(error);
    }
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return FAIL(error, ERROR_INVALID, NULL, "Cannot read %s: %s.", path, strerror(errno));
    }
    text->length += fread(text->data + text->length, 1, size, file);
    text->data[text->length] = '\0';
    bool whole = !ferror(file);
    fclose(file);
    return whole || FAIL(error, ERROR_INVALID, NULL, "Reading %s failed part way.", path);
}

void list_add(char *list, size_t size, const char *item)
{
    size_t used = strlen(list);
    snprintf(list + used, size - used, "%s%s", used ? ", " : "", item);
    utf8_drop_cut_characters(list + used);
}
