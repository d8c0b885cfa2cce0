#include "planner/methods/source.h"

#include "planner/recipe/check.h"

bool source_compile(const Library *library, const Target *target, const char *text,
                    const char *const names[FIRST_TEMPORARY], Program *program, Error *error)
{
    RecipeContext context = {
        target->op, target->dtype, {names[SLOT_X1], names[SLOT_X2], names[SLOT_Y]}};
    if (!target_check(target, error) || !recipe_parse(text, &context, program, error) ||
        !check_meaning(program, "source", error)) {
        return false;
    }
    if (!check_support(program, target->chip, "source", error)) {
        library_add_alternatives(library, target, error);
        return false;
    }
    return true;
}
