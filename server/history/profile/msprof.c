#include "history/profile/msprof.h"

#include <math.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/encoding.h"
#include "core/base/hash.h"
#include "core/base/name.h"
#include "history/profile/msprof_columns.h"

/* Beyond any launch, and low enough to be counted in nanoseconds. */
#define MAX_DURATION_US 1e12

/* A shorter time is written with too few digits to show the clock. */
#define LEAST_CLOCKED_US 2

typedef struct {
    const MsprofFile *file;
    bool has_header;
    Columns columns;
    DecimalMark by_durations, by_other_times;
    MsprofVisitor *visit;
    void *context;
} Reader;

static bool take_header(void *context, const CsvRow *row)
{
    Reader *reader = context;
    reader->has_header = columns_match(row, &reader->columns);
    return reader->has_header;
}

static bool read_rows(Reader *reader, CsvStep take_row(void *, CsvRow *, Error *), Error *error)
{
    const MsprofFile *file = reader->file;
    CsvSource source = {file->span, file->encoding, file->cancel, take_header, take_row, reader};
    return csv_read(&source, error);
}

/* Start times are not looked at. They end in a tab, so a spreadsheet keeps them as text, with the
 * decimal point that CANN wrote. */
static CsvStep seek_decimal_mark(void *context, CsvRow *row, Error *error)
{
    static const Column times[] = {COLUMN_DURATION, COLUMN_VECTOR_TIME, COLUMN_CUBE_TIME,
                                   COLUMN_WAIT};
    Reader *reader = context;
    if (!columns_align(&reader->columns, row, error)) {
        return CSV_FAIL;
    }
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const char *cell = columns_cell(&reader->columns, row, times[i]);
        DecimalMark *mark = i == 0 ? &reader->by_durations : &reader->by_other_times;
        if (cell && *mark == DECIMAL_UNKNOWN) {
            *mark = csv_decimal_mark(cell);
        }
    }
    return reader->by_durations == DECIMAL_UNKNOWN ? CSV_GO_ON : CSV_STOP;
}

/* Adds a sentence to the error, and returns false. */
static bool ask_for_encoding(const MsprofFile *file, Error *error)
{
    error_add(error,
              "The file was read as %.40s. If that is wrong, set {encoding}, for example to "
              "Windows-1252.",
              file->encoding);
    return false;
}

/* The cause may be a wrong encoding, in which titles are not recognized. */
static bool refuse_headerless(const MsprofFile *file, Error *error)
{
    error_set(error, ERROR_INVALID, NULL,
              "No header has the columns Task Duration(us) and Op Name (or Duration(us) and "
              "Name), or block_id and aiv_time(us). Send op_summary*.csv, "
              "kernel_details.csv, or OpBasicInfo.csv with PipeUtilization.csv.");
    return name_equal(file->encoding, "UTF-8") ? false : ask_for_encoding(file, error);
}

bool msprof_open(MsprofFile *file, Error *error)
{
    if (file->span.size == 0) {
        return FAIL(error, ERROR_INVALID, NULL, "The file is empty. Send a CSV file from msprof.");
    }
    Reader reader = {file, .by_durations = file->decimal, .by_other_times = DECIMAL_UNKNOWN};
    file->encoding = encoding_choose(&file->span, file->encoding, file->cancel, error);
    if (!file->encoding || !read_rows(&reader, seek_decimal_mark, error)) {
        return false;
    }
    if (!reader.has_header) {
        return refuse_headerless(file, error);
    }
    file->kind = reader.columns.kind;
    file->has_block_ids = reader.columns.index[COLUMN_BLOCK] >= 0;
    file->decimal =
        reader.by_durations != DECIMAL_UNKNOWN ? reader.by_durations : reader.by_other_times;
    return !*reader.columns.repeated ||
           FAIL(error, ERROR_INVALID, NULL,
                "Two columns stand for %s, so it is ambiguous. Remove one.",
                reader.columns.repeated);
}

/* NaN if the cell holds no number. */
static bool read_time(const Reader *reader, const CsvRow *row, Column column, double *us,
                      Error *error)
{
    const char *cell = columns_cell(&reader->columns, row, column);
    DecimalMark mark = reader->file->decimal;
    double number = 0;
    *us = NAN;
    if (!cell) {
        return true;
    }
    if (isnan(reader->columns.unit_us[column])) {
        error_set(error, ERROR_INVALID, "encoding", "The unit of a time column is unreadable.");
        return ask_for_encoding(reader->file, error);
    }
    if (csv_number(cell, mark == DECIMAL_UNKNOWN ? DECIMAL_POINT : mark, &number)) {
        *us = number * reader->columns.unit_us[column];
        return mark != DECIMAL_UNKNOWN || !strchr(cell, ',') ||
               FAIL(error, ERROR_INVALID, "decimal",
                    "The time %.40s is ambiguous: its comma may be a decimal comma or a thousands "
                    "separator. Set {decimal} to comma or point.",
                    cell);
    }
    if (csv_decimal_mark(cell) == DECIMAL_UNKNOWN) {
        return true;
    }
    if (mark == DECIMAL_COMMA) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "The time %.40s does not fit the decimal comma of the others, so the times are "
                    "ambiguous. A spreadsheet may have misread them; send the original file.",
                    cell);
    }
    return FAIL(error, ERROR_INVALID, NULL,
                "The time %.40s does not fit the decimal point of the others, so the times are "
                "ambiguous. A spreadsheet may have misread them; send the original file.",
                cell);
}

/* Leaves 0 for a missing cell. A whole number has no fraction, whatever the file's mark is. */
static bool read_count(const Reader *reader, const CsvRow *row, Column column, uint64_t *count)
{
    const char *cell = columns_cell(&reader->columns, row, column);
    bool comma = reader->file->decimal == DECIMAL_COMMA;
    double number = 0;
    bool whole = !cell || (csv_number(cell, comma ? DECIMAL_COMMA : DECIMAL_POINT, &number) &&
                           number >= 0 && number <= UINT32_MAX && number == floor(number));
    *count = whole ? (uint64_t)number : 0;
    return whole;
}

static const char *judge_time(double us)
{
    if (isnan(us)) {
        return TRANSLATABLE("the duration is missing or not a number");
    }
    return us > 0 && us < MAX_DURATION_US
               ? NULL
               : TRANSLATABLE("the duration is zero, negative or out of range");
}

static bool read_block(const Reader *reader, const CsvRow *row, MsprofRow *block, Error *error)
{
    double vector_us = 0, cube_us = 0;
    if (!read_time(reader, row, COLUMN_VECTOR_TIME, &vector_us, error) ||
        !read_time(reader, row, COLUMN_CUBE_TIME, &cube_us, error)) {
        return false;
    }
    block->us = fmax(vector_us, cube_us);
    block->on_cube = cube_us > 0;
    block->numbered = columns_cell(&reader->columns, row, COLUMN_BLOCK) &&
                      read_count(reader, row, COLUMN_BLOCK, &block->block);
    block->flaw =
        block->numbered ? judge_time(block->us) : TRANSLATABLE("block_id is not a whole number");
    return true;
}

static bool is_total(const char *cell)
{
    static const Name total = {"total", {"grand total", "average", "合计", "总计", "平均值"}};
    return cell && name_find(&total, 1, cell) == 0;
}

/* NaN if the cell holds no number. That is no error, since the launch does without it. */
static double read_figure(const Reader *reader, const CsvRow *row, Column column)
{
    const char *cell = columns_cell(&reader->columns, row, column);
    bool comma = reader->file->decimal == DECIMAL_COMMA;
    double number = 0;
    return cell && csv_number(cell, comma ? DECIMAL_COMMA : DECIMAL_POINT, &number)
               ? number * reader->columns.unit_us[column]
               : NAN;
}

/* The profiler works out a launch's time on the cores from all its blocks' cycles and the clock, so
 * the clock can be worked out again. */
static void read_hardware(const Reader *reader, const CsvRow *row, MsprofRow *launch)
{
    double us = read_figure(reader, row, COLUMN_VECTOR_TIME);
    double cycles = read_figure(reader, row, COLUMN_VECTOR_CYCLES);
    if (us > 0) {
        launch->layout = LAYOUT_SPLIT;
    } else if (reader->columns.index[COLUMN_VECTOR_TIME] < 0) {
        us = read_figure(reader, row, COLUMN_CUBE_TIME);
        cycles = read_figure(reader, row, COLUMN_CYCLES);
        launch->layout = cycles > 0 ? LAYOUT_COUPLED : LAYOUT_UNKNOWN;
    }
    launch->clock_mhz = us >= LEAST_CLOCKED_US && cycles > 0 && launch->block_dim > 0
                            ? cycles / us / (double)launch->block_dim
                            : read_figure(reader, row, COLUMN_RATED_FREQUENCY);
}

static bool read_launch(const Reader *reader, const CsvRow *row, MsprofRow *launch, Error *error)
{
    const Columns *columns = &reader->columns;
    *launch = (MsprofRow){
        .name = columns_cell(columns, row, COLUMN_NAME),
        .type = columns_cell(columns, row, COLUMN_TYPE),
        .core = columns_cell(columns, row, COLUMN_CORE),
        .input_shapes = columns_cell(columns, row, COLUMN_INPUT_SHAPES),
        .input_types = columns_cell(columns, row, COLUMN_INPUT_TYPES),
        .output_shapes = columns_cell(columns, row, COLUMN_OUTPUT_SHAPES),
        .output_types = columns_cell(columns, row, COLUMN_OUTPUT_TYPES),
    };
    if (columns->kind == MSPROF_BASIC_INFO) { /* its Op Type is vector, cube or mix */
        launch->core = launch->type;
        launch->type = NULL;
    }
    if (!read_time(reader, row, COLUMN_DURATION, &launch->us, error)) {
        return false;
    }
    launch->flaw = read_count(reader, row, COLUMN_BLOCK_DIM, &launch->block_dim)
                       ? judge_time(launch->us)
                       : TRANSLATABLE("BLOCK_DIM is not a whole number");
    if (!launch->name && !launch->type) {
        launch->flaw = TRANSLATABLE("the row names no operator");
    } else if (is_total(launch->name) || is_total(launch->type)) {
        launch->flaw = TRANSLATABLE("a spreadsheet's row of totals");
    }
    if (!launch->flaw) {
        read_hardware(reader, row, launch);
        uint64_t task = 0, process = 0;
        read_count(reader, row, COLUMN_TASK, &task);
        read_count(reader, row, COLUMN_PROCESS, &process);
        uint64_t hash = hash_text(0, launch->name ? launch->name : launch->type);
        hash = hash_number(hash, (uint64_t)llround(launch->us * 1e6));
        launch->fingerprint =
            hash_number(hash_number(hash_number(hash, launch->block_dim), task), process);
    }
    return true;
}

/* Files that were joined repeat their header, perhaps with other columns. */
static bool take_later_header(Reader *reader, const CsvRow *row)
{
    Column key = reader->columns.kind == MSPROF_BLOCKS ? COLUMN_BLOCK : COLUMN_DURATION;
    const char *cell = columns_cell(&reader->columns, row, key);
    bool has_numbers = cell && isdigit((unsigned char)*cell);
    return !has_numbers && columns_match(row, &reader->columns);
}

static CsvStep take_row(void *context, CsvRow *row, Error *error)
{
    Reader *reader = context;
    MsprofRow read = {
        .flaw = TRANSLATABLE("the row is short of a cell, so its columns do not line up")};
    if (take_later_header(reader, row)) {
        bool same = reader->columns.kind == reader->file->kind ||
                    FAIL(error, ERROR_INVALID, NULL,
                         "A file of another kind starts here. Send each as a part of a form.");
        return same ? CSV_GO_ON : CSV_FAIL;
    }
    bool ok = columns_align(&reader->columns, row, error);
    if (ok && !columns_cut_short(&reader->columns, row)) {
        ok = reader->file->kind == MSPROF_BLOCKS ? read_block(reader, row, &read, error)
                                                 : read_launch(reader, row, &read, error);
    }
    return ok && reader->visit(reader->context, &read, error) ? CSV_GO_ON : CSV_FAIL;
}

bool msprof_read(const MsprofFile *file, MsprofVisitor *visit, void *context, Error *error)
{
    Reader reader = {.file = file, .visit = visit, .context = context};
    return read_rows(&reader, take_row, error);
}
