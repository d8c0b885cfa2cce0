/* Which kernel a profile's row is a launch of, and whether the user wants it.
 *
 * The kernel's origin decides which launches of the same types and shapes share a run:
 * - Built in: its type is one of CANN's element-wise operators. All share a run, whatever the
 *   framework calls them. Each output type of a Cast has its own.
 * - Custom: its type is another, such as AddCustom or a mapped one. Or its name is mangled, or
 *   adds a word to the type, as add_tile_128 does to Add. Only launches of one name share a run.
 * - Unknown: it is not element-wise. All of one type share a run. If the profile has no types,
 *   names in lower case are kept apart.
 *
 * In an OpBasicInfo.csv, different names are always different runs. Where a profile has no
 * types, the operator is read from the kernel's name. A mangled name such as
 * _ZN3ops10add_customIfEEvPh is known as add_custom, also in filters and mappings, but each
 * instance of a template has its own run.
 *
 * A run that release 0.1 imported gets its origin from its name alone, and its file still counts
 * as imported. If it merged two kernels, the user must delete it and import the file again. */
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
