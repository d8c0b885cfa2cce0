/* One element, held as its bit pattern so that nothing about it is lost. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "core/base/error.h"
#include "core/tensor/dtype.h"

/* An element's bytes are in the low end, and the other bytes are zero. Its type is passed
 * separately. */
typedef uint64_t Bits;

typedef enum {
    ROUND_NEAREST_EVEN,
    ROUND_NEAREST_AWAY,
    ROUND_DOWN,
    ROUND_UP,
    ROUND_TO_ZERO,
    ROUND_TO_ODD,
    ROUNDING_COUNT,
} Rounding;

enum {
    VALUE_TEXT_SIZE = 32
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Tensors are little-endian, as on NPUs");

static inline Bits value_load(const void *elements, uint64_t index, unsigned size)
{
    Bits bits = 0;
    memcpy(&bits, (const char *)elements + index * size, size);
    return bits;
}

static inline void value_store(void *elements, uint64_t index, unsigned size, Bits bits)
{
    memcpy((char *)elements + index * size, &bits, size);
}

/* The bits that a value of this type can have set. */
Bits value_mask(DType dtype);

/* The finite ends of the type's range. */
Bits value_lowest(DType dtype);
Bits value_highest(DType dtype);

/* The result is exact, except for 64-bit integers beyond 2^53. */
double value_to_double(Bits bits, DType dtype);

/* An integer's value, sign-extended if its type is signed. */
int64_t value_to_int64(Bits bits, DType dtype);

/* Rounds to a float type as IEEE 754 does, subnormals and overflow included. Every NaN becomes the
 * type's positive quiet NaN. */
Bits value_round(double number, DType dtype, Rounding rounding);

/* Rounds to a whole number. */
double round_to_integer(double number, Rounding rounding);

/* These two round to the nearest value of a float type. For an integer type they refuse whatever
 * it cannot hold exactly. The text is a decimal number, nan, inf, -inf, true or false. */
bool value_from_double(double number, DType dtype, const char *field, Bits *bits, Error *error);
bool value_parse(const char *text, DType dtype, const char *field, Bits *bits, Error *error);

/* Text that reads back as exactly this value, even as a double: 65504, 0.0999755859375, nan. */
void value_format(Bits bits, DType dtype, char text[VALUE_TEXT_SIZE]);

/* The shortest decimal text that reads back as this finite number. */
void double_format(double number, char text[VALUE_TEXT_SIZE]);
