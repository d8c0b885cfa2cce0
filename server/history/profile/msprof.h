/* The CSV files of Huawei's profiler, as it writes them or as a spreadsheet saves them again.
 *
 * msprof_open tells what a file is, and msprof_read visits its rows. Memory does not grow with the
 * file. A row that cannot be used is visited with a flaw; one that could be misread is an error.
 *
 * A row has a flaw if it has no usable duration, if its shape has become a rounded number, or if
 * it lacks a cell before those that are read. Repeated headers, a row of totals, and shapes that
 * have lost their quotes do no harm.
 *
 * These are errors: times such as 1,234 with nothing to show the decimal mark, both marks in one
 * file, a row with more cells than the header, an unclosed quote, two duration columns, and a
 * PipeUtilization.csv in which a block lacks a row or a time. A 310P's PipeUtilization.csv has
 * no block_id and describes the whole launch, so it gives no times of cores.
 *
 * Unless an encoding is named, a file that is not Unicode is read as GB18030 if its bytes allow
 * that, and otherwise as Windows-1252. A Windows-1252 file often fits GB18030 too. Its duration
 * column is then unreadable, and the error asks for the encoding. */
#pragma once

#include <stdatomic.h>

#include "core/base/spool.h"
#include "core/formats/csv_number.h"
#include "core/tensor/shape.h"

typedef enum {
    MSPROF_TASKS,      /* op_summary*.csv and kernel_details.csv: a row for each launch */
    MSPROF_BASIC_INFO, /* OpBasicInfo.csv: the same, for the kernel that `msprof op` ran */
    MSPROF_BLOCKS,     /* PipeUtilization.csv: a row for each core in each block of one launch */
} MsprofKind;

typedef struct {
    SpoolSpan span;
    const atomic_bool *cancel; /* may be NULL */
    DecimalMark decimal;       /* msprof_open looks for it, if it is unknown */
    const char *encoding;      /* msprof_open chooses the default, if it is NULL */
    MsprofKind kind;           /* msprof_open sets it */
    bool has_block_ids;        /* msprof_open sets it; a 310P's PipeUtilization.csv has none */
} MsprofFile;

/* The profiler counts Cube and Vector cores apart only where they are separate. */
typedef enum {
    LAYOUT_UNKNOWN,
    LAYOUT_COUPLED,
    LAYOUT_SPLIT,
} CoreLayout;

/* The strings live until the visitor returns, and are NULL where the file states nothing. */
typedef struct {
    const char *flaw; /* TRANSLATABLE: why the row is of no use; the rest may then be unset */
    double us;        /* above 0: the duration of the launch or block */

    const char *name, *type, *core;
    const char *input_shapes, *input_types, *output_shapes, *output_types;
    uint64_t block_dim;   /* 0 if unknown */
    uint64_t fingerprint; /* of what tells launches apart and survives a spreadsheet */
    CoreLayout layout;
    double clock_mhz; /* 0 or NaN if unknown; too low if the launch has more blocks than cores */

    uint64_t block;
    bool numbered; /* `block` is set, even if the row has a flaw */
    bool on_cube;
} MsprofRow;

typedef bool MsprofVisitor(void *context, const MsprofRow *row, Error *error);

bool msprof_open(MsprofFile *file, Error *error);
bool msprof_read(const MsprofFile *file, MsprofVisitor *visit, void *context, Error *error);

enum {
    MAX_MSPROF_TENSORS = 8,
    MSPROF_TYPE_SIZE = 24,
};

/* A launch's inputs, or its outputs. Either count is 0 if those are unknown. */
typedef struct {
    size_t shape_count, type_count;
    Shape shapes[MAX_MSPROF_TENSORS];
    char types[MAX_MSPROF_TENSORS][MSPROF_TYPE_SIZE]; /* canonical, or else in lower case */
} MsprofTensors;

/* Reads the first tensors in a row's cells. Returns a flaw, or NULL. */
const char *msprof_tensors(const char *shapes, const char *types, MsprofTensors *tensors);
