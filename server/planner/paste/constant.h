/* Constants, and arithmetic on them by the rules of C++ on a 64-bit system.
 *
 * What C++ leaves undefined is an error, and so is a finite number that becomes an infinity by
 * overflow. Errors are in the field "source", with no position. Even then the result has its type.
 */
#pragma once

#include "core/tensor/value.h"

/* A DType, or one of these. */
typedef unsigned Type;
enum {
    TYPE_DOUBLE = DTYPE_COUNT,
    TYPE_ROUND_MODE, /* the modes are not numbers, and none of the functions below takes one */
    TYPE_COMPARE_MODE,
    TYPE_SELECT_MODE,
};

typedef struct {
    Type type;
    uint64_t whole; /* of a mode or an integer, sign-extended */
    double real;    /* of a float */
} Constant;

typedef enum {
    BINARY_MULTIPLY,
    BINARY_DIVIDE,
    BINARY_REMAINDER,
    BINARY_ADD,
    BINARY_SUBTRACT,
    BINARY_BIT_AND,
    BINARY_BIT_XOR,
    BINARY_BIT_OR,
    BINARY_SHIFT_LEFT,
    BINARY_SHIFT_RIGHT,
    BINARY_LESS, /* from here on they give a bool */
    BINARY_GREATER,
    BINARY_LESS_EQUAL,
    BINARY_GREATER_EQUAL,
    BINARY_EQUAL,
    BINARY_NOT_EQUAL,
    BINARY_AND,
    BINARY_OR,
    BINARY_COUNT,
} Binary;

static inline bool type_is_mode(Type type)
{
    return type > TYPE_DOUBLE;
}

static inline bool type_is_float(Type type)
{
    return type == TYPE_DOUBLE || (type < DTYPE_COUNT && dtype_is_float((DType)type));
}

/* The type to which C++ converts both operands of an operator. */
Type type_common(Type a, Type b);

static inline Constant constant_bool(bool value)
{
    return (Constant){.type = DTYPE_BOOL, .whole = value};
}

static inline bool constant_is_true(const Constant *constant)
{
    return type_is_float(constant->type) ? constant->real != 0 : constant->whole != 0;
}

Constant constant_from_bits(Bits bits, DType dtype);

/* Reads a literal such as 0x7FFFu, 1'000 or 0x1p-24f. */
bool constant_parse(const char *text, size_t length, Constant *constant, Error *error);

/* Converts as a cast does: a float loses its fraction, and an integer wraps. */
bool constant_convert(Constant *constant, Type type, Error *error);

/* Converts more strictly than a cast does. Only rounding to a float type may change the value. */
bool constant_to_element(const Constant *constant, DType dtype, Bits *bits, Error *error);

/* `symbol` is one of + - ~ !. Both leave the result in the first constant. */
bool constant_unary(Constant *constant, char symbol, Error *error);
bool constant_binary(Constant *left, Binary operation, Constant right, Error *error);
