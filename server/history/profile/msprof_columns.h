/* Which of a profile's cells holds what. Private to the msprof reader. */
#pragma once

#include "core/formats/csv.h"
#include "history/profile/msprof.h"

typedef enum {
    COLUMN_NAME,
    COLUMN_TYPE,
    COLUMN_CORE,
    COLUMN_DURATION,
    COLUMN_BLOCK_DIM,
    COLUMN_INPUT_SHAPES,
    COLUMN_INPUT_TYPES,
    COLUMN_OUTPUT_SHAPES,
    COLUMN_OUTPUT_TYPES,
    COLUMN_BLOCK,
    COLUMN_VECTOR_TIME,
    COLUMN_CUBE_TIME,
    /* A row does without these. */
    COLUMN_TASK,
    COLUMN_MIX_BLOCK_DIM,
    COLUMN_PROCESS,
    COLUMN_START,
    COLUMN_WAIT,
    COLUMN_FREQUENCY,
    COLUMN_RATED_FREQUENCY,
    COLUMN_VECTOR_CYCLES,
    COLUMN_CYCLES,
    COLUMN_COUNT,
} Column;

typedef struct {
    size_t width;
    int index[COLUMN_COUNT];      /* -1 if the file lacks it */
    double unit_us[COLUMN_COUNT]; /* of a time; NaN if the encoding has garbled its unit */
    char repeated[FIELD_SIZE];    /* a title that stands for a column already seen, or "" */
    MsprofKind kind;
} Columns;

/* False unless the row is the header of a file that can be imported. */
bool columns_match(const CsvRow *row, Columns *columns);

/* Puts back together the cells that lost quotes have split. Fails where that takes a guess. */
bool columns_align(const Columns *columns, CsvRow *row, Error *error);

/* Whether the row lacks a cell that is read, or one before it. CANN leaves out a cell now and then,
 * which moves the later ones to the left. */
bool columns_cut_short(const Columns *columns, const CsvRow *row);

/* NULL if the cell is absent, empty or N/A. */
const char *columns_cell(const Columns *columns, const CsvRow *row, Column column);
