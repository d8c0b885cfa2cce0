/* A recipe file of configs/recipes, with what its leading `// key: words` lines declare.
 *
 * - method: the name by which a request asks for it.
 * - ops, mirrored: the operators that it computes, and those that it computes with its inputs
 *   swapped.
 * - types: the input types that it is for: names, `floats`, `integers` or `all`.
 * - computes in: what T may be, the preferred first. The word T is the input's own type.
 * - exact, exact when saturating: the input types for which it is right on every pair. Where
 *   integer overflow is not documented, an integer type must be in both. Tests check this.
 *
 * paste/parse.h has the names that its code may use. */
#pragma once

#include "core/base/asset.h"
#include "planner/recipe/lower.h"

enum {
    METHOD_NAME_SIZE = 24,
    MAX_WORK_TYPES = 8
};

/* As a work type, this means the input's own type. */
#define OWN_TYPE DTYPE_COUNT

typedef struct {
    const Asset *file;
    char method[METHOD_NAME_SIZE];
    unsigned ops;      /* a bit for each operator that it computes */
    unsigned mirrored; /* and for each that it computes with its inputs swapped */
    DTypeSet types;    /* the inputs that it is for */
    DTypeSet exact;    /* those for which it is right on every pair of values */
    DTypeSet exact_saturating;
    DType work_types[MAX_WORK_TYPES]; /* what it may compute in, the preferred first */
    size_t work_type_count;
} Builtin;

bool builtin_read(const Asset *file, Builtin *builtin, Error *error);

bool builtin_computes(const Builtin *builtin, Operator op);
bool builtin_mirrors(const Builtin *builtin, Operator op);

/* Where integers may either wrap or clamp, an exact recipe is right both ways. */
bool builtin_is_exact(const Builtin *builtin, const Target *target);

/* Lowers it in the first work type that holds the input and that the chip can run. Failing that,
 * the error is about the first that was tried. */
bool builtin_lower(const Builtin *builtin, const Target *target, Program *program, Error *error);
