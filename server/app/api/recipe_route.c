/* GET /ops: the operators, their recipes, and what each family makes of them. */
#include "app/api/handlers.h"
#include "app/api/kernel_json.h"
#include "app/api/tiling_json.h"
#include "core/json/write.h"

static void put_types(Text *out, const char *key, DTypeSet types)
{
    open_array(out, key);
    for (DType dtype = 0; dtype < DTYPE_INPUT_COUNT; dtype++) {
        if (types & DTYPE_BIT(dtype)) {
            put_string(out, NULL, dtype_name(dtype));
        }
    }
    close_array(out);
}

static void put_methods(Text *out, const Library *library, Operator op)
{
    size_t method_count = 0, recipe_count = 0;
    const Name *methods = library_methods(library, &method_count);
    const Builtin *recipes = library_recipes(library, &recipe_count);
    open_array(out, "methods");
    for (size_t i = 0; i < method_count; i++) {
        for (const Builtin *recipe = recipes; recipe < recipes + recipe_count; recipe++) {
            if (builtin_computes(recipe, op) && strcmp(recipe->method, methods[i].name) == 0) {
                put_string(out, NULL, recipe->method);
                break;
            }
        }
    }
    close_array(out);

    open_array(out, "recipes");
    for (const Builtin *recipe = recipes; recipe < recipes + recipe_count; recipe++) {
        if (builtin_computes(recipe, op)) {
            open_object(out, NULL);
            put_string(out, "method", recipe->method);
            put_types(out, "dtypes", recipe->types);
            put_types(out, "exact", recipe->exact & recipe->types);
            put_types(out, "exact_when_saturating", recipe->exact_saturating & recipe->types);
            put_bool(out, "inputs_swapped", builtin_mirrors(recipe, op));
            put_string(out, "text", recipe->file->data);
            close_object(out);
        }
    }
    close_array(out);
}

static void put_choice(Text *out, const Library *library, const Target *target)
{
    const Builtin *best = library_offers(library, target, "auto");
    if (!best) {
        return;
    }
    open_object(out, dtype_name(target->dtype));
    put_string(out, "auto", best->method);
    put_bool(out, "exact", builtin_is_exact(best, target));
    open_array(out, "methods");
    size_t count = 0;
    const Name *methods = library_methods(library, &count);
    for (size_t i = 0; i < count; i++) {
        if (library_offers(library, target, methods[i].name)) {
            put_string(out, NULL, methods[i].name);
        }
    }
    close_array(out);
    close_object(out);
}

/* By operator and type, the methods that the chip can run in its default mode. */
static void put_support(Text *out, const char *key, const Library *library, const Chip *chip)
{
    open_object(out, key);
    for (Operator op = 0; op < OP_COUNT; op++) {
        open_object(out, operator_name(op));
        for (DType dtype = 0; dtype < DTYPE_INPUT_COUNT; dtype++) {
            put_choice(out, library, &(Target){chip, op, dtype, chip->family->always_saturates});
        }
        close_object(out);
    }
    close_object(out);
}

static void put_operators(Text *out, const Library *library, const Chip *only)
{
    open_object(out, NULL);
    open_array(out, "ops");
    for (Operator op = 0; op < OP_COUNT; op++) {
        open_object(out, NULL);
        put_string(out, "name", operator_name(op));
        put_string(out, "kind", operator_compares(op) ? "comparison" : "arithmetic");
        put_methods(out, library, op);
        close_object(out);
    }
    close_array(out);
    put_types(out, "dtypes", DTYPE_BIT(DTYPE_INPUT_COUNT) - 1);

    put_schemes(out);
    open_object(out, "support");
    if (only) {
        put_support(out, only->name, library, only);
    }
    for (unsigned i = 0; !only && family_at(i); i++) {
        put_support(out, family_at(i)->name, library, &(Chip){.family = family_at(i)});
    }
    close_object(out);
    close_object(out);
}

bool list_recipes(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Chip chip;
    Json *query = json_from_query(request, error);
    bool one_chip = json_member(query, "chip") != NULL;
    bool read = query && JSON_ALLOW(query, error, "chip") &&
                (!one_chip || read_chip(service, query, &chip, error));
    json_free(query);
    if (read) {
        put_operators(&reply->body, service->recipes, one_chip ? &chip : NULL);
    }
    return read;
}
