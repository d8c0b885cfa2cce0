/* A project's kernel sources as C++ tokens, for the little that the builder must know before the
 * compiler runs. Comments and preprocessor lines give no tokens, and macros are not expanded. */
#pragma once

#include <ctype.h>

#include "simulator/project/project.h"

/* Each __global__ function gets this before its name, which may also be that of a C function. */
#define ENTRY_PREFIX "ts_entry_"

/* A name, a number, a literal or one character of punctuation. Before a file's first token and
 * after its last stands one of length 0, so a loop may stop there and needs no count. */
typedef struct {
    const char *start;
    uint32_t length;
    int line;
    bool removed, prefixed; /* what source_render does with it */
} Token;

typedef struct {
    const ProjectFile *file;
    Token *tokens;
    Text storage;
} Source;

typedef struct {
    size_t count;
    Source *items;
} Sources;

/* Reads the C++ files outside op_host. Free the sources in either case. */
bool sources_read(const Project *project, Sources *sources);
void sources_free(Sources *sources);

/* Writes the file as its tokens are marked. Every line keeps its number. */
void source_render(const Source *source, Text *out);

bool path_has_extension(const char *path, const char *const *extensions);

static inline bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static inline bool token_is(const Token *token, const char *text)
{
    return token->length == strlen(text) && memcmp(token->start, text, token->length) == 0;
}

static inline bool token_equal(const Token *a, const Token *b)
{
    return a->length == b->length && memcmp(a->start, b->start, a->length) == 0;
}

static inline bool token_is_name(const Token *token)
{
    return token->length && is_name_character(*token->start) &&
           !isdigit((unsigned char)*token->start);
}

/* Whether it is one of these characters of punctuation. */
static inline bool token_among(const Token *token, const char *characters)
{
    return token->length == 1 && *token->start && strchr(characters, *token->start);
}

/* For "%.*s". */
#define TOKEN_TEXT(token) (int)(token)->length, (token)->start

/* Each gives a count of tokens, which stops at the end of the file. The first counts from an
 * opening bracket, which may be <, to just after its partner. The second counts up to one of the
 * characters `stops`, and steps over whatever is inside (), [] and {}. It steps over <> too,
 * unless `stops` has a <. */
size_t tokens_in_brackets(const Token *opening);
size_t tokens_until(const Token *from, const char *stops);

/* Adds the tokens as they are spaced, on one line. */
void tokens_write(const Token *from, size_t count, Text *out);
