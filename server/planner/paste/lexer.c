#include "planner/paste/lexer.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/base/utf8.h"

static bool starts_with(const char *text, const char *prefix)
{
    return text[0] == prefix[0] && strncmp(text, prefix, strlen(prefix)) == 0;
}

/* LF, CRLF or CR. */
static size_t line_end_length(const char *at)
{
    return at[0] == '\r' ? 1 + (at[1] == '\n') : at[0] == '\n';
}

static void advance(Lexer *lexer, size_t length)
{
    for (; length > 0; length--, lexer->rest++) {
        if (line_end_length(lexer->rest) == 1) {
            lexer->line++;
            lexer->column = 1;
        } else if ((*lexer->rest & 0xC0) != 0x80) {
            lexer->column++;
        }
    }
}

/* A backslash at the end of a line carries the comment on to the next. */
static size_t line_comment_length(const char *at)
{
    size_t length = strcspn(at, "\r\n");
    while (at[length] && at[length - 1] == '\\') {
        length += line_end_length(at + length);
        length += strcspn(at + length, "\r\n");
    }
    return length;
}

static size_t unicode_space_length(const char *at)
{
    static const char *const spaces[] = {u8"\u00A0", u8"\u2002", u8"\u2003", u8"\u2009", u8"\u200B",
                                         u8"\u202F", u8"\u2060", u8"\u3000", u8"\uFEFF"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        if (starts_with(at, spaces[i])) {
            return strlen(spaces[i]);
        }
    }
    return 0;
}

static size_t blank_length(const Lexer *lexer)
{
    const char *at = lexer->rest;
    switch (*at) {
    case '\r':
    case '\n':
        return !lexer->one_line;
    case '\\':
        return line_end_length(at + 1) ? 1 + line_end_length(at + 1) : 0;
    case '`':
        return starts_with(at, "```") ? 3 + strspn(at + 3, "`+abcdefghijklmnopqrstuvwxyzC") : 0;
    case '/': {
        const char *end = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        return at[1] == '/' ? line_comment_length(at) : end ? (size_t)(end + 2 - at) : 0;
    }
    default:
        return *at & 0x80 ? unicode_space_length(at) : isspace((unsigned char)*at) != 0;
    }
}

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

/* As the preprocessor reads one: digits, letters, points, separators and an exponent's sign. */
static size_t number_length(const char *at)
{
    const char *exponent = at[0] == '0' && tolower((unsigned char)at[1]) == 'x' ? "pP" : "eE";
    size_t length = 1;
    while (is_name_character(at[length]) || at[length] == '.' ||
           (at[length] == '\'' && is_name_character(at[length + 1])) ||
           ((at[length] == '+' || at[length] == '-') && strchr(exponent, at[length - 1]))) {
        length++;
    }
    return length;
}

/* 0 if the quotation is not closed on its line. */
static size_t quoted_length(const char *at)
{
    size_t length = 1;
    while (at[length] && at[length] != at[0] && !line_end_length(at + length)) {
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    }
    return at[length] == at[0] ? length + 1 : 0;
}

static size_t symbol_length(const char *at)
{
    bool doubled = at[1] == at[0] && strchr(":+-&|<", at[0]);
    return 1 + (doubled || (at[1] == '=' && strchr("=!<>+-*/%&|^", at[0])) ||
                (at[0] == '-' && at[1] == '>'));
}

static bool refuse_character(const Token *token, Error *error)
{
    const char *at = token->text;
    if (*at == '/') {
        return FAIL_AT(token, error, "This comment never ends. Close it with */.");
    }
    if (token->kind == TOKEN_QUOTED) {
        return FAIL_AT(token, error, "This quotation does not end on its line. Close it.");
    }
    int length = *at & 0x80 ? (int)utf8_character_length(at, strnlen(at, 4)) : 0;
    if (length == 0) {
        return FAIL_AT(token, error, "The byte 0x%02X cannot stand in code. Remove it.",
                       (unsigned char)*at);
    }
    return FAIL_AT(token, error,
                   "\"%.*s\" can stand only in a comment. Write code in ASCII, with half-width "
                   "punctuation.",
                   length, at);
}

bool lexer_next(Lexer *lexer, Token *token, Error *error)
{
    for (size_t blank; (blank = blank_length(lexer)) > 0;) {
        advance(lexer, blank);
    }
    const char *at = lexer->rest;
    *token = (Token){.text = at, .line = lexer->line, .column = lexer->column};
    if (!*at || line_end_length(at)) {
        token->text = "";
        return true;
    }
    size_t length = 0;
    if (isdigit((unsigned char)at[*at == '.'])) {
        token->kind = TOKEN_NUMBER;
        length = number_length(at);
    } else if (is_name_character(*at)) {
        token->kind = TOKEN_NAME;
        while (is_name_character(at[length])) {
            length++;
        }
    } else if (*at == '"' || *at == '\'') {
        token->kind = TOKEN_QUOTED;
        length = quoted_length(at);
    } else if (ispunct((unsigned char)*at) && !starts_with(at, "/*")) {
        token->kind = TOKEN_SYMBOL;
        length = symbol_length(at);
    }
    token->length = (int)length;
    advance(lexer, length);
    return length > 0 || refuse_character(token, error);
}

bool token_is_among(const Token *token, const char *const *list)
{
    while (*list && !token_is(token, *list)) {
        list++;
    }
    return *list != NULL;
}

char *token_copy(const Token *token, char *text, size_t size)
{
    size_t length = smaller((size_t)token->length, size - 1);
    memcpy(text, token->text, length);
    text[length] = '\0';
    return text;
}

void token_error(const Token *token, Error *error, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    message_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    error_set(error, ERROR_INVALID, "source", "%s", message);
    error_locate(error, token->line, token->column);
}
