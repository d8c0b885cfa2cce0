/* What an operator's host code and the program that loads it pass to each other. Types and formats
 * are numbered as ge::DataType and ge::Format number them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TS_HOST_MAX_RANK = 25,
    TS_HOST_MAX_VALUES = 64,
    TS_HOST_TEXT_SIZE = 256,
    TS_HOST_UNDEFINED_TYPE = 28,
    TS_HOST_FORMAT_ND = 2,
};

/* X(name after DT_, number, bits) */
/* clang-format off */
#define TS_EACH_CANN_TYPE(X)                                                     \
    X(FLOAT, 0, 32)          X(FLOAT16, 1, 16)        X(INT8, 2, 8)              \
    X(INT32, 3, 32)          X(UINT8, 4, 8)           X(INT16, 6, 16)            \
    X(UINT16, 7, 16)         X(UINT32, 8, 32)         X(INT64, 9, 64)            \
    X(UINT64, 10, 64)        X(DOUBLE, 11, 64)        X(BOOL, 12, 8)             \
    X(STRING, 13, 0)         X(DUAL_SUB_INT8, 14, 8)  X(DUAL_SUB_UINT8, 15, 8)   \
    X(COMPLEX64, 16, 64)     X(COMPLEX128, 17, 128)   X(QINT8, 18, 8)            \
    X(QINT16, 19, 16)        X(QINT32, 20, 32)        X(QUINT8, 21, 8)           \
    X(QUINT16, 22, 16)       X(RESOURCE, 23, 64)      X(STRING_REF, 24, 0)       \
    X(DUAL, 25, 40)          X(VARIANT, 26, 64)       X(BF16, 27, 16)            \
    X(UNDEFINED, 28, 0)      X(INT4, 29, 4)           X(UINT1, 30, 1)            \
    X(INT2, 31, 2)           X(UINT2, 32, 2)          X(COMPLEX32, 33, 32)       \
    X(HIFLOAT8, 34, 8)       X(FLOAT8_E5M2, 35, 8)    X(FLOAT8_E4M3FN, 36, 8)    \
    X(FLOAT8_E8M0, 37, 8)    X(FLOAT6_E3M2, 38, 6)    X(FLOAT6_E2M3, 39, 6)      \
    X(FLOAT4_E2M1, 40, 4)    X(FLOAT4_E1M2, 41, 4)
/* clang-format on */

/* X(name after FORMAT_, number) */
/* clang-format off */
#define TS_EACH_CANN_FORMAT(X)                                                   \
    X(NCHW, 0)               X(NHWC, 1)               X(ND, 2)                   \
    X(NC1HWC0, 3)            X(FRACTAL_Z, 4)          X(NC1HWC0_C04, 12)         \
    X(FRACTAL_Z_C04, 13)     X(CHWN, 14)              X(HWCN, 16)                \
    X(C1HWNCoC0, 25)         X(NDHWC, 27)             X(FRACTAL_ZZ, 28)          \
    X(FRACTAL_NZ, 29)        X(NCDHW, 30)             X(DHWCN, 31)               \
    X(NDC1HWC0, 32)          X(FRACTAL_Z_3D, 33)      X(CN, 34)                  \
    X(NC, 35)                X(DHWNC, 36)             X(RESERVED, 40)            \
    X(ALL, 41)               X(NULL, 42)              X(NCL, 47)                 \
    X(MAX, 255)
/* clang-format on */

/* The types or the formats of a parameter. */
typedef struct {
    const int32_t *values;
    size_t count;
    bool combines;       /* each value goes with every variant, as in DataTypeList */
    const char *follows; /* the input that gives the values, or NULL */
} TsChoices;

typedef struct {
    const char *name;
    const char *soc; /* NULL, unless it overrides a parameter for one SoC */
    bool is_output, is_optional, is_dynamic;
    bool value_dependent, has_initial_value, length_from_kernel;
    double initial_value;
    TsChoices types, formats;
    const char *shape_follows;
} TsParameter;

/* In the order of AttributeKind. */
typedef enum {
    TS_ATTRIBUTE_BOOL,
    TS_ATTRIBUTE_INT,
    TS_ATTRIBUTE_FLOAT,
    TS_ATTRIBUTE_STRING,
    TS_ATTRIBUTE_LIST_BOOL,
    TS_ATTRIBUTE_LIST_INT,
    TS_ATTRIBUTE_LIST_FLOAT,
    TS_ATTRIBUTE_OTHER,
} TsAttributeKind;

typedef struct {
    const char *name;
    TsAttributeKind kind;
    bool required, has_default;
    size_t count; /* it may be more than the arrays hold */
    int64_t integers[TS_HOST_MAX_VALUES];
    double floats[TS_HOST_MAX_VALUES];
    const char *text;
} TsAttribute;

typedef struct {
    const char *name, *type_name;
    bool is_struct, is_array, is_float, is_signed, is_bool;
    uint32_t offset, element_size, count;
} TsField;

typedef struct {
    const char *name, *registered_for;
    uint32_t size;
    const TsField *fields;
    size_t field_count;
} TsStruct;

/* One ASCENDC_TPL_*_DECL, or one ASCENDC_TPL_*_SEL. */
typedef struct {
    const char *name;
    size_t selection; /* 0 for a declaration, or else which ASCENDC_TPL_ARGS_SEL it is in, from 1 */
    unsigned bits;
    bool by_index; /* the key holds the value's place in `values` */
    bool is_type;
    const uint64_t *values;
    size_t count;
} TsTemplateValues;

/* Its pointers last as long as the library. */
typedef struct {
    size_t operator_count; /* the rest is about the first */
    const char *name, *kernel_file, *kernel_entry;
    const TsParameter *parameters;
    const TsAttribute *attributes;
    const char *const *socs;
    const TsStruct *structs;
    const TsTemplateValues *template_values;
    size_t parameter_count, attribute_count, soc_count, struct_count, template_value_count;
    uint64_t value_dependent_inputs; /* one bit each, from InputsDataDependency */
    bool has_tiling, has_shape_inference;
} TsDefinition;

typedef struct {
    const char *name, *family_name;
    int soc_version;       /* platform_ascendc::SocVersion */
    uint32_t architecture; /* NpuArch */
    uint32_t cores, cube_cores, extra_vector_cores, library_workspace;
    uint64_t memory[7], usable_memory[7], bandwidth[7]; /* by CoreMemType */
} TsChip;

typedef struct {
    bool present;
    int32_t type, format;
    size_t rank;
    int64_t axes[TS_HOST_MAX_RANK];
    const void *values;
} TsHostTensor;

/* gert::ContinuousVector, with room for the longest list. */
typedef struct {
    size_t count;
    union {
        bool bools[TS_HOST_MAX_VALUES];
        int64_t integers[TS_HOST_MAX_VALUES];
        float floats[TS_HOST_MAX_VALUES];
    };
} TsList;

/* A value that did not fit in its tiling field. `field` is NULL if there was none. */
typedef struct {
    const char *field, *type_name, *file;
    int line;
    int64_t value;
} TsLostBits;

typedef enum {
    TS_DESCRIBE,
    TS_INFER_SHAPES, /* sets the outputs' shapes, and makes present those that it set */
    TS_INFER_TYPES,
    TS_TILE,
} TsHostStep;

typedef enum {
    TS_HOST_DONE,
    TS_HOST_DECLINED,
    TS_HOST_THREW,        /* `text` is what the exception says */
    TS_HOST_NOT_MODELLED, /* `text` names the call */
} TsHostStatus;

typedef struct {
    TsChip chip;
    TsHostTensor *inputs, *outputs;
    const void *const *attributes; /* each as CANN stores it */
    size_t input_count, output_count, attribute_count;
    uint8_t *tiling;
    size_t tiling_capacity;

    /* The library fills in the rest. */
    TsDefinition definition;
    size_t tiling_size;
    uint64_t block_dim, tiling_key, workspace_size;
    const char *block_dim_file; /* of the last SetBlockDim; NULL if there was none */
    int block_dim_line;
    const char *struct_name;
    TsLostBits lost_bits;
    bool reads_missing_axis;
    char text[TS_HOST_TEXT_SIZE];
    const char *file;
    int line;
} TsHostCall;

typedef TsHostStatus TsHostEntry(TsHostStep step, TsHostCall *call);
#define TS_HOST_ENTRY "ts_host_entry"
