#include "core/tensor/dtype.h"

#include <string.h>
#include <strings.h>

#include "core/base/name.h"

/* The first alias is the type's name in Ascend C. */
static const Name names[DTYPE_COUNT] = {
    [DTYPE_FLOAT16] = {"float16", {"half", "fp16", "f16", "float16_t"}},
    [DTYPE_BFLOAT16] = {"bfloat16", {"bfloat16_t", "bf16"}},
    [DTYPE_FLOAT32] = {"float32", {"float", "fp32", "f32", "float32_t"}},
    [DTYPE_INT8] = {"int8", {"int8_t", "i8", "s8"}},
    [DTYPE_UINT8] = {"uint8", {"uint8_t", "u8"}},
    [DTYPE_INT16] = {"int16", {"int16_t", "i16", "s16", "short"}},
    [DTYPE_INT32] = {"int32", {"int32_t", "i32", "s32", "int"}},
    [DTYPE_INT64] = {"int64", {"int64_t", "i64", "s64", "long"}},
    [DTYPE_UINT64] = {"uint64", {"uint64_t", "u64"}},
    [DTYPE_BOOL] = {"bool", {"bool", "boolean"}},
    [DTYPE_UINT16] = {"uint16", {"uint16_t", "u16"}},
    [DTYPE_UINT32] = {"uint32", {"uint32_t", "u32"}},
};

const DTypeTraits dtype_traits[DTYPE_COUNT] = {
    [DTYPE_FLOAT16] = {2, 11, true, true},  [DTYPE_BFLOAT16] = {2, 8, true, true},
    [DTYPE_FLOAT32] = {4, 24, true, true},  [DTYPE_INT8] = {1, 7, false, true},
    [DTYPE_UINT8] = {1, 8, false, false},   [DTYPE_INT16] = {2, 15, false, true},
    [DTYPE_INT32] = {4, 31, false, true},   [DTYPE_INT64] = {8, 63, false, true},
    [DTYPE_UINT64] = {8, 64, false, false}, [DTYPE_BOOL] = {1, 1, false, false},
    [DTYPE_UINT16] = {2, 16, false, false}, [DTYPE_UINT32] = {4, 32, false, false},
};

const char *dtype_name(DType dtype)
{
    return names[dtype].name;
}

const char *dtype_c_name(DType dtype)
{
    return names[dtype].aliases[0];
}

bool dtype_is_float(DType dtype)
{
    return dtype_traits[dtype].is_float;
}

bool dtype_is_signed(DType dtype)
{
    return dtype_traits[dtype].is_signed;
}

int dtype_digits(DType dtype)
{
    return dtype_traits[dtype].digits;
}

bool dtype_holds(DType wide, DType narrow)
{
    if (dtype_is_float(narrow)) {
        return wide == narrow || wide == DTYPE_FLOAT32;
    }
    return dtype_digits(wide) >= dtype_digits(narrow) &&
           dtype_is_signed(wide) >= dtype_is_signed(narrow);
}

/* The name without what CANN, NumPy and PyTorch put before it. */
static const char *bare_name(const char *name)
{
    static const char *const prefixes[] = {"ge::", "DT_", "ACL_", "np.", "numpy.", "torch."};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (strncasecmp(name, prefixes[i], strlen(prefixes[i])) == 0) {
            name += strlen(prefixes[i]);
        }
    }
    return name;
}

bool dtype_find(const char *name, DType *dtype)
{
    int index = name_find(names, DTYPE_COUNT, bare_name(name));
    if (index >= 0) {
        *dtype = (DType)index;
    }
    return index >= 0;
}

bool dtype_parse(const char *name, int count, const char *field, DType *dtype, Error *error)
{
    int index = 0;
    if (!name_parse(names, (size_t)count, bare_name(name), field, &index, error)) {
        return false;
    }
    *dtype = (DType)index;
    return true;
}
