/* Reads the tokens of C++ text one at a time. It skips comments and white space. It also skips what
 * often comes with pasted code: a byte order mark, Unicode spaces and Markdown fences. */
#pragma once

#include <string.h>

#include "core/base/error.h"

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_SYMBOL, /* ">>" is two of them, as it may close two templates */
    TOKEN_QUOTED,
    TOKEN_MACRO, /* the name of a macro that has parameters, which is not expanded */
} TokenKind;

/* Points into the text. */
typedef struct {
    const char *text;
    int length;
    TokenKind kind;
    int line, column; /* columns count characters, not bytes */
    int span;         /* in a TokenList, the distance from an opening bracket to its partner */
} Token;

/* The arguments for "%.*s". */
#define SPELLING(token) ((token)->length < 60 ? (token)->length : 60), (token)->text

typedef struct {
    const char *rest;
    int line, column; /* of `rest` */
    bool one_line;    /* the text ends where the line does, as a directive's does */
} Lexer;

bool lexer_next(Lexer *lexer, Token *token, Error *error);

static inline bool token_is(const Token *token, const char *text)
{
    return token->text[0] == text[0] && strncmp(token->text, text, (size_t)token->length) == 0 &&
           !text[token->length];
}

static inline bool token_equal(const Token *a, const Token *b)
{
    return a->length == b->length && memcmp(a->text, b->text, (size_t)a->length) == 0;
}

/* `list` ends with NULL. */
bool token_is_among(const Token *token, const char *const *list);
#define TOKEN_IS_ANY(token, ...) token_is_among(token, (const char *const[]){__VA_ARGS__, NULL})

/* Copies as much of the token as fits, and returns `text`. */
char *token_copy(const Token *token, char *text, size_t size);

/* An error in the field "source", at a token. The macro yields false. */
void token_error(const Token *token, Error *error, const char *format, ...) PRINTF_LIKE(3);
#define FAIL_AT(...) (token_error(__VA_ARGS__), false)

/* Adds a token's position to an error that is already set, and yields false. */
static inline bool token_blame(const Token *token, Error *error)
{
    error_locate(error, token->line, token->column);
    return false;
}
