/* A relay is a whole line, in one of these forms:
 *
 *     TENSOR.SetValue(..., READ);
 *     TENSOR.SetValue(..., READ <= READ);
 *     TENSOR.SetValue(..., static_cast<uint8_t>(READ <= READ));
 *     Duplicate(..., READ, ...);
 *
 * READ is TENSOR.GetValue(...). Tokens cannot tell what a name stands for, so the observer confirms
 * that each call is the API's own, and that no type changes the value.
 *
 * Each `after_` function gives the token after what it names. It gives NULL if that is not there,
 * or if it is given NULL. */
#include "simulator/proof/relays.h"

#include <stdio.h>

#include "simulator/build/tokens.h"

enum {
    MAX_CANDIDATES = 1024 /* lines with a GetValue in one file, so that the work stays small */
};

/* The text may be several tokens, with no space between them. */
static const Token *after(const Token *token, const char *text)
{
    if (!token || !token->length || strncmp(token->start, text, strlen(text)) != 0) {
        return NULL;
    }
    const char *end = token->start + strlen(text);
    while (token->length && token->start + token->length <= end) {
        token++;
    }
    return token->start >= end ? token : NULL;
}

static const Token *after_any(const Token *token, const char *const *texts)
{
    const Token *next = NULL;
    while (*texts && !next) {
        next = after(token, *texts++);
    }
    return next;
}

static const Token *after_optional(const Token *token, const char *text)
{
    const Token *next = after(token, text);
    return next ? next : token;
}

static const Token *after_brackets(const Token *token, const char *opening)
{
    return after(token, opening) ? token + tokens_in_brackets(token) : NULL;
}

static const Token *after_name(const Token *token)
{
    return token && token_is_name(token) ? token + 1 : NULL;
}

/* A name with members and subscripts, and then this method's name. After any other name than
 * ReinterpretCast, a < might be a comparison, and a ( might follow a keyword such as `not`. */
static const Token *after_method(const Token *token, const char *method)
{
    for (token = after_name(token); token;) {
        const Token *member = after_any(token, (const char *const[]){".", "->", NULL});
        member = after_optional(member, "template");
        if (after(member, method)) {
            return member + 1;
        }
        if (after(member, "ReinterpretCast")) {
            token = after_brackets(after_brackets(member + 1, "<"), "(");
        } else {
            token = member ? after_name(member) : after_brackets(token, "[");
        }
    }
    return NULL;
}

static const Token *after_read(const Token *token)
{
    return after_brackets(after_method(token, "GetValue"), "(");
}

static const Token *after_comparison(const Token *token, Operator *relation)
{
    /* <= comes before <, as it does in Operator. */
    token = after_read(token);
    for (*relation = 0; *relation < OP_COMPARISON_COUNT; ++*relation) {
        if (after(token, comparison_sign(*relation))) {
            return after_read(after(token, comparison_sign(*relation)));
        }
    }
    return NULL;
}

static const Token *after_cast_comparison(const Token *token, Operator *relation)
{
    static const char *const types[] = {"uint8_t", "int8_t", "bool", NULL};
    token = after(after_any(after(after(token, "static_cast"), "<"), types), ">");
    return after(after_comparison(after(token, "("), relation), ")");
}

/* The ( of a call, its first argument and the comma. A comma after a ? may be an operator. */
static const Token *after_first_argument(const Token *token)
{
    for (token = after(token, "("); token && token->length && !token_among(token, ",)?");) {
        token += token_among(token, "([") ? tokens_in_brackets(token) : 1;
    }
    return after(token, ",");
}

static const Token *after_set_value(const Token *token, Relay *relay)
{
    const Token *value = after_first_argument(after_method(token, "SetValue"));
    const Token *end = after(after_read(value), ")");
    relay->compares = !end;
    end = end ? end : after(after_comparison(value, &relay->relation), ")");
    return end ? end : after(after_cast_comparison(value, &relay->relation), ")");
}

static const Token *after_duplicate(const Token *token)
{
    token = after(after_optional(token, "AscendC::"), "Duplicate");
    token = after(token, "<") ? after_brackets(token, "<") : token;
    return after(after_read(after_first_argument(token)), ",") ? after_brackets(token, "(") : NULL;
}

/* Whether the tokens from `first` to just before `end` have a relay's form. */
static bool has_form(const Token *first, const Token *end, Relay *relay)
{
    const Token *call_end = after_duplicate(first);
    call_end = call_end ? call_end : after_set_value(first, relay);
    size_t reads = 0, writes = 0, breaks = 0;
    for (const Token *token = first; token < end; token++) {
        reads += token_is(token, "GetValue");
        writes += token_is(token, "SetValue") || token_is(token, "Duplicate");
        breaks += token_among(token, "{};");
    }
    return after(call_end, ";") == end && reads == 1U + relay->compares && writes == 1 &&
           breaks == 1;
}

/* Steps over blanks, comments and backslashes. The text ends with a NUL. */
static const char *skip_spacing(const char *at)
{
    for (;;) {
        size_t length = strspn(at, " \t\f\v\\");
        const char *closing = strncmp(at + length, "/*", 2) ? NULL : strstr(at + length + 2, "*/");
        if (closing) {
            at = closing + 2;
        } else if (memchr(at, '\\', length) && strspn(at + length, "\r\n") > 0) {
            at += length + strspn(at + length, "\r\n");
        } else {
            return at + length;
        }
    }
}

/* Whether this follows the # of `#line 7` or of `# 7 "file"`, rather than of a script's comment. */
static bool sets_line(const char *at)
{
    if (strncmp(at, "line", strlen("line")) == 0) {
        return !islower((unsigned char)*skip_spacing(at + strlen("line")));
    }
    return isdigit((unsigned char)*at) && at[strspn(at, "0123456789 \t")] == '"';
}

/* Lists the name after each #define, each with a space on either side. Gives false if the compiler
 * may number this file's lines, or another's, otherwise than the tokens do. */
static bool list_macros(const ProjectFile *file, Text *macros)
{
    const char *end = file->bytes + file->size;
    for (const char *at = file->bytes; (at = memchr(at, '#', (size_t)(end - at)));) {
        at = skip_spacing(at + 1);
        if (strncmp(at, "define", strlen("define")) == 0) {
            const char *name = at = skip_spacing(at + strlen("define"));
            while (is_name_character(*at)) {
                at++;
            }
            text_printf(macros, " %.*s ", (int)(at - name), name);
        } else if (sets_line(at)) {
            return false;
        }
    }
    return true;
}

static bool uses_macro(const Token *first, const Token *end, const Text *macros)
{
    for (const Token *token = first; token < end; token++) {
        char word[2 * API_NAME_SIZE];
        if (token_is_name(token) &&
            (snprintf(word, sizeof word, " %.*s ", TOKEN_TEXT(token)) >= (int)sizeof word ||
             strstr(text_string(macros), word))) {
            return true;
        }
    }
    return false;
}

/* The compiler counts a line at a carriage return that stands alone. */
static bool has_lone_return(const ProjectFile *file)
{
    for (size_t i = 0; i < file->size; i++) {
        if (file->bytes[i] == '\r' && file->bytes[i + 1] != '\n') {
            return true;
        }
    }
    return false;
}

static void find_in_source(const Source *source, const Text *macros, Relays *relays)
{
    const ProjectFile *file = source->file;
    if (strlen(file->path) >= SOURCE_PATH_SIZE || has_lone_return(file)) {
        return;
    }
    size_t candidates = 0;
    for (const Token *first = source->tokens, *end = first; first->length; first = end) {
        bool reads = false;
        for (; end->length && end->line == first->line; end++) {
            reads |= token_is(end, "GetValue");
        }
        Relay relay = {0};
        if (reads && ++candidates <= MAX_CANDIDATES && relays->count < MAX_RELAYS &&
            has_form(first, end, &relay) && !uses_macro(first, end, macros)) {
            relay.at = source_line(file->path, first->line);
            relays->items[relays->count++] = relay;
        }
    }
}

bool relays_find(const Project *project, Relays *relays, Error *error)
{
    Sources sources;
    Text macros = {0};
    bool done = sources_read(project, &sources), has_plain_lines = true;
    for (size_t i = 0; i < project->file_count; i++) {
        has_plain_lines &= list_macros(&project->files[i], &macros);
    }
    done &= !macros.failed;
    relays->count = 0;
    for (size_t i = 0; done && has_plain_lines && i < sources.count; i++) {
        find_in_source(&sources.items[i], &macros, relays);
    }
    text_free(&macros);
    sources_free(&sources);
    return done || FAIL_NO_MEMORY(error);
}
