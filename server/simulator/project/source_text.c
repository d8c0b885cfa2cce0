#include "simulator/project/source_text.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

#include "core/base/arithmetic.h"

/* A word, a quoted literal or one other byte. At the end of the text, it is empty. */
typedef struct {
    const char *start;
    size_t length;
} Token;

SourceCursor source_cursor(const Text *text)
{
    return (SourceCursor){text_string(text), text_string(text) + text->length};
}

static bool starts_with(const SourceCursor *cursor, const char *start)
{
    size_t length = strlen(start);
    return (size_t)(cursor->end - cursor->at) >= length && memcmp(cursor->at, start, length) == 0;
}

/* Skips a comment, if one starts here. */
static bool skip_comment(SourceCursor *cursor, const char *opening, const char *closing)
{
    if (!starts_with(cursor, opening)) {
        return false;
    }
    cursor->at += strlen(opening);
    const char *found =
        memmem(cursor->at, (size_t)(cursor->end - cursor->at), closing, strlen(closing));
    cursor->at = found ? found + strlen(closing) : cursor->end;
    return true;
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

static Token next_token(SourceCursor *cursor)
{
    while (cursor->at < cursor->end) {
        if (isspace((unsigned char)*cursor->at)) {
            cursor->at++;
        } else if (*cursor->at != '/' ||
                   !(skip_comment(cursor, "//", "\n") || skip_comment(cursor, "/*", "*/"))) {
            break;
        }
    }
    const char *start = cursor->at, *at = start + (start < cursor->end);
    if (*start == '"' || *start == '\'') {
        while (at < cursor->end && *at != *start && *at != '\n') {
            at += *at == '\\' && at + 1 < cursor->end ? 2 : 1;
        }
        at += at < cursor->end;
    }
    while (is_word_byte(*start) && at < cursor->end && is_word_byte(*at)) {
        at++;
    }
    cursor->at = at;
    return (Token){start, (size_t)(at - start)};
}

static bool token_is(Token token, const char *text)
{
    return token.length == strlen(text) && memcmp(token.start, text, token.length) == 0;
}

/* Moves past the next place where these two tokens follow each other. */
static bool find_pair(SourceCursor *cursor, const char *first, const char *second)
{
    for (Token before = {0}, token; (token = next_token(cursor)).length > 0; before = token) {
        if (token_is(before, first) && token_is(token, second)) {
            return true;
        }
    }
    return false;
}

bool source_next_include(SourceCursor *cursor, Include *include)
{
    while (find_pair(cursor, "#", "include")) {
        Token name = next_token(cursor);
        if (name.length > 2 && name.length < sizeof include->name && *name.start == '"' &&
            name.start[name.length - 1] == '"') {
            include->start = name.start + 1;
            include->end = name.start + name.length - 1;
            snprintf(include->name, sizeof include->name, "%.*s", (int)name.length - 2,
                     include->start);
            return true;
        }
    }
    return false;
}

bool source_next_operator(SourceCursor *cursor, char name[OPERATOR_NAME_SIZE])
{
    while (find_pair(cursor, "OP_ADD", "(")) {
        Token token = next_token(cursor);
        if (is_word_byte(*token.start)) {
            snprintf(name, OPERATOR_NAME_SIZE, "%.*s", (int)token.length, token.start);
            return true;
        }
    }
    return false;
}

bool source_defines_kernel(const Text *text)
{
    SourceCursor cursor = source_cursor(text);
    bool in_head = false;
    for (Token token; (token = next_token(&cursor)).length > 0;) {
        if (in_head && token_is(token, "{")) {
            return true;
        }
        in_head = token_is(token, "__global__") || (in_head && !token_is(token, ";"));
    }
    return false;
}

bool source_launches_kernel(const Text *text)
{
    SourceCursor cursor = source_cursor(text);
    for (Token token; (token = next_token(&cursor)).length > 0;) {
        if (token_is(token, "ACLRT_LAUNCH_KERNEL") ||
            (token_is(token, "<") && starts_with(&cursor, "<<"))) {
            return true;
        }
    }
    return false;
}

/* A word of CMake or of the shell, which may be part of a quoted list. */
static Token next_build_word(SourceCursor *cursor)
{
    static const char separators[] = " \t\r\n\"'()=;:,#";
    while (cursor->at < cursor->end && strchr(separators, *cursor->at)) {
        if (!skip_comment(cursor, "#[[", "]]") && !skip_comment(cursor, "#", "\n")) {
            cursor->at++;
        }
    }
    Token word = {cursor->at, strcspn(cursor->at, separators)};
    cursor->at += word.length;
    return word;
}

static bool means_off(Token word)
{
    static const char *const words[] = {"off", "false", "0", "no"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (word.length == strlen(words[i]) &&
            strncasecmp(word.start, words[i], word.length) == 0) {
            return true;
        }
    }
    return false;
}

bool build_file_turns_auto_sync_off(const Text *text)
{
    SourceCursor cursor = source_cursor(text);
    for (Token before = {0}, word; (word = next_build_word(&cursor)).length > 0; before = word) {
        if ((token_is(before, "--cce-auto-sync") || token_is(before, "AUTO_SYNC")) &&
            means_off(word)) {
            return true;
        }
    }
    return false;
}
