/* A recipe's tokens as the parser sees them: macros without parameters are expanded, directives and
 * the namespaces AscendC and std are gone, and brackets are paired. */
#pragma once

#include "planner/paste/lexer.h"

enum {
    MAX_SOURCE_BYTES = 64 * 1024
};

/* Zeroed, it is empty. The tokens point into the text. */
typedef struct {
    Token *tokens; /* the caller frees them, even after a failure */
    size_t count, capacity;
} TokenList;

/* The list ends in several TOKEN_END, so that looking a few tokens ahead needs no check. */
bool preprocess(const char *text, TokenList *list, Error *error);
