#include "fuzz/support/strict_json.h"

#include <ctype.h>
#include <string.h>

#include "core/base/utf8.h"

/* Each reader returns where its piece ends, or NULL if there is none at `at`. */
static const char *read_value(const char *at);

static const char *skip_space(const char *at)
{
    while (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n') {
        at++;
    }
    return at;
}

static const char *read_digits(const char *at)
{
    const char *start = at;
    while (isdigit((unsigned char)*at)) {
        at++;
    }
    return at > start ? at : NULL;
}

static const char *read_number(const char *at)
{
    at += *at == '-';
    at = *at == '0' ? at + 1 : read_digits(at);
    if (at && *at == '.') {
        at = read_digits(at + 1);
    }
    if (at && (*at == 'e' || *at == 'E')) {
        at = read_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    }
    return at;
}

static const char *read_escape(const char *at)
{
    if (at[1] == 'u') {
        return strspn(at + 2, "0123456789abcdefABCDEF") >= 4 ? at + 6 : NULL;
    }
    return at[1] && strchr("\"\\/bfnrt", at[1]) ? at + 2 : NULL;
}

static const char *read_string(const char *at)
{
    at = *at == '"' ? at + 1 : NULL;
    while (at && *at != '"' && (unsigned char)*at >= ' ') {
        at = *at == '\\' ? read_escape(at) : at + 1;
    }
    return at && *at == '"' ? skip_space(at + 1) : NULL;
}

static const char *read_member(const char *at)
{
    at = read_string(skip_space(at));
    return at && *at == ':' ? read_value(at + 1) : NULL;
}

static const char *read_list(const char *at, const char *read_item(const char *), char closer)
{
    if (*skip_space(at + 1) == closer) {
        return skip_space(at + 1) + 1;
    }
    do {
        at = read_item(at + 1);
    } while (at && *at == ',');
    return at && *at == closer ? at + 1 : NULL;
}

static const char *read_word(const char *at, const char *word)
{
    return strncmp(at, word, strlen(word)) == 0 ? at + strlen(word) : NULL;
}

static const char *read_value(const char *at)
{
    at = skip_space(at);
    at = *at == '{'   ? read_list(at, read_member, '}')
         : *at == '[' ? read_list(at, read_value, ']')
         : *at == '"' ? read_string(at)
         : *at == 't' ? read_word(at, "true")
         : *at == 'f' ? read_word(at, "false")
         : *at == 'n' ? read_word(at, "null")
                      : read_number(at);
    return at ? skip_space(at) : NULL;
}

bool is_strict_json(const char *text, size_t size)
{
    return utf8_is_valid(text, size) && read_value(text) == text + size;
}
