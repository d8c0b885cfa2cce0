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
    " assert errno linux printf std stderr stdin stdout unix"
    /* Ascend C, and the generated code. */
    " block_idx block_num count element ge gert half op_def ops optiling ";

/* A variable may hide these, but the kernel function cannot have their names. */
static const char library_functions[] = " abs exit free index main max min ";

/* The host's class has the operator's name, which must not hide what that class uses. */
static const char host_names[] = " AICore Attr Input OpAICoreConfig OpDef Output SetInferShape ";

/* The kernel function's own variables. */
static const char kernel_variables[] = " method pipe tiles tiling tilingData workspace ";

/* CANN's build writes a Python function that has the kernel function's name. */
static const char python_keywords[] =
    " False None True and as assert async await break class continue def del elif else except"
    " finally for from global if import in is lambda nonlocal not or pass raise return try while"
    " with yield ";

static bool is_among(const char *words, const char *name)
{
    char word[IDENTIFIER_SIZE + 2];
    snprintf(word, sizeof word, " %s ", name);
    return strstr(words, word) != NULL;
}

bool is_python_keyword(const char *name)
{
    return is_among(python_keywords, name);
}

static bool is_taken(const char *name)
{
    size_t length = strlen(name);
    return is_among(taken, name) || (length > 2 && strcmp(name + length - 2, "_t") == 0);
}

static bool check_not_python(const char *spelling, const OperatorName *name, Error *error)
{
    return !is_python_keyword(spelling) ||
           FAIL(error, ERROR_INVALID, "name",
                "CANN generates Python code from the operator's name, and %s is a Python keyword. "
                "Use another name, such as %sCustom.",
                spelling, name->camel);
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

static void name_after(const char *words, OperatorName *name)
{
    size_t length = 0;
    for (size_t i = 0; words[i]; i++) {
        if (words[i] != '_') {
            name->camel[length++] =
                (char)(i == 0 || words[i - 1] == '_' ? toupper(words[i]) : words[i]);
        }
    }
    snprintf(name->camel + length, sizeof name->camel - length, "Custom");
}

bool operator_name_make(const char *wanted, const char *words, OperatorName *name, Error *error)
{
    *name = (OperatorName){0};
    if (!wanted) {
        name_after(words, name);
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
    if (is_taken(name->snake) || is_among(library_functions, name->snake) ||
        is_among(host_names, name->camel)) {
        return FAIL(error, ERROR_INVALID, "name",
                    "The kernel function would be called %s, which C++ or Ascend C has taken. Use "
                    "another name, such as %sCustom.",
                    name->snake, wanted);
    }
    return check_not_python(name->snake, name, error) && check_not_python(name->camel, name, error);
}

bool is_identifier(const char *name)
{
    bool valid = isalpha((unsigned char)*name);
    for (const char *at = name; valid && *at; at++) {
        valid = isalnum((unsigned char)*at) || *at == '_';
    }
    return valid;
}

bool tensor_name_is_safe(const char *name)
{
    if (!is_identifier(name)) {
        return false;
    }
    /* Ascend C's own names start with a capital, and the kernel's end in an underscore. */
    bool is_initial = *name != 'T' && !name[1 + strspn(name + 1, "0123456789")];
    return (islower((unsigned char)*name) || is_initial) && name[strlen(name) - 1] != '_' &&
           !is_taken(name) && !is_among(kernel_variables, name);
}

void make_tensor_names_safe(Program *program)
{
    for (int slot = 0; slot < program->buffer_count; slot++) {
        char *name = program->buffers[slot].name;
        if (!tensor_name_is_safe(name)) {
            snprintf(name, BUFFER_NAME_SIZE, "tensor%d_", slot);
        }
    }
}
