/* Element types. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/error.h"

typedef enum {
    DTYPE_FLOAT16,
    DTYPE_BFLOAT16,
    DTYPE_FLOAT32,
    DTYPE_INT8,
    DTYPE_UINT8,
    DTYPE_INT16,
    DTYPE_INT32,
    DTYPE_INT64,
    DTYPE_UINT64,
    DTYPE_BOOL, /* a byte holding 0 or 1; in UB it is a uint8 */
    DTYPE_INPUT_COUNT,
    /* These are for temporaries and operand lists only. */
    DTYPE_UINT16 = DTYPE_INPUT_COUNT,
    DTYPE_UINT32,
    DTYPE_COUNT,
} DType;

/* A set of types, one bit each. */
typedef uint32_t DTypeSet;
#define DTYPE_BIT(dtype) (UINT32_C(1) << (dtype))

const char *dtype_name(DType dtype);

/* The name in Ascend C source: half, int32_t. */
const char *dtype_c_name(DType dtype);

typedef struct {
    unsigned size;
    int digits;
    bool is_float, is_signed;
} DTypeTraits;

extern const DTypeTraits dtype_traits[DTYPE_COUNT];

static inline unsigned dtype_size(DType dtype)
{
    return dtype_traits[dtype].size;
}

bool dtype_is_float(DType dtype);
bool dtype_is_signed(DType dtype);

/* Binary digits of a float's significand, the implied one included, or of an integer's magnitude.
 */
int dtype_digits(DType dtype);

/* Whether every value of `narrow` is a value of `wide`. */
bool dtype_holds(DType wide, DType narrow);

/* Any type, by any of its usual spellings. */
bool dtype_find(const char *name, DType *dtype);

/* As dtype_find, among the first `count` types, with an error in `field`. */
bool dtype_parse(const char *name, int count, const char *field, DType *dtype, Error *error);
