#include "planner/codegen/identifier.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* The names that generated code cannot use. Each has a space before and after it. */
static const char taken[] =
    /* C++, and names that its headers and compilers define. */
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl "
    "concept"
    " const const_cast consteval constexpr constinit continue decltype default delete do double"
    " dynamic_cast else enum explicit export extern false float for friend goto if inline int long"
    " mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public"
    " register reinterpret_cast requires return short signed sizeof static static_assert "
    "static_cast"
    " struct switch template this thread_local throw true try typedef typeid typename union "
    "unsigned"
    " using virtual void volatile while xor xor_eq"
    " abs assert errno exit free index linux main max min printf std stderr stdin stdout unix"
    /* Ascend C, and the generated code. */
    " block_idx block_num count element ge gert half op_def ops optiling ";

static bool is_taken(const char *name)
{
    char word[IDENTIFIER_SIZE + 2];
    size_t length = strlen(name);
    snprintf(word, sizeof word, " %s ", name);
    return strstr(taken, word) || (length > 2 && strcmp(name + length - 2, "_t") == 0);
}

static void derive_spellings(OperatorName *name)
{
    const unsigned char *camel = (const unsigned char *)name->camel;
    size_t length = 0;
    for (size_t i = 0; camel[i]; i++) {
        if (i > 0 && isupper(camel[i]) && (!isupper(camel[i - 1]) || islower(camel[i + 1]))) {
            name->snake[length] = name->upper[length] = '_';
            length++;
        }
        name->snake[length] = (char)tolower(camel[i]);
        name->upper[length++] = (char)toupper(camel[i]);
    }
}

static void name_after(Operator op, OperatorName *name)
{
    const char *words = operator_name(op);
    size_t length = 0;
    for (size_t i = 0; words[i]; i++) {
        if (words[i] != '_') {
            name->camel[length++] =
                (char)(i == 0 || words[i - 1] == '_' ? toupper(words[i]) : words[i]);
        }
    }
    snprintf(name->camel + length, sizeof name->camel - length, "Custom");
}

bool operator_name_make(const char *wanted, Operator op, OperatorName *name, Error *error)
{
    *name = (OperatorName){0};
    if (!wanted) {
        name_after(op, name);
        derive_spellings(name);
        return true;
    }
    bool valid = isupper((unsigned char)*wanted) && strlen(wanted) <= MAX_OPERATOR_NAME;
    bool has_lower = false; /* a name in capitals alone may be any header's macro */
    for (const char *at = wanted; valid && *at; at++) {
        valid = isalnum((unsigned char)*at);
        has_lower |= islower((unsigned char)*at) != 0;
    }
    if (!valid || !has_lower) {
        return FAIL(error, ERROR_INVALID, "name",
                    "\"%.60s\" cannot name an operator. Use up to %d letters and digits in upper "
                    "camel case, such as LessEqualCustom.",
                    wanted, MAX_OPERATOR_NAME);
    }
    snprintf(name->camel, sizeof name->camel, "%s", wanted);
    derive_spellings(name);
    return !is_taken(name->snake) ||
           FAIL(error, ERROR_INVALID, "name",
                "The kernel function would be called %s, which C++ or Ascend C has taken. Use "
                "another name, such as %sCustom.",
                name->snake, wanted);
}

void make_tensor_names_safe(Program *program)
{
    /* Ascend C's own names start with a capital, and the kernel's members end in an underscore. */
    for (int slot = 0; slot < program->buffer_count; slot++) {
        char *name = program->buffers[slot].name;
        if (!islower((unsigned char)*name) || name[strlen(name) - 1] == '_' || is_taken(name)) {
            snprintf(name, BUFFER_NAME_SIZE, "tensor%d_", slot);
        }
    }
}
