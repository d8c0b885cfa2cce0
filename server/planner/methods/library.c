#include "planner/methods/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/text.h"
#include "planner/recipe/packed.h"

enum {
    MAX_METHODS = 16,
    AUTO = 0
};

/* A recipe that can run on one target, lowered for it. */
typedef struct Offer {
    struct Offer *older; /* in the library's list of them all */
    const Builtin *recipe;
    PackedProgram *program;
} Offer;

/* By method, what serves one target; NULL where nothing can run. */
typedef const Offer *Offers[MAX_METHODS];

struct Library {
    Builtin *recipes;
    size_t recipe_count;
    Name methods[MAX_METHODS];
    size_t method_count;
    Offer *newest;
    Offers offers[GENERATION_COUNT][OP_COUNT][DTYPE_INPUT_COUNT][2]; /* last, by saturation */
};

static bool applies(const Builtin *recipe, const Target *target)
{
    return builtin_computes(recipe, target->op) && recipe->types & DTYPE_BIT(target->dtype);
}

/* Lower is better. An exact recipe comes first, then one that stays on the vector unit, and then
 * the one with the least vector work. */
static uint64_t rank(const Builtin *recipe, const Target *target, const Program *program)
{
    return (uint64_t)!builtin_is_exact(recipe, target) << 33 |
           (uint64_t)program_uses(program, OPCODE_SCALAR_LOOP) << 32 |
           program_vector_bytes(program);
}

static const Offer *add_offer(Library *library, const Builtin *recipe, const Program *program)
{
    Offer *offer = malloc(sizeof *offer);
    if (!offer) {
        return NULL;
    }
    *offer = (Offer){library->newest, recipe, program_pack(program)};
    library->newest = offer;
    return offer->program ? offer : NULL;
}

static bool find_offers(Library *library, const Target *target, Offers offers, Error *error)
{
    uint64_t best_rank = UINT64_MAX;
    for (size_t i = 0; i < library->recipe_count; i++) {
        const Builtin *recipe = &library->recipes[i];
        Program program;
        Error ignored;
        if (!applies(recipe, target) || !builtin_lower(recipe, target, &program, &ignored)) {
            continue;
        }
        const Offer *offer = add_offer(library, recipe, &program);
        if (!offer) {
            return FAIL_NO_MEMORY(error);
        }
        offers[name_find(library->methods, library->method_count, recipe->method)] = offer;
        if (rank(recipe, target, &program) < best_rank) {
            best_rank = rank(recipe, target, &program);
            offers[AUTO] = offer;
        }
    }
    return true;
}

/* Lowers every recipe for every target once, so that a request only copies the one that it uses.
 * The result depends on nothing of a chip but its generation, so it serves uploaded chips too. A
 * refusal is not kept, since it names the chip and is in the reader's language. */
static bool find_all_offers(Library *library, Error *error)
{
    for (Generation generation = 0; generation < GENERATION_COUNT; generation++) {
        Chip chip = {.family = &(Family){.generation = generation}};
        for (Operator op = 0; op < OP_COUNT; op++) {
            for (DType dtype = 0; dtype < DTYPE_INPUT_COUNT; dtype++) {
                Offers *by_mode = library->offers[generation][op][dtype];
                if (!find_offers(library, &(Target){&chip, op, dtype, false}, by_mode[false],
                                 error) ||
                    !find_offers(library, &(Target){&chip, op, dtype, true}, by_mode[true],
                                 error)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static bool add_recipe(Library *library, const Asset *file, Error *error)
{
    Builtin *recipe = &library->recipes[library->recipe_count++];
    if (!builtin_read(file, recipe, error)) {
        return false;
    }
    if (name_find(library->methods, library->method_count, recipe->method) >= 0) {
        return true;
    }
    if (library->method_count == MAX_METHODS) {
        return FAIL(error, ERROR_INTERNAL, NULL, "%s is one method too many.", file->path);
    }
    library->methods[library->method_count++].name = recipe->method;
    return true;
}

Library *library_create(Error *error)
{
    size_t count = 0;
    const Asset *files = assets_under("configs/recipes/", &count);
    Library *library = calloc(1, sizeof *library);
    if (!library || !(library->recipes = calloc(count, sizeof(Builtin)))) {
        (void)FAIL_NO_MEMORY(error);
        goto fail;
    }
    library->methods[AUTO].name = "auto";
    library->method_count = 1;
    for (size_t i = 0; i < count; i++) {
        if (!add_recipe(library, &files[i], error)) {
            goto fail;
        }
    }
    if (!find_all_offers(library, error)) {
        goto fail;
    }
    return library;

fail:
    library_destroy(library);
    return NULL;
}

void library_destroy(Library *library)
{
    if (!library) {
        return;
    }
    for (Offer *offer = library->newest, *older; offer; offer = older) {
        older = offer->older;
        free(offer->program);
        free(offer);
    }
    free(library->recipes);
    free(library);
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

static const Offer *offer_for(const Library *library, const Target *target, int method)
{
    return library->offers[target->chip->family->generation][target->op][target->dtype]
                          [target->saturate][method];
}

const Builtin *library_offers(const Library *library, const Target *target, const char *method)
{
    int index = name_find(library->methods, library->method_count, method);
    const Offer *offer = index < 0 ? NULL : offer_for(library, target, index);
    return offer ? offer->recipe : NULL;
}

void library_add_alternatives(const Library *library, const Target *target, Error *error)
{
    char list[MESSAGE_SIZE / 4] = "";
    for (size_t i = 0; i < library->method_count; i++) {
        if (offer_for(library, target, (int)i)) {
            list_add(list, sizeof list, library->methods[i].name);
        }
    }
    if (list[0]) {
        error_add(error, "These methods work here: %s.", list);
    }
}

static void explain_refusal(const Library *library, const Target *target, int method, Error *error)
{
    const char *name = library->methods[method].name;
    if (method == AUTO) {
        error_set(error, ERROR_UNSUPPORTED, "dtype",
                  "There is no %s for %s on %s. Choose another {dtype}.", operator_name(target->op),
                  dtype_name(target->dtype), target->chip->name);
        return;
    }
    error_set(error, ERROR_UNSUPPORTED, "method", "The method %s does not compute %s for %s.", name,
              operator_name(target->op), dtype_name(target->dtype));
    for (size_t i = 0; i < library->recipe_count; i++) {
        const Builtin *recipe = &library->recipes[i];
        if (applies(recipe, target) && strcmp(recipe->method, name) == 0) {
            Program program;
            builtin_lower(recipe, target, &program, error); /* fails, naming what is missing */
        }
    }
    library_add_alternatives(library, target, error);
}

bool library_lower(const Library *library, const Target *target, const char *method,
                   Program *program, Method *chosen, Error *error)
{
    int index = AUTO;
    if (!name_parse(library->methods, library->method_count, method, "method", &index, error) ||
        !target_check(target, error)) {
        return false;
    }
    const Offer *offer = offer_for(library, target, index);
    if (!offer) {
        explain_refusal(library, target, index, error);
        return false;
    }
    memcpy(chosen->name, offer->recipe->method, sizeof chosen->name);
    chosen->exactness =
        builtin_is_exact(offer->recipe, target) ? EXACTNESS_EXACT : EXACTNESS_INEXACT;
    program_unpack(offer->program, program);
    return true;
}
