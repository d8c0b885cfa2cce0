/* What an exported operator declares about itself: its name, tensors, types, attributes and chips.
 * Every kind of export writes its JSON, its OpDef and its kernel's arguments from this. An
 * Interface owns nothing, so it is copied freely. */
#pragma once

#include "core/chip/chip.h"
#include "core/tensor/shape.h"
#include "planner/codegen/identifier.h"

enum {
    MAX_EXPORT_TENSORS = 32,
    MAX_EXPORT_VARIANTS = 64,
    MAX_EXPORT_CHIPS = 12,
    MAX_EXPORT_ATTRIBUTES = 4,
    FORMAT_NAME_SIZE = 24,
};

typedef struct {
    char name[BUFFER_NAME_SIZE];
    DType dtypes[MAX_EXPORT_VARIANTS];
} DeclaredTensor;

typedef enum {
    DECLARED_BOOL,
    DECLARED_INT,
    DECLARED_LIST_INT,
} DeclaredKind;

/* An optional attribute. A default that is not a list is the first of `values`. */
typedef struct {
    const char *name;
    DeclaredKind kind;
    size_t count;
    int64_t values[MAX_RANK];
} DeclaredAttribute;

typedef struct {
    OperatorName name;

    /* The inputs and then the outputs. Each column of their type lists is one variant. */
    size_t input_count, tensor_count, variant_count;
    DeclaredTensor tensors[MAX_EXPORT_TENSORS];
    char formats[MAX_EXPORT_VARIANTS][FORMAT_NAME_SIZE]; /* as after ge::FORMAT_; empty is ND */

    size_t attribute_count;
    DeclaredAttribute attributes[MAX_EXPORT_ATTRIBUTES];

    /* One chip of a known family for each AddConfig. Figures are given for the first. */
    size_t chip_count;
    Chip chips[MAX_EXPORT_CHIPS];
} Interface;

/* A chip leaves out the variants that use a type which its family lacks. */
bool interface_serves(const Interface *interface, const Chip *chip, size_t variant);

/* Refuses a tensor's name that generated code cannot use, a variant that no chip serves, and a chip
 * that serves no variant. */
bool interface_check(const Interface *interface, Error *error);

/* Whether any chip has bfloat16. */
bool interface_has_bfloat16(const Interface *interface);

/* Whether every chip has DataCopyPad. */
bool interface_has_copy_pad(const Interface *interface);

/* The name of a tensor's argument in the kernel function: its own, if that is safe. */
typedef struct {
    char text[BUFFER_NAME_SIZE];
} ArgumentName;

ArgumentName interface_argument(const Interface *interface, size_t tensor);
