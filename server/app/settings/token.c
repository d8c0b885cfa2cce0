#include "app/settings/token.h"

#include <stdio.h>
#include <string.h>

#include "core/base/encoding.h"

#define WHITE_SPACE " \t\r\n"

enum {
    MAX_TOKEN = 1024
};

bool token_clean(char token[PATH_MAX], Error *error)
{
    const char *start = token + strspn(token, WHITE_SPACE), *end = start;
    while (*end > ' ' && *end <= '~') {
        end++;
    }
    if (end == start || end - start > MAX_TOKEN || end[strspn(end, WHITE_SPACE)]) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "The token must be one word of 1 to %d ASCII letters, digits and signs. "
                    "`openssl rand -hex 24` makes one.",
                    MAX_TOKEN);
    }
    memmove(token, start, (size_t)(end - start));
    token[end - start] = '\0';
    return true;
}

bool token_read(const char *path, char token[PATH_MAX], Error *error)
{
    Text raw = {0}, text = {0};
    bool read = text_read_file(&raw, path, PATH_MAX - 1, error);
    if (read) {
        read = encoding_decode(text_string(&raw), raw.length, NULL, NULL, &text, error);
        snprintf(token, PATH_MAX, "%s", text_string(&text));
        read = (read && token_clean(token, error)) ||
               FAIL(error, ERROR_INVALID, NULL, "%s: %s", path, error->message);
    }
    text_free(&raw);
    text_free(&text);
    return read;
}
