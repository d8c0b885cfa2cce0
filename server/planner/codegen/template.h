/* Fills in the templates of server/planner/codegen/templates.
 *
 * `@key@` stands for a value and `@@` for an at sign. The lines between `@if key` and `@end` are
 * kept if the key has a value, and those after an `@else` if it has none. A line that starts with
 * `@en ` or `@zh ` is kept only in that language. A value is never read again as a template. */
#pragma once

#include <stdint.h>

#include "core/base/text.h"

enum {
    MAX_BINDINGS = 128
};

/* Zeroed, it is empty and English. Keys are static. */
typedef struct {
    Language language;
    size_t count;
    const char *keys[MAX_BINDINGS];
    Text values[MAX_BINDINGS];
} Bindings;

/* Returns the key's value, so that the caller can append to it. A new key starts empty. */
Text *binding(Bindings *bindings, const char *key);

void bind_string(Bindings *bindings, const char *key, const char *value);
void bind_number(Bindings *bindings, const char *key, uint64_t value);
void bind_flag(Bindings *bindings, const char *key, bool value);

/* `convert` is toupper or tolower. */
void text_add_in_case(Text *out, const char *text, int (*convert)(int));

/* Starts a new line in a value that has several, and gives the value. */
Text *binding_line(Bindings *bindings, const char *key);

/* Binds a filled template, without its last newline. */
void bind_template(Bindings *bindings, const char *key, const char *template);

void bindings_free(Bindings *bindings);

/* Fills in the keys of one line, up to its end. */
void template_expand(const char *line, const Bindings *bindings, Text *out);

/* Words for generated code that come from C, and not from a template. */
const char *template_words(const Bindings *bindings, const char *english);

/* `template` is a path below templates/. Every line ends in a newline. A value that has failed
 * makes `out` fail. */
void template_fill(const char *template, const Bindings *bindings, Text *out);
