#include "history/profile/msprof_columns.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "core/base/arithmetic.h"
#include "core/base/name.h"

static const Name titles[COLUMN_COUNT] = {
    [COLUMN_NAME] = {"Op Name", {"Name", "Kernel Name"}},
    [COLUMN_TYPE] = {"Op Type", {"Type"}},
    [COLUMN_CORE] = {"Task Type", {"Accelerator Core", "Core Type", "Kernel Type"}},
    [COLUMN_DURATION] = {"Task Duration", {"Duration"}},
    [COLUMN_BLOCK_DIM] = {"Block Dim", {"Block Num"}},
    [COLUMN_INPUT_SHAPES] = {"Input Shapes", {"Input Shape"}},
    [COLUMN_INPUT_TYPES] = {"Input Data Types", {"Input Data Type"}},
    [COLUMN_OUTPUT_SHAPES] = {"Output Shapes", {"Output Shape"}},
    [COLUMN_OUTPUT_TYPES] = {"Output Data Types", {"Output Data Type"}},
    [COLUMN_BLOCK] = {.name = "block_id"},
    [COLUMN_VECTOR_TIME] = {.name = "aiv_time"},
    [COLUMN_CUBE_TIME] = {"aic_time", {"aicore_time"}},
    [COLUMN_TASK] = {.name = "Task ID"},
    [COLUMN_MIX_BLOCK_DIM] = {"Mix Block Dim", {"Mix Block Num"}},
    [COLUMN_PROCESS] = {.name = "Pid"},
    [COLUMN_START] = {"Task Start Time", {"Start Time"}},
    [COLUMN_WAIT] = {"Task Wait Time", {"Wait Time"}},
    [COLUMN_FREQUENCY] = {.name = "Current Freq"},
    [COLUMN_RATED_FREQUENCY] = {.name = "Rated Freq"},
    [COLUMN_VECTOR_CYCLES] = {.name = "aiv_total_cycles"},
    [COLUMN_CYCLES] = {.name = "total_cycles"},
};

/* 祍 is what the Windows-1252 bytes of "µs" become in GB18030. Such a column is found, so that
 * reading it can be refused. Otherwise the file could be imported without that column. */
static const struct {
    const char *suffix;
    double us;
} units[] = {
    {"us", 1},    {"µs", 1},   {"μs", 1},  {"Μs", 1}, {"祍", NAN},
    {"ns", 1e-3}, {"ms", 1e3}, {"s", 1e6}, {"", 1},
};

/* The column that a title such as "Task Duration(us)" stands for, or -1. */
static int find_title(const char *title, double *unit_us)
{
    char bare[FIELD_SIZE];
    size_t length = 0;
    for (; *title && length + 1 < sizeof bare; title++) {
        if (strncmp(title, "（", strlen("（")) == 0 || strncmp(title, "）", strlen("）")) == 0) {
            title += strlen("（") - 1;
        } else if (strncmp(title, "\u00A0", 2) == 0) {
            title++;
        } else if (!ispunct((unsigned char)*title) && !isspace((unsigned char)*title)) {
            bare[length++] = *title;
        }
    }
    bare[length] = '\0';
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        size_t suffix = strlen(units[i].suffix);
        char stem[FIELD_SIZE];
        if (suffix < length && strcasecmp(bare + length - suffix, units[i].suffix) == 0) {
            snprintf(stem, sizeof stem, "%.*s", (int)(length - suffix), bare);
            int column = name_find(titles, COLUMN_COUNT, stem);
            if (column >= 0) {
                *unit_us = units[i].us;
                return column;
            }
        }
    }
    return -1;
}

bool columns_match(const CsvRow *row, Columns *columns)
{
    Columns found = {.width = row->count};
    const int *index = found.index;
    memset(found.index, -1, sizeof found.index);
    for (size_t i = 0; i < row->count; i++) {
        double unit_us = 1;
        int column = find_title(row->cells[i], &unit_us);
        if (column >= 0 && index[column] < 0) {
            found.index[column] = (int)i;
            found.unit_us[column] = unit_us;
        } else if (column >= COLUMN_DURATION && column <= COLUMN_OUTPUT_TYPES) {
            snprintf(found.repeated, sizeof found.repeated, "%s", titles[column].name);
        }
    }
    if (index[COLUMN_DURATION] >= 0 && (index[COLUMN_NAME] >= 0 || index[COLUMN_TYPE] >= 0)) {
        bool basic = index[COLUMN_CORE] < 0 && index[COLUMN_INPUT_SHAPES] < 0 &&
                     (index[COLUMN_PROCESS] >= 0 || index[COLUMN_FREQUENCY] >= 0);
        found.kind = basic ? MSPROF_BASIC_INFO : MSPROF_TASKS;
    } else if ((index[COLUMN_BLOCK] >= 0 || (index[COLUMN_NAME] < 0 && index[COLUMN_TYPE] < 0)) &&
               (index[COLUMN_VECTOR_TIME] >= 0 || index[COLUMN_CUBE_TIME] >= 0)) {
        found.kind = MSPROF_BLOCKS;
    } else {
        return false;
    }
    *columns = found;
    return true;
}

static void remove_cell(CsvRow *row, size_t index)
{
    row->count--;
    memmove(&row->cells[index], &row->cells[index + 1], (row->count - index) * sizeof *row->cells);
}

static bool is_axes(const char *cell)
{
    return *cell && !cell[strspn(cell, "0123456789;-")];
}

/* Cells lie in order in one buffer, so the first has room for those that follow. */
static void rejoin_shapes(CsvRow *row, size_t index)
{
    while (index + 1 < row->count && is_axes(row->cells[index + 1]) && *row->cells[index]) {
        char *end = strchr(row->cells[index], '\0');
        *end = ',';
        memmove(end + 1, row->cells[index + 1], strlen(row->cells[index + 1]) + 1);
        remove_cell(row, index + 1);
    }
}

bool columns_align(const Columns *columns, CsvRow *row, Error *error)
{
    const int *index = columns->index;
    for (int at = 0; (size_t)at + 1 < row->count && row->count > columns->width; at++) {
        /* A type never looks like an axis, so it shows where the shapes end. */
        bool shapes = (at == index[COLUMN_INPUT_SHAPES] && at + 1 == index[COLUMN_INPUT_TYPES]) ||
                      (at == index[COLUMN_OUTPUT_SHAPES] && at + 1 == index[COLUMN_OUTPUT_TYPES]);
        if (shapes && row->delimiter == ',') {
            rejoin_shapes(row, (size_t)at);
        }
        /* CANN ends a start time with a tab. */
        if (at == index[COLUMN_START] && row->delimiter == '\t' && !*row->cells[at + 1]) {
            remove_cell(row, (size_t)at + 1);
        }
    }
    return row->count <= columns->width ||
           FAIL(error, ERROR_INVALID, NULL,
                "The row has %zu cells and the header %zu, so its columns are ambiguous: a shape, "
                "a list of types or a decimal comma holds the delimiter without quotes. Save the "
                "file again as CSV, or send the original.",
                row->count, columns->width);
}

bool columns_cut_short(const Columns *columns, const CsvRow *row)
{
    static const Column numeric[] = {COLUMN_BLOCK_DIM, COLUMN_MIX_BLOCK_DIM, COLUMN_INPUT_SHAPES};
    if (row->count >= columns->width) {
        return false;
    }
    for (Column column = 0; column < COLUMN_TASK; column++) {
        if (columns->index[column] >= (int)row->written) {
            return true;
        }
    }
    /* A word follows each of these, and shows whether the cells have moved. */
    for (size_t i = 0; i < COUNT_OF(numeric); i++) {
        const char *cell = columns_cell(columns, row, numeric[i]);
        if (cell && isalpha((unsigned char)*cell)) {
            return true;
        }
    }
    return false;
}

const char *columns_cell(const Columns *columns, const CsvRow *row, Column column)
{
    static const char *const missing[] = {"", "N/A", "NA", "#N/A", "NaN", "null", "-"};
    int index = columns->index[column];
    if (index < 0 || (size_t)index >= row->count) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        if (strcasecmp(row->cells[index], missing[i]) == 0) {
            return NULL;
        }
    }
    return row->cells[index];
}
