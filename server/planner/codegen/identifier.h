/* Names that go into generated code. */
#pragma once

#include "core/base/error.h"
#include "planner/recipe/program.h"

enum {
    MAX_OPERATOR_NAME = 30,
    IDENTIFIER_SIZE = 2 * MAX_OPERATOR_NAME + 1
};

typedef struct {
    char camel[IDENTIFIER_SIZE]; /* LessEqualCustom */
    char snake[IDENTIFIER_SIZE]; /* less_equal_custom, as msopgen derives it */
    char upper[IDENTIFIER_SIZE];
} OperatorName;

/* Checks a user's name, as an error in the field "name". NULL gives one made from `words`, such
 * as "less_equal". */
bool operator_name_make(const char *wanted, const char *words, OperatorName *name, Error *error);

/* Whether it is a letter, and then letters, digits and underscores. */
bool is_identifier(const char *name);

bool is_python_keyword(const char *name);

/* Whether a tensor's name can be that of a variable in the generated kernel. */
bool tensor_name_is_safe(const char *name);

/* Renames any tensor whose name means something else in the generated kernel. */
void make_tensor_names_safe(Program *program);
