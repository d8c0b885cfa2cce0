/* The tokens of a recipe, one at a time. Comments and white space are skipped. */
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_SYMBOL,
} TokenKind;

/* Points into the recipe's text. */
typedef struct {
    TokenKind kind;
    const char *text;
    int length;
    int line, column;
} Token;

/* Copy a Lexer to look ahead. */
typedef struct {
    Token token; /* the current one */
    const char *rest;
    int line, column; /* of `rest` */
} Lexer;

Lexer lexer_start(const char *text);
void lexer_next(Lexer *lexer);

bool token_is(const Token *token, const char *text);

/* Steps over the current token if it is `text`. */
bool lexer_accept(Lexer *lexer, const char *text);

/* As lexer_accept, but anything else is an error. */
bool lexer_expect(Lexer *lexer, const char *text, Error *error);

/* An error in the field "source", at a token. The macro yields false. */
void token_error(const Token *token, Error *error, const char *format, ...) PRINTF_LIKE(3);
#define FAIL_AT(...) (token_error(__VA_ARGS__), false)
