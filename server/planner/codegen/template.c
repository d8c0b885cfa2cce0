#include "planner/codegen/template.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/asset.h"

static size_t find(const Bindings *bindings, const char *key, size_t length)
{
    size_t i = 0;
    while (i < bindings->count &&
           (strncmp(bindings->keys[i], key, length) != 0 || bindings->keys[i][length])) {
        i++;
    }
    return i;
}

Text *binding(Bindings *bindings, const char *key)
{
    size_t index = find(bindings, key, strlen(key));
    assert(index < MAX_BINDINGS);
    bindings->keys[index] = key;
    bindings->count += index == bindings->count;
    return &bindings->values[index];
}

void bind_string(Bindings *bindings, const char *key, const char *value)
{
    text_add(binding(bindings, key), value);
}

void bind_number(Bindings *bindings, const char *key, uint64_t value)
{
    text_printf(binding(bindings, key), "%ju", value);
}

void bind_flag(Bindings *bindings, const char *key, bool value)
{
    bind_string(bindings, key, value ? "yes" : "");
}

void text_add_in_case(Text *out, const char *text, int (*convert)(int))
{
    for (; *text; text++) {
        text_append(out, &(char){(char)convert((unsigned char)*text)}, 1);
    }
}

Text *binding_line(Bindings *bindings, const char *key)
{
    Text *value = binding(bindings, key);
    text_add(value, value->length > 0 ? "\n" : "");
    return value;
}

void bind_template(Bindings *bindings, const char *key, const char *template)
{
    Text filled = {0};
    template_fill(template, bindings, &filled);
    Text *value = binding(bindings, key);
    text_append(value, filled.data, excess(filled.length, 1));
    value->failed |= filled.failed;
    text_free(&filled);
}

void bindings_free(Bindings *bindings)
{
    for (size_t i = 0; i < bindings->count; i++) {
        text_free(&bindings->values[i]);
    }
    bindings->count = 0;
}

static const Text *value_of(const Bindings *bindings, const char *key, size_t length, Text *out)
{
    size_t index = find(bindings, key, length);
    assert(index < bindings->count); /* the templates are ours */
    out->failed |= bindings->values[index].failed;
    return &bindings->values[index];
}

void template_expand(const char *line, const Bindings *bindings, Text *out)
{
    const char *at = line;
    for (size_t plain; at[plain = strcspn(at, "@\n")] == '@';) {
        text_append(out, at, plain);
        const char *key = at + plain + 1;
        size_t length = strcspn(key, "@");
        text_add(out, length ? text_string(value_of(bindings, key, length, out)) : "@");
        at = key + length + 1;
    }
    text_append(out, at, strcspn(at, "\n"));
}

const char *template_words(const Bindings *bindings, const char *english)
{
    Audience reader = audience_set((Audience){.language = bindings->language});
    const char *words = translate(english);
    audience_set(reader);
    return words;
}

/* Gives the line without its mark, or NULL if it is for another language. */
static const char *in_language(const char *line, Language language)
{
    static const char marks[][5] = {[LANGUAGE_ENGLISH] = "@en ", [LANGUAGE_CHINESE] = "@zh "};
    static_assert(COUNT_OF(marks) == LANGUAGE_COUNT, "Each language needs a mark.");
    for (Language each = 0; each < LANGUAGE_COUNT; each++) {
        if (strncmp(line, marks[each], strlen(marks[each])) == 0) {
            return each == language ? line + strlen(marks[each]) : NULL;
        }
    }
    return line;
}

void template_fill(const char *template, const Bindings *bindings, Text *out)
{
    char path[128];
    snprintf(path, sizeof path, "server/planner/codegen/templates/%s", template);
    unsigned skipping = 0; /* a bit for each open @if, the innermost lowest */
    for (const char *line = asset_find(path)->data; *line; line += strcspn(line, "\n") + 1) {
        const char *text = in_language(line, bindings->language);
        if (strncmp(line, "@if ", 4) == 0) {
            bool is_empty =
                skipping || value_of(bindings, line + 4, strcspn(line + 4, "\n"), out)->length == 0;
            skipping = skipping << 1 | is_empty;
        } else if (strncmp(line, "@else\n", 6) == 0) {
            skipping ^= 1;
        } else if (strncmp(line, "@end\n", 5) == 0) {
            skipping >>= 1;
        } else if (!skipping && text) {
            template_expand(text, bindings, out);
            text_add(out, "\n");
        }
    }
}
