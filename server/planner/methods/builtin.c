#include "planner/methods/builtin.h"

#include <stdio.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "planner/paste/parse.h"

static bool add_operator(const char *word, unsigned *ops, Error *error)
{
    Operator op = OP_COUNT;
    if (!operator_parse(word, "op", &op, error)) {
        return false;
    }
    *ops |= 1U << op;
    return true;
}

static bool add_types(const char *word, DTypeSet *types, Error *error)
{
    enum {
        ALL = DTYPE_BIT(DTYPE_INPUT_COUNT) - 1,
        FLOATS = DTYPE_BIT(DTYPE_FLOAT16) | DTYPE_BIT(DTYPE_BFLOAT16) | DTYPE_BIT(DTYPE_FLOAT32),
    };
    static const struct {
        const char *name;
        DTypeSet types;
    } classes[] = {
        {"all", ALL},
        {"floats", FLOATS},
        {"integers", ALL & ~FLOATS & ~DTYPE_BIT(DTYPE_BOOL)},
    };
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (strcmp(word, classes[i].name) == 0) {
            *types |= classes[i].types;
            return true;
        }
    }
    DType dtype = DTYPE_COUNT;
    if (!dtype_parse(word, DTYPE_INPUT_COUNT, "dtype", &dtype, error)) {
        return false;
    }
    *types |= DTYPE_BIT(dtype);
    return true;
}

static bool read_word(Builtin *builtin, const char *key, const char *word, Error *error)
{
    if (strcmp(key, "method") == 0) {
        snprintf(builtin->method, sizeof builtin->method, "%s", word);
        return true;
    }
    if (strcmp(key, "ops") == 0 || strcmp(key, "mirrored") == 0) {
        return add_operator(word, *key == 'o' ? &builtin->ops : &builtin->mirrored, error);
    }
    if (strcmp(key, "types") == 0) {
        return add_types(word, &builtin->types, error);
    }
    if (strcmp(key, "exact") == 0) {
        return add_types(word, &builtin->exact, error);
    }
    if (strcmp(key, "exact when saturating") == 0) {
        return add_types(word, &builtin->exact_saturating, error);
    }
    if (strcmp(key, "computes in") == 0 && builtin->work_type_count < MAX_WORK_TYPES) {
        DType *dtype = &builtin->work_types[builtin->work_type_count++];
        *dtype = OWN_TYPE;
        return strcmp(word, "T") == 0 || dtype_parse(word, DTYPE_COUNT, "dtype", dtype, error);
    }
    return FAIL(error, ERROR_INTERNAL, NULL, "Cannot take \"%s: %s\".", key, word);
}

bool builtin_read(const Asset *file, Builtin *builtin, Error *error)
{
    *builtin = (Builtin){.file = file};
    char key[32], words[128];
    int length = 0;
    for (const char *line = file->data;
         sscanf(line, "// %31[a-z ]: %127[^\n]%n", key, words, &length) == 2; line += length + 1) {
        char *rest = words;
        for (const char *word; (word = strsep(&rest, " "));) {
            if (!read_word(builtin, key, word, error)) {
                return FAIL(error, ERROR_INTERNAL, NULL, "%s: %s", file->path, error->message);
            }
        }
    }
    return (builtin->method[0] && builtin->ops && builtin->types && builtin->work_type_count) ||
           FAIL(error, ERROR_INTERNAL, NULL,
                "%s must declare its method, ops, types and what it computes in.", file->path);
}

bool builtin_computes(const Builtin *builtin, Operator op)
{
    return (builtin->ops | builtin->mirrored) & 1U << op;
}

bool builtin_mirrors(const Builtin *builtin, Operator op)
{
    return builtin->mirrored & 1U << op;
}

bool builtin_is_exact(const Builtin *builtin, const Target *target)
{
    DTypeSet exact = target->saturate ? builtin->exact_saturating : builtin->exact;
    DTypeSet either_way = builtin->exact & builtin->exact_saturating;
    bool uncertain = target_value_rules(target).uncertain & DTYPE_BIT(target->dtype);
    return (uncertain ? either_way : exact) & DTYPE_BIT(target->dtype);
}

bool builtin_lower(const Builtin *builtin, const Target *target, Program *program, Error *error)
{
    DType own = target_ub_type(target);
    bool mirror = builtin_mirrors(builtin, target->op);
    Error later, *report = error;
    for (size_t i = 0; i < builtin->work_type_count; i++) {
        DType work = builtin->work_types[i] == OWN_TYPE ? own : builtin->work_types[i];
        if (!dtype_holds(work, own)) {
            continue;
        }
        Program recipe;
        RecipeContext context = {.op = target->op, .dtype = work};
        if (recipe_parse(builtin->file->data, &context, &recipe, report) &&
            lower_recipe(&recipe, target, mirror, program, report)) {
            return true;
        }
        report = &later;
    }
    if (report == error) {
        error_set(error, ERROR_INTERNAL, NULL, "%s computes in no type that holds %s.",
                  builtin->file->path, dtype_name(own));
    }
    return false;
}
