/* The built-in recipes of configs/recipes, and the choice among them.
 * A Library does not change once made, so any thread may read it. */
#pragma once

#include "core/base/name.h"
#include "planner/methods/builtin.h"

typedef struct Library Library;

typedef enum {
    EXACTNESS_UNKNOWN, /* a user's recipe, or no recipe */
    EXACTNESS_EXACT,
    EXACTNESS_INEXACT, /* wrong for some inputs */
} Exactness;

typedef struct {
    char name[METHOD_NAME_SIZE];
    Exactness exactness;
} Method;

Library *library_create(Error *error);
void library_destroy(Library *library);

const Builtin *library_recipes(const Library *library, size_t *count);

/* The names of all methods, each once and without "auto". */
const Name *library_methods(const Library *library, size_t *count);

/* The recipe with which a method, "auto" too, serves that target; NULL if it cannot. */
const Builtin *library_offers(const Library *library, const Target *target, const char *method);

/* Ends a refusal with the methods that would work, if any would. */
void library_add_alternatives(const Library *library, const Target *target, Error *error);

/* Gives the lowered recipe of a method. "auto" takes the cheapest that is exact on that chip, or
 * else the cheapest. A refusal says what is missing, and which methods would work. */
bool library_lower(const Library *library, const Target *target, const char *method,
                   Program *program, Method *chosen, Error *error);
