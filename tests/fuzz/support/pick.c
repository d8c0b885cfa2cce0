#include "fuzz/support/pick.h"

#define FLOATS .dtypes = {DTYPE_FLOAT16, DTYPE_FLOAT32}, .cann_formats = {2, 2}

const Signature pick = {
    .name = "Pick",
    .input_count = 3,
    .parameter_count = 5,
    .variant_count = 2,
    .parameters = {{"x", FLOATS},
                   {"index", .dtypes = {DTYPE_INT32, DTYPE_INT64}, .cann_formats = {2, 2}},
                   {"bias", .presence = PRESENCE_OPTIONAL, FLOATS},
                   {"y", .is_output = true, FLOATS},
                   {"z", .is_output = true, FLOATS}},
    .attribute_count = 5,
    .attributes = {{"axis", ATTRIBUTE_INT, .required = true},
                   {"axes", ATTRIBUTE_LIST_INT, .fallback = {true, 2, .integers = {1, -1}}},
                   {"scale", ATTRIBUTE_FLOAT, .fallback = {true, 1, .floats = {0.5}}},
                   {"mode", ATTRIBUTE_STRING, .fallback = {true, 1, .text = "near"}},
                   {"keep", .kind = ATTRIBUTE_BOOL}},
    .soc_count = 1,
    .socs = {"ascend910b"},
    .has_tiling = true,
    .tiling_structs = {2,
                       3,
                       {{"Inner", "", 8, 0, 1}, {"Tiling", "Pick", 24, 1, 2}},
                       {{"rows", "uint64_t", DTYPE_UINT64, false, false, 0, 8, 1},
                        {"inner", "Inner", DTYPE_NOT_MODELLED, true, false, 0, 8, 1},
                        {"sizes", "int32_t", DTYPE_INT32, false, true, 8, 4, 4}}},
};
