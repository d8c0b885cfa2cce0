#include "planner/codegen/template.h"

#include <assert.h>
#include <string.h>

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

void template_fill(const char *template, const Bindings *bindings, Text *out)
{
    unsigned skipping = 0; /* a bit for each open @if, the innermost lowest */
    for (const char *line = template; *line; line += strcspn(line, "\n") + 1) {
        if (strncmp(line, "@if ", 4) == 0) {
            const Text *value = value_of(bindings, line + 4, strcspn(line + 4, "\n"), out);
            skipping = skipping << 1 | (value->length == 0);
        } else if (strncmp(line, "@else\n", 6) == 0) {
            skipping ^= 1;
        } else if (strncmp(line, "@end\n", 5) == 0) {
            skipping >>= 1;
        } else if (!skipping) {
            template_expand(line, bindings, out);
            text_add(out, "\n");
        }
    }
}
