#include "planner/paste/constant.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "core/base/arithmetic.h"

enum {
    LITERAL_SIZE = 256
};

static bool is_negative(const Constant *integer)
{
    return dtype_is_signed((DType)integer->type) && (int64_t)integer->whole < 0;
}

static uint64_t wrapped(uint64_t whole, Type type)
{
    return (uint64_t)value_to_int64(whole & value_mask((DType)type), (DType)type);
}

static Type promoted(Type type)
{
    return !type_is_float(type) && dtype_size((DType)type) < 4 ? DTYPE_INT32 : type;
}

Type type_common(Type a, Type b)
{
    static const Type by_rank[] = {TYPE_DOUBLE,  DTYPE_FLOAT32, DTYPE_BFLOAT16, DTYPE_FLOAT16,
                                   DTYPE_UINT64, DTYPE_INT64,   DTYPE_UINT32};
    for (size_t i = 0; i < COUNT_OF(by_rank); i++) {
        if (a == by_rank[i] || b == by_rank[i]) {
            return by_rank[i];
        }
    }
    return DTYPE_INT32;
}

Constant constant_from_bits(Bits bits, DType dtype)
{
    return dtype_is_float(dtype) ? (Constant){.type = dtype, .real = value_to_double(bits, dtype)}
                                 : (Constant){.type = dtype, .whole = wrapped(bits, dtype)};
}

static bool parse_float(const char *text, Constant *constant)
{
    char *end = NULL;
    *constant = (Constant){.type = TYPE_DOUBLE, .real = strtod(text, &end)};
    if (strcasecmp(end, "f") == 0) {
        *constant = (Constant){.type = DTYPE_FLOAT32, .real = strtof(text, NULL)};
        end++;
    }
    return !*end && isfinite(constant->real);
}

/* A literal gets the first type that can hold it, among the types that its base and its suffix
 * allow. */
static bool parse_integer(const char *text, Constant *constant)
{
    static const char *const suffixes[] = {"", "u", "l", "ll", "ul", "ull", "lu", "llu"};
    static const DType types[] = {DTYPE_INT32, DTYPE_UINT32, DTYPE_INT64};
    bool binary = strncasecmp(text, "0b", 2) == 0 && (text[2] == '0' || text[2] == '1');
    char *end = NULL;
    errno = 0;
    *constant = (Constant){.type = DTYPE_UINT64,
                           .whole = strtoull(binary ? text + 2 : text, &end, binary ? 2 : 0)};
    bool is_unsigned = strpbrk(end, "uU"), is_long = strpbrk(end, "lL"), known = false;
    for (size_t i = 0; i < COUNT_OF(suffixes) && !known; i++) {
        known = strcasecmp(end, suffixes[i]) == 0;
    }
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        bool allowed = dtype_is_signed(types[i]) ? !is_unsigned : is_unsigned || text[0] == '0';
        if (allowed && (!is_long || dtype_size(types[i]) == 8) &&
            constant->whole <= value_highest(types[i])) {
            constant->type = types[i];
            break;
        }
    }
    return known && errno == 0;
}

bool constant_parse(const char *text, size_t length, Constant *constant, Error *error)
{
    char digits[LITERAL_SIZE] = "";
    size_t used = 0;
    for (size_t i = 0; i < length && used < LITERAL_SIZE - 1; i++) {
        if (text[i] != '\'') {
            digits[used++] = text[i];
        }
    }
    bool is_float = strpbrk(digits, strncasecmp(digits, "0x", 2) == 0 ? "pP" : ".eE");
    return ((is_float ? parse_float(digits, constant) : parse_integer(digits, constant)) &&
            length < LITERAL_SIZE) ||
           FAIL(error, ERROR_INVALID, "source",
                "%.40s is not a number, or is too large for its type. Write one such as 1, "
                "0x7FFF, 0.5f or 0x1p-24.",
                digits);
}

/* If the target type is narrower than double, any low bits that a double cannot hold set its last
 * bit. Rounding that double then gives the same result as rounding the integer directly. */
static double integer_as_real(const Constant *integer, Type type)
{
    uint64_t magnitude = is_negative(integer) ? 0 - integer->whole : integer->whole;
    if (type != TYPE_DOUBLE && magnitude >> 53 && magnitude & 0x7FF) {
        magnitude = (magnitude & ~UINT64_C(0x7FF)) | 0x800;
    }
    return is_negative(integer) ? -(double)magnitude : (double)magnitude;
}

static bool round_real(double real, Type type, Constant *constant, Error *error)
{
    *constant = (Constant){.type = type, .real = real};
    if (type == TYPE_DOUBLE) {
        return true;
    }
    DType dtype = (DType)type;
    constant->real = value_to_double(value_round(real, dtype, ROUND_NEAREST_EVEN), dtype);
    return isfinite(constant->real) || !isfinite(real) ||
           FAIL(error, ERROR_INVALID, "source",
                "%.9g is beyond %s, which ends at %.9g. Apply it in several steps, compute "
                "in a wider type, or write INFINITY.",
                real, dtype_name(dtype), value_to_double(value_highest(dtype), dtype));
}

bool constant_convert(Constant *constant, Type type, Error *error)
{
    bool from_float = type_is_float(constant->type);
    if (type_is_float(type)) {
        return round_real(from_float ? constant->real : integer_as_real(constant, type), type,
                          constant, error);
    }
    if (type == DTYPE_BOOL) {
        *constant = constant_bool(constant_is_true(constant));
        return true;
    }
    Bits bits = constant->whole;
    bool fits = !from_float ||
                value_from_double(trunc(constant->real), (DType)type, "source", &bits, error);
    *constant = constant_from_bits(bits, (DType)type);
    return fits;
}

bool constant_to_element(const Constant *constant, DType dtype, Bits *bits, Error *error)
{
    if (dtype_is_float(dtype)) {
        Constant rounded = *constant;
        bool fits = constant_convert(&rounded, dtype, error);
        *bits = value_round(rounded.real, dtype, ROUND_NEAREST_EVEN);
        return fits;
    }
    if (type_is_float(constant->type)) {
        return value_from_double(constant->real, dtype, "source", bits, error);
    }
    char text[VALUE_TEXT_SIZE];
    value_format(constant->whole, is_negative(constant) ? DTYPE_INT64 : DTYPE_UINT64, text);
    return value_parse(text, dtype, "source", bits, error);
}

static bool refuse_float(Error *error)
{
    return FAIL(error, ERROR_INVALID, "source",
                "This operator takes only integers. Cast its operands.");
}

bool constant_unary(Constant *constant, char symbol, Error *error)
{
    if (symbol == '!') {
        *constant = constant_bool(!constant_is_true(constant));
        return true;
    }
    if (type_is_float(constant->type)) {
        constant->real = symbol == '-' ? -constant->real : constant->real;
        return symbol != '~' || refuse_float(error);
    }
    Constant operand = *constant;
    *constant = (Constant){.type = DTYPE_INT32, .whole = symbol == '~' ? UINT64_MAX : 0};
    return constant_binary(constant, symbol == '+' ? BINARY_ADD : BINARY_SUBTRACT, operand, error);
}

static bool compare(const Constant *a, Binary operation, const Constant *b)
{
    bool is_float = type_is_float(a->type);
    bool equal = is_float ? a->real == b->real : a->whole == b->whole;
    bool less = is_float                           ? a->real < b->real
                : is_negative(a) != is_negative(b) ? is_negative(a)
                                                   : a->whole < b->whole;
    bool greater = is_float ? a->real > b->real : !less && !equal;
    const bool results[BINARY_COUNT] = {
        [BINARY_LESS] = less,       [BINARY_LESS_EQUAL] = less || equal,
        [BINARY_GREATER] = greater, [BINARY_GREATER_EQUAL] = greater || equal,
        [BINARY_EQUAL] = equal,     [BINARY_NOT_EQUAL] = !equal,
    };
    return results[operation];
}

/* A double has over twice the digits of the other floats, so rounding twice does no harm here. */
static bool compute_float(Constant *left, Binary operation, double b, Error *error)
{
    double a = left->real;
    switch (operation) {
    case BINARY_MULTIPLY:
        return round_real(a * b, left->type, left, error);
    case BINARY_DIVIDE:
        return round_real(a / b, left->type, left, error);
    case BINARY_ADD:
        return round_real(a + b, left->type, left, error);
    case BINARY_SUBTRACT:
        return round_real(a - b, left->type, left, error);
    default:
        return refuse_float(error);
    }
}

/* Returns whether it overflows as an int64_t. */
static bool compute_whole(uint64_t a, Binary operation, uint64_t b, bool is_signed, int64_t *result)
{
    switch (operation) {
    case BINARY_MULTIPLY:
        return __builtin_mul_overflow((int64_t)a, (int64_t)b, result);
    case BINARY_ADD:
        return __builtin_add_overflow((int64_t)a, (int64_t)b, result);
    case BINARY_SUBTRACT:
        return __builtin_sub_overflow((int64_t)a, (int64_t)b, result);
    case BINARY_DIVIDE:
    case BINARY_REMAINDER: {
        if (is_signed && (int64_t)a == INT64_MIN && (int64_t)b == -1) {
            return true;
        }
        uint64_t quotient = is_signed ? (uint64_t)((int64_t)a / (int64_t)b) : a / b;
        *result = (int64_t)(operation == BINARY_DIVIDE ? quotient : a - quotient * b);
        return false;
    }
    default:
        *result = (int64_t)(operation == BINARY_BIT_AND  ? a & b
                            : operation == BINARY_BIT_OR ? a | b
                                                         : a ^ b);
        return false;
    }
}

static bool compute_integer(Constant *left, Binary operation, uint64_t right, Error *error)
{
    if (right == 0 && (operation == BINARY_DIVIDE || operation == BINARY_REMAINDER)) {
        return FAIL(error, ERROR_INVALID, "source",
                    "This divides an integer by zero. Change the divisor.");
    }
    DType dtype = (DType)left->type;
    int64_t result = 0;
    bool overflows = compute_whole(left->whole, operation, right, dtype_is_signed(dtype), &result);
    left->whole = wrapped((uint64_t)result, dtype);
    return !dtype_is_signed(dtype) || (!overflows && left->whole == (uint64_t)result) ||
           FAIL(error, ERROR_INVALID, "source", "This overflows %s. Compute it in a wider type.",
                dtype_c_name(dtype));
}

static bool shift(Constant *left, Binary operation, const Constant *count, Error *error)
{
    if (type_is_float(left->type) || type_is_float(count->type)) {
        return refuse_float(error);
    }
    left->type = promoted(left->type);
    unsigned width = 8 * dtype_size((DType)left->type);
    if (count->whole >= width) {
        return FAIL(error, ERROR_INVALID, "source",
                    "%s can be shifted by 0 to %u bits. For 64 bits, write 1LL << n.",
                    dtype_c_name((DType)left->type), width - 1);
    }
    uint64_t sign = is_negative(left) ? UINT64_MAX : 0;
    left->whole = operation == BINARY_SHIFT_LEFT ? wrapped(left->whole << count->whole, left->type)
                                                 : ((left->whole ^ sign) >> count->whole) ^ sign;
    return true;
}

bool constant_binary(Constant *left, Binary operation, Constant right, Error *error)
{
    if (operation == BINARY_AND || operation == BINARY_OR) {
        bool a = constant_is_true(left), b = constant_is_true(&right);
        *left = constant_bool(operation == BINARY_AND ? a && b : a || b);
        return true;
    }
    if (operation == BINARY_SHIFT_LEFT || operation == BINARY_SHIFT_RIGHT) {
        return shift(left, operation, &right, error);
    }
    Type type = type_common(left->type, right.type);
    if (!constant_convert(left, type, error) || !constant_convert(&right, type, error)) {
        return false;
    }
    if (operation >= BINARY_LESS) {
        *left = constant_bool(compare(left, operation, &right));
        return true;
    }
    return type_is_float(type) ? compute_float(left, operation, right.real, error)
                               : compute_integer(left, operation, right.whole, error);
}
