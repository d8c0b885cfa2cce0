/* What an operator declares about itself. A Signature is large, owns nothing, and may be copied. */
#pragma once

#include <stddef.h>

#include "core/tensor/dtype.h"

enum {
    API_NAME_SIZE = 64,
    MAX_PARAMETERS = 32,
    MAX_VARIANTS = 256,
    MAX_ATTRIBUTES = 32,
    MAX_ATTRIBUTE_VALUES = 64,
    ATTRIBUTE_TEXT_SIZE = 256,
    MAX_DECLARED_SOCS = 16,
    MAX_TILING_STRUCTS = 32,
    MAX_STRUCT_FIELDS = 512, /* of all structs together */
};

/* A type that Tilescope has no values of, such as float64. */
#define DTYPE_NOT_MODELLED DTYPE_COUNT

typedef enum {
    PRESENCE_REQUIRED,
    PRESENCE_OPTIONAL,
    PRESENCE_DYNAMIC, /* a list of tensors */
} Presence;

/* An input or an output. One name may be both, which means that the output is written in place. */
typedef struct {
    char name[API_NAME_SIZE];
    bool is_output;
    Presence presence;
    bool value_dependent;   /* of an input: the host reads its values */
    bool has_initial_value; /* of an output: it is filled with this before the launch */
    double initial_value;
    bool length_from_kernel; /* of an output: its shape depends on the data */
    DType dtypes[MAX_VARIANTS];
    uint8_t cann_dtypes[MAX_VARIANTS], cann_formats[MAX_VARIANTS]; /* ge::DataType, ge::Format */
} Parameter;

typedef enum {
    ATTRIBUTE_BOOL,
    ATTRIBUTE_INT,
    ATTRIBUTE_FLOAT,
    ATTRIBUTE_STRING,
    ATTRIBUTE_LIST_BOOL,
    ATTRIBUTE_LIST_INT,
    ATTRIBUTE_LIST_FLOAT,
    ATTRIBUTE_KIND_COUNT,
} AttributeKind;

/* Zeroed, it is not set. A value that is not a list is the first of its array. */
typedef struct {
    bool is_set;
    size_t count;
    int64_t integers[MAX_ATTRIBUTE_VALUES]; /* bools too */
    double floats[MAX_ATTRIBUTE_VALUES];
    char text[ATTRIBUTE_TEXT_SIZE];
} AttributeValue;

typedef struct {
    char name[API_NAME_SIZE];
    AttributeKind kind;
    bool required;
    AttributeValue fallback;
} Attribute;

typedef struct {
    char name[API_NAME_SIZE];
    char type_name[API_NAME_SIZE]; /* as the source spells it; a nested struct's name */
    DType dtype;                   /* DTYPE_NOT_MODELLED for a struct or a double */
    bool is_struct, is_array;
    uint32_t offset, element_size, count;
} StructField;

typedef struct {
    char name[API_NAME_SIZE];
    char registered_for[API_NAME_SIZE]; /* such as Add or Add_1; empty if it is not registered */
    uint32_t size;
    size_t first_field, field_count;
} TilingStruct;

/* A struct comes after those that it contains. */
typedef struct {
    size_t struct_count, field_count;
    TilingStruct structs[MAX_TILING_STRUCTS];
    StructField fields[MAX_STRUCT_FIELDS];
} TilingStructs;

typedef struct {
    char name[API_NAME_SIZE]; /* such as LessEqual */

    /* The inputs and then the outputs. Each column of their type lists is one variant. */
    size_t input_count, parameter_count, variant_count;
    Parameter parameters[MAX_PARAMETERS];

    /* An operator that declares no output leaves its results in its inputs. Each required input is
     * then listed as an in-place output too, which the operator's own code never sees. */
    bool outputs_are_implied;

    size_t attribute_count;
    Attribute attributes[MAX_ATTRIBUTES];

    size_t soc_count;
    char socs[MAX_DECLARED_SOCS][API_NAME_SIZE]; /* as given to AddConfig */

    /* From opFile.value and opInterface.value; empty unless the operator sets them. */
    char kernel_file[API_NAME_SIZE], kernel_entry[API_NAME_SIZE];

    bool has_tiling, has_shape_inference;
    TilingStructs tiling_structs; /* those made by BEGIN_TILING_DATA_DEF */
} Signature;

/* The number of inputs and outputs that the operator's own code knows of. */
static inline size_t signature_declared_count(const Signature *signature)
{
    return signature->outputs_are_implied ? signature->input_count : signature->parameter_count;
}
