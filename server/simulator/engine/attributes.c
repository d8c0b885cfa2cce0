#include "simulator/engine/attributes.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "core/base/name.h"

static const char field[] = "attributes";

static bool read_bool(const char *word, AttributeValue *value)
{
    bool is_true = strcasecmp(word, "true") == 0 || strcmp(word, "1") == 0;
    value->integers[value->count] = is_true;
    return is_true || strcasecmp(word, "false") == 0 || strcmp(word, "0") == 0;
}

static bool read_integer(const char *word, AttributeValue *value)
{
    char *end = NULL;
    errno = 0;
    value->integers[value->count] = strtoll(word, &end, 10);
    return !*end && errno == 0;
}

static bool read_float(const char *word, AttributeValue *value)
{
    char *end = NULL;
    value->floats[value->count] = strtod(word, &end);
    return !*end;
}

static const struct {
    bool (*read)(const char *word, AttributeValue *value); /* NULL for text */
    bool is_list;
    const char *expected;
} kinds[] = {
    [ATTRIBUTE_BOOL] = {read_bool, false, TRANSLATABLE("Give true or false.")},
    [ATTRIBUTE_INT] = {read_integer, false, TRANSLATABLE("Give one whole number.")},
    [ATTRIBUTE_FLOAT] = {read_float, false, TRANSLATABLE("Give one number.")},
    [ATTRIBUTE_STRING] = {NULL, false, TRANSLATABLE("Give a text of at most 255 bytes.")},
    [ATTRIBUTE_LIST_BOOL] = {read_bool, true,
                             TRANSLATABLE("Give up to 64 values, such as true,false.")},
    [ATTRIBUTE_LIST_INT] = {read_integer, true,
                            TRANSLATABLE("Give up to 64 whole numbers, such as 0,2.")},
    [ATTRIBUTE_LIST_FLOAT] = {read_float, true,
                              TRANSLATABLE("Give up to 64 numbers, such as 0.5,2.")},
};
_Static_assert(sizeof kinds / sizeof *kinds == ATTRIBUTE_KIND_COUNT, "Each kind has a row");

static bool read_value(AttributeKind kind, const char *text, AttributeValue *value)
{
    static const char separators[] = ", []()";
    *value = (AttributeValue){.is_set = true};
    if (!kinds[kind].read) {
        value->count = 1;
        return snprintf(value->text, sizeof value->text, "%s", text) < ATTRIBUTE_TEXT_SIZE;
    }
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        char word[API_NAME_SIZE] = "";
        size_t length = strcspn(text, separators);
        if (length >= sizeof word || value->count == MAX_ATTRIBUTE_VALUES ||
            !kinds[kind].read(memcpy(word, text, length), value)) {
            return false;
        }
        value->count++;
        text += length;
    }
    return kinds[kind].is_list || value->count == 1;
}

static bool find_attribute(const Signature *signature, const char *name, size_t *index,
                           Error *error)
{
    Name names[MAX_ATTRIBUTES];
    for (*index = 0; *index < signature->attribute_count; ++*index) {
        names[*index] = (Name){.name = signature->attributes[*index].name};
        if (strcmp(names[*index].name, name) == 0) {
            return true;
        }
    }
    error_set(error, ERROR_INVALID, field, "%s has no attribute or argument \"%.64s\".",
              signature->name, name);
    if (signature->attribute_count > 0) {
        name_suggest(names, signature->attribute_count, name, error);
    }
    return false;
}

bool attributes_read(const Signature *signature, const LaunchRequest *request, uint64_t skipped,
                     AttributeValue *values, Error *error)
{
    for (size_t i = 0; i < signature->attribute_count; i++) {
        values[i] = signature->attributes[i].fallback;
    }
    for (size_t i = 0, index = 0; i < request->attribute_count; i++) {
        const AttributeRequest *given = &request->attributes[i];
        if (i < 64 && (skipped >> i & 1)) {
            continue;
        }
        if (!find_attribute(signature, given->name, &index, error)) {
            return false;
        }
        AttributeKind kind = signature->attributes[index].kind;
        if (!read_value(kind, given->value, &values[index])) {
            return FAIL(error, ERROR_INVALID, field, "\"%.80s\" is not a value for %s. %s",
                        given->value, given->name, translate(kinds[kind].expected));
        }
    }
    char missing[MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; i < signature->attribute_count; i++) {
        if (signature->attributes[i].required && !values[i].is_set) {
            list_add(missing, sizeof missing, signature->attributes[i].name);
        }
    }
    return !*missing ||
           FAIL(error, ERROR_INVALID, field,
                "Give a value for each attribute or argument that has no default: %s.", missing);
}
