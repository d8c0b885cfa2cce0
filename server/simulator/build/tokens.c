#include "simulator/build/tokens.h"

#include <stdlib.h>

bool path_has_extension(const char *path, const char *const *extensions)
{
    const char *dot = strrchr(path, '.');
    for (; dot && *extensions; extensions++) {
        if (strcmp(dot + 1, *extensions) == 0) {
            return true;
        }
    }
    return false;
}

/* The text ends with a NUL, so these may look one character ahead. */
static const char *skip_past(const char *at, const char *end, const char *mark, size_t length)
{
    const char *found = memmem(at, (size_t)(end - at), mark, length);
    return found ? found + length : end;
}

static const char *skip_line(const char *at, const char *end, bool has_comments)
{
    while (at < end && *at != '\n') {
        if (has_comments && at[0] == '/' && at[1] == '*') {
            at = skip_past(at + 2, end, "*/", 2);
        } else if (at[0] == '\\' && at + 1 < end) {
            at += at[1] == '\r' && at[2] == '\n' ? 3 : 2;
        } else {
            has_comments &= !(at[0] == '/' && at[1] == '/') && at[0] != '"';
            at++;
        }
    }
    return at;
}

static const char *skip_literal(const char *at, const char *end)
{
    char quote = *at++;
    while (at < end && *at != quote && *at != '\n') {
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    }
    return at + (at < end && *at == quote);
}

static const char *skip_raw_literal(const char *at, const char *end)
{
    char closing[20] = ")";
    size_t length = strcspn(at + 2, "(\n");
    if (length > sizeof closing - 3) {
        return at + 1;
    }
    memcpy(closing + 1, at + 2, length);
    closing[length + 1] = '"';
    return skip_past(at + 2, end, closing, length + 2);
}

/* Gives `at` itself if a token starts there. */
static const char *skip_blank(const char *at, const char *end)
{
    if (at[0] == '/' && at[1] == '*') {
        return skip_past(at + 2, end, "*/", 2);
    }
    if (at[0] == '#' || (at[0] == '/' && at[1] == '/')) {
        return skip_line(at, end, at[0] == '#');
    }
    return at + (!isgraph((unsigned char)*at) || *at == '\\');
}

static const char *skip_token(const char *at, const char *end)
{
    if (at[0] == 'R' && at[1] == '"') {
        return skip_raw_literal(at, end);
    }
    if (*at == '"' || *at == '\'') {
        return skip_literal(at, end);
    }
    bool is_number = isdigit((unsigned char)*at);
    const char *next = at;
    while (is_name_character(*next) || (is_number && (*next == '.' || *next == '\''))) {
        next++;
    }
    return next + (next == at);
}

static bool read_source(Source *source)
{
    const char *at = source->file->bytes, *end = at + source->file->size;
    text_append(&source->storage, &(Token){.start = at}, sizeof(Token));
    for (int line = 1; at < end;) {
        const char *next = skip_blank(at, end);
        if (next == at) {
            next = skip_token(at, end);
            Token token = {.start = at, .length = (uint32_t)(next - at), .line = line};
            text_append(&source->storage, &token, sizeof token);
        }
        for (; at < next; at++) {
            line += *at == '\n';
        }
    }
    text_append(&source->storage, &(Token){.start = end}, sizeof(Token));
    if (source->storage.failed) {
        return false;
    }
    source->tokens = (Token *)(void *)source->storage.data + 1;
    return true;
}

bool sources_read(const Project *project, Sources *sources)
{
    static const char *const extensions[] = {"cpp", "cc", "cxx", "asc", "cce", "h", "hpp", NULL};
    *sources = (Sources){.items = calloc(project->file_count + 1, sizeof(Source))};
    for (size_t i = 0; sources->items && i < project->file_count; i++) {
        const ProjectFile *file = &project->files[i];
        if (path_has_extension(file->path, extensions) && strncmp(file->path, "op_host/", 8) != 0) {
            sources->items[sources->count].file = file;
            if (!read_source(&sources->items[sources->count++])) {
                return false;
            }
        }
    }
    return sources->items != NULL;
}

void sources_free(Sources *sources)
{
    for (size_t i = 0; i < sources->count; i++) {
        text_free(&sources->items[i].storage);
    }
    free(sources->items);
}

void source_render(const Source *source, Text *out)
{
    const char *written = source->file->bytes;
    const Token *token = source->tokens;
    for (; token->length; token++) {
        if (token->removed || token->prefixed) {
            text_append(out, written, (size_t)(token->start - written));
            text_add(out, token->removed ? "" : ENTRY_PREFIX);
            written = token->start;
        }
        for (; token->removed && written < token->start + token->length; written++) {
            text_add(out, *written == '\n' ? "\n" : " ");
        }
    }
    text_append(out, written, (size_t)(token->start - written));
}

size_t tokens_in_brackets(const Token *opening)
{
    bool angles = token_is(opening, "<");
    size_t count = 0;
    for (long depth = 0, angle_depth = 0; opening[count].length;) {
        const Token *token = &opening[count++];
        depth += token_among(token, "([{") - token_among(token, ")]}");
        angle_depth += angles && depth == 0 ? token_is(token, "<") - token_is(token, ">") : 0;
        if (depth < 0 || (depth == 0 && (angle_depth == 0 || token_is(token, ";")))) {
            break;
        }
    }
    return count;
}

size_t tokens_until(const Token *from, const char *stops)
{
    size_t count = 0;
    while (from[count].length && !token_among(&from[count], stops)) {
        const Token *token = &from[count];
        /* A < opens a list only after a name, and when it is not the first half of a shift. */
        bool opens_list =
            token_is(token, "<") && token_is_name(token - 1) && token->start[1] != '<';
        count += opens_list || token_among(token, "([{") ? tokens_in_brackets(token) : 1;
    }
    return count;
}

void tokens_write(const Token *from, size_t count, Text *out)
{
    for (size_t i = 0; i < count; i++) {
        const Token *token = &from[i];
        bool spaced = i > 0 && token[-1].start + token[-1].length != token->start;
        text_printf(out, "%s%.*s", spaced ? " " : "", TOKEN_TEXT(token));
    }
}
