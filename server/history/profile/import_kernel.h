/* Which kernel a profile's row is a launch of, and whether the user wants it. */
#pragma once

#include "core/tensor/dtype.h"
#include "history/profile/msprof.h"
#include "history/store/runs.h"

enum {
    OP_NAME_SIZE = 96,
    KERNEL_NAME_SIZE = 256,
    MAX_IMPORT_RULES = 64,
};

/* What the user says about the rows. Zeroed, it takes the element-wise operators as they are. */
typedef struct {
    size_t filter_count, mapping_count;
    char filters[MAX_IMPORT_RULES][KERNEL_NAME_SIZE];
    struct {
        char kernel[KERNEL_NAME_SIZE], op[OP_NAME_SIZE];
    } mappings[MAX_IMPORT_RULES];

    /* For rows that have none. */
    const char *dtype; /* canonical, or NULL */
    size_t shape_count;
    Shape shapes[2];
} ImportRules;

/* `name` is an operator, a kernel, "elementwise" or "all". */
bool rules_add_filter(ImportRules *rules, const char *name, Error *error);
bool rules_add_mapping(ImportRules *rules, const char *kernel, const char *op, Error *error);

typedef struct {
    uint64_t key;          /* the same for the rows of one run */
    uint64_t released_key; /* the key that release 0.1 gave it, which did not tell names apart */
    char op[OP_NAME_SIZE];
    char name[KERNEL_NAME_SIZE];
    char symbol[KERNEL_NAME_SIZE]; /* the mangled name, or "" */
    KernelOrigin origin;
    bool elementwise;
    bool reads_nothing; /* its inputs give only a shape or a value */
    MsprofTensors inputs, outputs;
} ProfiledKernel;

/* Returns why the row is skipped, as TRANSLATABLE text, or NULL. `op` is set even then, perhaps to
 * "". */
const char *kernel_identify(const ImportRules *rules, const MsprofRow *row, MsprofKind file_kind,
                            ProfiledKernel *kernel);
