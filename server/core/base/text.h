/* A growing byte string. A zeroed Text is empty and ready; text_free releases it.
 *
 * A failed allocation sets `failed` and turns later appends into no-ops, so a writer checks once,
 * at the end. Once anything is appended, `data` is NUL-terminated. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "core/base/error.h"

typedef struct {
    char *data;
    size_t length, capacity;
    bool failed;
} Text;

/* Makes room for `extra` more bytes and a NUL. */
bool text_reserve(Text *text, size_t extra);

/* Inline, since replies are made of hundreds of pieces of a few bytes. */
static inline void text_append(Text *text, const void *bytes, size_t length)
{
    bool fits = !text->failed && length < text->capacity - text->length;
    if ((fits || text_reserve(text, length)) && length > 0) {
        memcpy(text->data + text->length, bytes, length);
        text->length += length;
        text->data[text->length] = '\0';
    }
}

static inline void text_add(Text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

/* Prepares for megabytes of text. If it can, it makes room in huge pages, which are faster to fill
 * and to read. The room takes no real memory until it is used, and text_trim gives back the unused
 * part. */
void text_expect(Text *text, size_t extra);
void text_trim(Text *text);

void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);

/* Translates and adds a message, as message_add does. */
void text_add_message(Text *text, const char *format, ...) PRINTF_LIKE(2);

void text_free(Text *text);

/* The contents as a C string, even while `data` is NULL. */
const char *text_string(const Text *text);

/* Appends a regular file's contents, refusing one of more than `limit` bytes. */
bool text_read_file(Text *text, const char *path, size_t limit, Error *error);

/* Adds an item to a comma-separated list in a fixed buffer, cutting it short when full. */
void list_add(char *list, size_t size, const char *item);
