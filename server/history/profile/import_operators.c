#include "history/profile/import_operators.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "core/base/arithmetic.h"
#include "core/base/name.h"
#include "core/base/utf8.h"

#define NAMES(...)                                                                                 \
    (const char *const[])                                                                          \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }

static const char *const *const elementwise[KIND_COUNT] = {
    [KIND_FILLS] = NAMES("fill", "fill_d", "fills", "ones_like", "zeros_like"),
    [KIND_UNARY] = NAMES(
        "abs", "acos", "acosh", "adds", "asin", "asinh", "atan", "atanh", "bitwise_not", "ceil",
        "celu", "cos", "cosh", "elu", "erf", "erfc", "erfinv", "exp", "expm1", "fast_gelu", "floor",
        "gelu", "hard_shrink", "hard_sigmoid", "hard_swish", "inv", "invert", "leaky_relu", "log",
        "log10", "log1p", "log2", "log_sigmoid", "logical_not", "logit", "mish", "muls",
        "nan_to_num", "neg", "power", "pows", "reciprocal", "relu", "relu6", "rint", "round",
        "rsqrt", "selu", "sigmoid", "sign", "silu", "sin", "sinh", "soft_shrink", "softplus",
        "softsign", "sqrt", "square", "swish", "tan", "tanh", "tensor_move", "trunc"),
    [KIND_BINARY] = NAMES(
        "add", "assign_add", "assign_sub", "atan2", "axpy", "bitwise_and", "bitwise_or",
        "bitwise_xor", "div", "div_no_nan", "elu_grad", "fast_gelu_grad", "floor_div", "floor_mod",
        "hard_sigmoid_grad", "hard_swish_grad", "hardtanh_grad", "leaky_relu_grad", "left_shift",
        "logical_and", "logical_or", "logical_xor", "maximum", "minimum", "mod", "mul",
        "mul_no_nan", "pow", "real_div", "reciprocal_grad", "relu6_grad", "relu_grad",
        "right_shift", "rsqrt_grad", "sigmoid_grad", "silu_grad", "softplus_grad", "sqrt_grad",
        "squared_difference", "sub", "tanh_grad", "truncate_div", "truncate_mod", "xdivy", "xlogy"),
    [KIND_TESTS_ONE] = NAMES("is_finite", "is_inf", "is_nan", "is_neg_inf", "is_pos_inf"),
    [KIND_TESTS_TWO] =
        NAMES("equal", "greater", "greater_equal", "is_close", "less", "less_equal", "not_equal"),
    [KIND_OTHER] =
        NAMES("add_n", "addcdiv", "addcmul", "cast", "clip_by_value", "drop_out_do_mask",
              "fused_mul_add", "gelu_grad", "lerp", "masked_fill", "select", "swish_grad"),
};

static OperatorKind find_kind(const char *type, char op[OP_NAME_SIZE])
{
    int initial = tolower((unsigned char)*type);
    for (OperatorKind kind = KIND_FILLS; kind < KIND_COUNT; kind++) {
        for (const char *const *name = elementwise[kind]; *name; name++) {
            if (**name == initial && name_equal(*name, type)) {
                snprintf(op, OP_NAME_SIZE, "%s", *name);
                return kind;
            }
        }
    }
    return KIND_NOT_ELEMENTWISE;
}

static void write_snake_case(const char *type, char op[OP_NAME_SIZE])
{
    size_t length = 0;
    for (const unsigned char *at = (const unsigned char *)type; *at && length + 2 < OP_NAME_SIZE;
         at++) {
        if (length > 0 && isupper(*at) &&
            (islower(at[-1]) || (isalnum(at[-1]) && islower(at[1])))) {
            op[length++] = '_';
        }
        op[length++] = (char)tolower(*at);
    }
    op[length] = '\0';
    utf8_drop_cut_characters(op);
}

/* Removes the suffix, and any underscores before it, if something else is left. */
static bool cut_suffix(char *text, const char *suffix)
{
    size_t length = strlen(text), cut = strlen(suffix);
    if (length <= cut || strcasecmp(text + length - cut, suffix) != 0) {
        return false;
    }
    for (length -= cut; length > 1 && text[length - 1] == '_';) {
        length--;
    }
    text[length] = '\0';
    return true;
}

OperatorKind operator_of_type(const char *type, char op[OP_NAME_SIZE])
{
    static const char *const versions[] = {"v2", "v3"};
    char stem[OP_NAME_SIZE];
    snprintf(stem, sizeof stem, "%s", type);
    cut_suffix(stem, "kernel");
    cut_suffix(stem, "custom");
    OperatorKind kind = find_kind(stem, op);
    for (size_t i = 0; kind == KIND_NOT_ELEMENTWISE && i < COUNT_OF(versions); i++) {
        if (cut_suffix(stem, versions[i]) && find_kind(stem, op) != KIND_NOT_ELEMENTWISE) {
            if (strcmp(op, "add") == 0) { /* TensorFlow's name for it */
                return KIND_BINARY;
            }
            snprintf(strchr(op, '\0'), OP_NAME_SIZE - strlen(op), "_%s", versions[i]);
            return KIND_OTHER;
        }
    }
    if (kind == KIND_NOT_ELEMENTWISE) {
        write_snake_case(type, op);
    }
    return kind;
}

static bool starts_hash(const char *underscore)
{
    size_t length = strcspn(underscore + 1, "_");
    return length >= 16 && strspn(underscore + 1, "0123456789abcdefABCDEF") == length;
}

/* Whether an underscore starts a serial number or a hash. */
static bool starts_serial(const char *at)
{
    size_t length = strcspn(at + 1, "_");
    return (length > 0 && strspn(at + 1, "0123456789") == length) || starts_hash(at);
}

bool name_has_hash(const char *name)
{
    const char *at = strchr(name, '_');
    while (at && !starts_hash(at)) {
        at = strchr(at + 1, '_');
    }
    return at != NULL;
}

bool name_is_of_call(const char *name)
{
    return strchr(name, '/') || strncasecmp(name, "aclnn", strlen("aclnn")) == 0 ||
           strncasecmp(name, "trans_", strlen("trans_")) == 0;
}

void type_of_kernel(const char *name, char type[OP_NAME_SIZE])
{
    const char *slash = strrchr(name, '/');
    name = slash && slash[1] ? slash + 1 : name;
    const char *last = strrchr(name, '_');
    if (last && last[1] &&
        (strncasecmp(name, "aclnn", strlen("aclnn")) == 0 || name_equal(last, "MemSet"))) {
        name = last + 1;
    } else if (strncasecmp(name, "trans_", strlen("trans_")) == 0 && last > strchr(name, '_')) {
        name += strlen("trans_");
    }
    size_t length = 1;
    while (name[length] && name[length] != '-' &&
           !(name[length] == '_' && starts_serial(name + length))) {
        length++;
    }
    snprintf(type, OP_NAME_SIZE, "%.*s", (int)length, name);

    /* Add12 is the twelfth Add, but Relu6 and AxpyV2 are types. */
    char op[OP_NAME_SIZE];
    length = strlen(type);
    while (length > 2 && isdigit((unsigned char)type[length - 1]) &&
           tolower((unsigned char)type[length - 2]) != 'v' &&
           find_kind(type, op) == KIND_NOT_ELEMENTWISE) {
        type[--length] = '\0';
    }
}
