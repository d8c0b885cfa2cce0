#include "app/http/url.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/base/arithmetic.h"
#include "core/base/utf8.h"

enum {
    MAX_PIECES = 256
};

static int hex_value(char digit)
{
    return digit <= '9' ? digit - '0' : tolower((unsigned char)digit) - 'a' + 10;
}

/* Decodes in place. `field` is the query parameter that the text is the value of, or NULL. */
static bool decode(char *text, bool plus_is_space, const char *field, Error *error)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (*from != '%') {
            *to++ = (char)(plus_is_space && *from == '+' ? ' ' : *from);
        } else if (isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *to++ = (char)(hex_value(from[1]) * 16 + hex_value(from[2]));
            from += 2;
        } else {
            return FAIL(error, ERROR_INVALID, field,
                        "The URL has a %% without two hexadecimal digits after it. Write %%25 for "
                        "a percent sign.");
        }
    }
    *to = '\0';
    size_t length = (size_t)(to - text);
    if (strlen(text) < length) {
        return FAIL(error, ERROR_INVALID, field, "The URL holds a NUL (%%00). Remove it.");
    }
    return utf8_is_valid(text, length) ||
           FAIL(error, ERROR_INVALID, field,
                "The URL is not valid UTF-8. Encode text as UTF-8 before escaping it.");
}

static bool split_path(char *path, Url *url, Error *error)
{
    for (char *segment; (segment = strsep(&path, "/"));) {
        if (!decode(segment, false, NULL, error)) {
            return false;
        }
        if (*segment) {
            url->segments[url->segment_count++] = segment;
        }
    }
    return true;
}

static bool split_query(char *query, Url *url, Error *error)
{
    for (char *value; (value = strsep(&query, "&"));) {
        if (!*value) {
            continue;
        }
        char *name = strsep(&value, "=");
        if (!decode(name, true, NULL, error) || (value && !decode(value, true, name, error))) {
            return false;
        }
        url->query[url->query_count++] = (HttpParameter){name, value ? value : ""};
    }
    return true;
}

static size_t count_pieces(const char *text, char separator)
{
    size_t count = 1;
    for (; *text; text++) {
        count += *text == separator;
    }
    return count;
}

/* A proxy may send the whole URL, scheme and host included. */
static const char *skip_origin(const char *raw)
{
    if (strncasecmp(raw, "http://", 7) != 0 && strncasecmp(raw, "https://", 8) != 0) {
        return raw;
    }
    const char *host = strchr(raw, '/') + 2;
    return host + strcspn(host, "/?");
}

bool url_check(const char *raw, Error *error)
{
    size_t pieces = count_pieces(raw, '&');
    for (const char *at = raw; *at && *at != '?'; at++) {
        pieces += *at == '/';
    }
    return pieces <= MAX_PIECES ||
           FAIL(error, ERROR_INVALID, NULL,
                "The URL has more than %d segments and parameters. Use fewer.", MAX_PIECES);
}

bool url_parse(const char *raw, Url *url, Error *error)
{
    *url = (Url){0};
    if (!url_check(raw, error)) {
        return false;
    }
    *url = (Url){
        .segments = calloc(smaller(count_pieces(raw, '/'), MAX_PIECES), sizeof(const char *)),
        .query = calloc(count_pieces(raw, '&'), sizeof(HttpParameter)),
        .storage = strdup(skip_origin(raw)),
    };
    if (!url->segments || !url->query || !url->storage) {
        return FAIL_NO_MEMORY(error);
    }
    char *query = url->storage;
    char *path = strsep(&query, "?");
    return split_path(path, url, error) && split_query(query, url, error);
}

void url_free(Url *url)
{
    free(url->segments);
    free(url->query);
    free(url->storage);
    *url = (Url){0};
}

bool url_path(const Url *url, char *path, size_t size)
{
    snprintf(path, size, "/");
    size_t used = 0;
    for (size_t i = 0; i < url->segment_count && used < size; i++) {
        used += (size_t)snprintf(path + used, size - used, "/%s", url->segments[i]);
    }
    return used < size;
}
