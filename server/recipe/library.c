#include "recipe/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct Library {
    Builtin *recipes;
    size_t recipe_count;
    Name *methods; /* "auto" comes first */
    size_t method_count;
};

Library *library_create(Error *error)
{
    size_t count = 0;
    const Asset *files = assets_under("configs/recipes/", &count);
    Library *library = calloc(1, sizeof *library);
    if (!library || !(library->recipes = calloc(count, sizeof(Builtin))) ||
        !(library->methods = calloc(count + 1, sizeof(Name)))) {
        (void)FAIL_NO_MEMORY(error);
        goto fail;
    }
    library->methods[library->method_count++].name = "auto";
    for (; library->recipe_count < count; library->recipe_count++) {
        Builtin *recipe = &library->recipes[library->recipe_count];
        if (!builtin_read(&files[library->recipe_count], recipe, error)) {
            goto fail;
        }
        if (name_find(library->methods, library->method_count, recipe->method) < 0) {
            library->methods[library->method_count++].name = recipe->method;
        }
    }
    return library;

fail:
    library_destroy(library);
    return NULL;
}

void library_destroy(Library *library)
{
    if (library) {
        free(library->methods);
        free(library->recipes);
        free(library);
    }
}

const Builtin *library_recipes(const Library *library, size_t *count)
{
    *count = library->recipe_count;
    return library->recipes;
}

const Name *library_methods(const Library *library, size_t *count)
{
    *count = library->method_count - 1;
    return library->methods + 1;
}

static bool applies(const Builtin *recipe, const Target *target)
{
    return builtin_computes(recipe, target->op) && recipe->types & DTYPE_BIT(target->dtype);
}

/* Lower is better. Exactness counts first, then staying on the vector unit, then its work. */
static uint64_t rank(const Builtin *recipe, const Target *target, const Program *program)
{
    return (uint64_t)!builtin_is_exact(recipe, target) << 33 |
           (uint64_t)program_uses(program, OPCODE_SCALAR_LOOP) << 32 |
           program_vector_bytes(program);
}

static const Builtin *best_recipe(const Library *library, const Target *target, Program *scratch)
{
    const Builtin *best = NULL;
    uint64_t best_rank = UINT64_MAX;
    for (size_t i = 0; i < library->recipe_count; i++) {
        const Builtin *recipe = &library->recipes[i];
        Error ignored;
        if (applies(recipe, target) && builtin_lower(recipe, target, scratch, &ignored) &&
            rank(recipe, target, scratch) < best_rank) {
            best = recipe;
            best_rank = rank(recipe, target, scratch);
        }
    }
    return best;
}

static const Builtin *named_recipe(const Library *library, const Target *target, const char *method)
{
    for (size_t i = 0; i < library->recipe_count; i++) {
        const Builtin *recipe = &library->recipes[i];
        if (applies(recipe, target) && strcmp(recipe->method, method) == 0) {
            return recipe;
        }
    }
    return NULL;
}

bool library_offers(const Library *library, const Target *target, const char *method)
{
    const Builtin *recipe = named_recipe(library, target, method);
    Program program;
    Error ignored;
    return recipe && builtin_lower(recipe, target, &program, &ignored);
}

static void add_alternatives(const Library *library, const Target *target, Error *error)
{
    char list[MESSAGE_SIZE / 4] = "";
    for (size_t i = 1; i < library->method_count; i++) {
        if (library_offers(library, target, library->methods[i].name)) {
            list_add(list, sizeof list, library->methods[i].name);
        }
    }
    if (list[0]) {
        error_add(error, "These methods work here: auto, %s.", list);
    }
}

bool library_lower(const Library *library, const Target *target, const char *method,
                   Program *program, Method *chosen, Error *error)
{
    int index = 0;
    if (!name_parse(library->methods, library->method_count, method, "method", &index, error) ||
        !target_check(target, error)) {
        return false;
    }
    method = library->methods[index].name;
    const Builtin *recipe =
        index == 0 ? best_recipe(library, target, program) : named_recipe(library, target, method);
    if (!recipe && index == 0) {
        return FAIL(error, ERROR_UNSUPPORTED, "dtype",
                    "There is no %s for %s on %s. Choose another dtype.", operator_name(target->op),
                    dtype_name(target->dtype), target->chip->name);
    }
    if (!recipe) {
        error_set(error, ERROR_UNSUPPORTED, "method", "The method %s does not compute %s for %s.",
                  method, operator_name(target->op), dtype_name(target->dtype));
    }
    if (!recipe || !builtin_lower(recipe, target, program, error)) {
        add_alternatives(library, target, error);
        return false;
    }
    snprintf(chosen->name, sizeof chosen->name, "%s", recipe->method);
    chosen->exactness = builtin_is_exact(recipe, target) ? EXACTNESS_EXACT : EXACTNESS_INEXACT;
    return true;
}
