#include "simulator/build/device_code.h"

#include <stdlib.h>

#include "core/base/arithmetic.h"

enum {
    RUNTIME_HEADER_COUNT = 4
};

/* How the names of the headers start that serve only to launch a kernel. The runtime's come first.
 * The rest are for a lone kernel's own tiling code. */
static const char *const launch_headers[] = {
    "acl/", "aclrtlaunch_", "tikicpulib.h", "cpu_debug_launch.h", "tiling/", "graph/",
};

const Token *launch_after(const Token *name)
{
    if (!token_is_name(name) || token_is(name, "operator")) {
        return NULL;
    }
    const Token *next = name + 1;
    if (token_is(next, "<") && next->start[1] != '<') {
        next += tokens_in_brackets(next);
    }
    return next->length && strncmp(next->start, "<<<", 3) == 0 ? next : NULL;
}

size_t list_split(const Token *opening, ListItem items[MAX_LIST_ITEMS])
{
    const Token *closing = opening + tokens_in_brackets(opening) - 1;
    size_t count = 0;
    for (const Token *first = opening + 1; first < closing; count++) {
        size_t length = tokens_until(first, token_is(opening, "<") ? ",>" : ",)");
        if (count < MAX_LIST_ITEMS) {
            items[count] = (ListItem){first, length};
        }
        first += length + (first[length].length > 0);
    }
    return count == 1 && token_is(opening + 1, "void") && items[0].count == 1 ? 0 : count;
}

const Token *declared_name(ListItem parameter)
{
    size_t length = tokens_until(parameter.first, "=[,)>");
    return parameter.first + (length < parameter.count ? length : parameter.count) - 1;
}

void entry_write_name(const KernelEntry *entry, Text *out)
{
    for (const Token *token = entry->source->tokens; token < entry->name; token++) {
        if (!token_is(token, "namespace") || !token_is_name(token + 1)) {
            continue;
        }
        size_t length = tokens_until(token + 1, "{;");
        const Token *opening = token + 1 + length;
        if (token_is(opening, "{") && opening + tokens_in_brackets(opening) > entry->name) {
            tokens_write(token + 1, length, out);
            text_add(out, "::");
        }
    }
    text_printf(out, ENTRY_PREFIX "%.*s", TOKEN_TEXT(entry->name));
}

static void remove_tokens(Token *from, const Token *end)
{
    for (; from < end; from++) {
        from->removed = true;
    }
}

/* Gives the last token of the launch. */
static Token *remove_launch(Token *name, const Token *opening)
{
    Token *end = name + (opening - name);
    while (end->length && !token_is(end, ";") && strncmp(end->start, ">>>", 3) != 0) {
        end++;
    }
    end += tokens_until(end, "(;");
    end += token_is(end, "(") ? tokens_in_brackets(end) : 0;
    while (token_is(name - 1, ":") && token_is(name - 2, ":")) {
        name -= token_is_name(name - 3) ? 3 : 2;
    }
    remove_tokens(name, end);
    return end - 1;
}

static const Token *template_list_before(const Token *token)
{
    /* A template cannot be extern "C". Where both are seen, an #if chooses between them. */
    for (; token->length && !token_among(token, ";{}") && !token_is(token, "extern"); token--) {
        if (token_is(token, "template") && token_is(token + 1, "<")) {
            return token + 1;
        }
    }
    return NULL;
}

/* `mark` is a __global__. Gives the last token that was looked at. */
static Token *note_entry(DeviceCode *code, const Source *source, Token *mark)
{
    Token *name = mark;
    while (name->length && !token_among(name, ";{") && !token_is(name, "void")) {
        name++;
    }
    while (token_is_name(name) && !token_is(name + 1, "(")) {
        name++;
    }
    if (!token_is_name(name)) {
        return name - 1;
    }
    name->prefixed = true;
    bool is_new = token_is(name + tokens_until(name, ";{"), "{");
    for (size_t i = 0; i < code->entry_count; i++) {
        is_new &= code->entries[i].source != source || !token_equal(code->entries[i].name, name);
    }
    if (is_new && code->entry_count < MAX_ENTRIES) {
        code->entries[code->entry_count++] =
            (KernelEntry){source, name, template_list_before(mark)};
    }
    return name;
}

/* A device function has a qualifier such as __aicore__, which a macro may stand for. */
static bool may_qualify_device_code(const Token *token)
{
    bool is_macro = token->length > 2 && token_is_name(token) && !token_is(token + 1, "(");
    for (size_t i = 0; i < token->length; i++) {
        is_macro &= !islower((unsigned char)token->start[i]);
    }
    return is_macro || token_is(token, "constexpr") || token_is(token, "aicore") ||
           (token->length > 2 && strncmp(token->start, "__", 2) == 0);
}

/* Whether the declaration from `first` to `end`, which is a { or a ;, is of a host function. */
static bool is_host_function(const Token *first, const Token *end)
{
    const Token *token = first;
    if (token_is(token, "template") && token_is(token + 1, "<")) {
        token += 1 + tokens_in_brackets(token + 1);
    }
    for (const Token *start = token; token < end; token++) {
        if (may_qualify_device_code(token) || token_is(token, "=") || token_is(token, "struct") ||
            token_is(token, "class") || token_is(token, "typedef")) {
            return false;
        }
        if (token_is(token, "(")) {
            return token - start >= 2 && (token_is(end, "{") || token_is(first, "extern"));
        }
    }
    return false;
}

/* Whether these tokens launch or call a kernel, or call the runtime. */
static bool is_launcher(const DeviceCode *code, const Token *first, const Token *end)
{
    bool found = false;
    for (const Token *token = first; token < end; token++) {
        found |= token->removed || strncmp(token->start, "aclrt", strlen("aclrt")) == 0;
        for (size_t i = 0; i < code->entry_count && token_among(token - 1, ";{}()"); i++) {
            found |= token_equal(token, code->entries[i].name);
        }
    }
    return found;
}

static void remove_host_functions(const DeviceCode *code, Source *source)
{
    for (Token *first = source->tokens; first->length;) {
        Token *end = first;
        while (end->length && !token_among(end, ";{}")) {
            end += token_is(end, "(") ? tokens_in_brackets(end) : 1;
        }
        bool opens_scope = token_is(first, "namespace") || (end > first && *end[-1].start == '"');
        bool is_host = is_host_function(first, end);
        end += token_is(end, "{") && !opens_scope ? tokens_in_brackets(end) : end->length > 0;
        if (is_host && (code->copy.style == PROJECT_LONE_KERNEL || is_launcher(code, first, end))) {
            remove_tokens(first, end);
        }
        first = end;
    }
}

static void remove_launch_headers(Text *text, ProjectStyle style)
{
    size_t count = style == PROJECT_LONE_KERNEL ? COUNT_OF(launch_headers) : RUNTIME_HEADER_COUNT;
    for (char *line = text->data; line && (line = strstr(line, "#include")); line++) {
        const char *name = line + strlen("#include");
        name += strspn(name, " \t\"<");
        for (size_t i = 0; i < count; i++) {
            if (strncmp(name, launch_headers[i], strlen(launch_headers[i])) == 0) {
                line[0] = line[1] = '/';
            }
        }
    }
}

static void adapt_source(DeviceCode *code, Source *source, Text *text)
{
    for (Token *token = source->tokens; token->length; token++) {
        const Token *launch = launch_after(token);
        if (launch) {
            token = remove_launch(token, launch);
        } else if (token_is(token, "__global__")) {
            token = note_entry(code, source, token);
        }
    }
    remove_host_functions(code, source);
    source_render(source, text);
    remove_launch_headers(text, code->copy.style);
}

bool device_code_read(const Project *project, DeviceCode *code, Error *error)
{
    *code = (DeviceCode){.copy = *project};
    code->copy.files = calloc(project->file_count + 1, sizeof(ProjectFile));
    code->texts = calloc(project->file_count + 1, sizeof(Text));
    if (!code->copy.files || !code->texts || !sources_read(project, &code->sources)) {
        return FAIL_NO_MEMORY(error);
    }
    memcpy(code->copy.files, project->files, project->file_count * sizeof(ProjectFile));
    for (size_t i = 0; i < code->sources.count; i++) {
        Source *source = &code->sources.items[i];
        adapt_source(code, source, &code->texts[i]);
        if (code->texts[i].failed) {
            return FAIL_NO_MEMORY(error);
        }
        ProjectFile *file = &code->copy.files[source->file - project->files];
        file->bytes = text_string(&code->texts[i]);
        file->size = code->texts[i].length;
    }
    return true;
}

void device_code_free(DeviceCode *code)
{
    for (size_t i = 0; i < code->sources.count; i++) {
        text_free(&code->texts[i]);
    }
    sources_free(&code->sources);
    free(code->texts);
    free(code->copy.files);
}
