#include "recipe/lexer.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/encoding.h"

/* Columns count characters, not bytes. */
static void advance(Lexer *lexer, size_t length)
{
    for (; length > 0; length--, lexer->rest++) {
        if (*lexer->rest == '\n') {
            lexer->line++;
            lexer->column = 1;
        } else if ((*lexer->rest & 0xC0) != 0x80) {
            lexer->column++;
        }
    }
}

static size_t blank_length(const char *at)
{
    if (strncmp(at, "//", 2) == 0) {
        return strcspn(at, "\n");
    }
    if (strncmp(at, "/*", 2) == 0) {
        const char *end = strstr(at + 2, "*/");
        return end ? (size_t)(end + 2 - at) : 0;
    }
    return isspace((unsigned char)*at) != 0;
}

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

/* As C's preprocessor reads one: digits, letters, points, and a sign after an exponent's letter. */
static size_t number_length(const char *at)
{
    const char *exponent = at[0] == '0' && tolower((unsigned char)at[1]) == 'x' ? "pP" : "eE";
    size_t length = 1;
    while (is_name_character(at[length]) || at[length] == '.' ||
           ((at[length] == '+' || at[length] == '-') && strchr(exponent, at[length - 1]))) {
        length++;
    }
    return length;
}

void lexer_next(Lexer *lexer)
{
    for (size_t blank; (blank = blank_length(lexer->rest)) > 0;) {
        advance(lexer, blank);
    }
    const char *at = lexer->rest;
    TokenKind kind = *at ? TOKEN_SYMBOL : TOKEN_END;
    size_t length = 0;
    if (isdigit((unsigned char)at[*at == '.'])) {
        kind = TOKEN_NUMBER;
        length = number_length(at);
    } else if (is_name_character(*at)) {
        kind = TOKEN_NAME;
        while (is_name_character(at[length])) {
            length++;
        }
    } else if (strncmp(at, "::", 2) == 0) {
        length = 2;
    } else if (*at) {
        length = larger(1, utf8_character_length(at, strnlen(at, 4)));
    }
    lexer->token = (Token){kind, at, (int)length, lexer->line, lexer->column};
    advance(lexer, length);
}

Lexer lexer_start(const char *text)
{
    Lexer lexer = {.rest = text, .line = 1, .column = 1};
    lexer_next(&lexer);
    return lexer;
}

bool token_is(const Token *token, const char *text)
{
    return strncmp(token->text, text, (size_t)token->length) == 0 && !text[token->length];
}

bool lexer_accept(Lexer *lexer, const char *text)
{
    bool matches = token_is(&lexer->token, text);
    if (matches) {
        lexer_next(lexer);
    }
    return matches;
}

bool lexer_expect(Lexer *lexer, const char *text, Error *error)
{
    const Token *token = &lexer->token;
    if (token->kind == TOKEN_END) {
        return FAIL_AT(token, error, "Expected \"%s\", but the recipe ends here.", text);
    }
    return lexer_accept(lexer, text) || FAIL_AT(token, error, "Expected \"%s\", not \"%.*s\".",
                                                text, token->length, token->text);
}

void token_error(const Token *token, Error *error, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error_set(error, ERROR_INVALID, "source", "%s", message);
    error_locate(error, token->line, token->column);
}
