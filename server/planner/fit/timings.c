#include "planner/fit/timings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/encoding.h"
#include "core/chip/catalogue.h"

enum {
    MAX_CELLS = 64,
    MAX_TIMINGS_FILE = 4 << 20
};

enum {
    SOURCE,
    CHIP,
    OP,
    KERNEL,
    DTYPE_IN,
    DTYPE_OUT,
    SHAPES,
    BLOCK_DIM,
    TILE,
    BUFFERS,
    CACHE,
    DURATION,
    COLUMN_COUNT
};

static const char *const headings[COLUMN_COUNT] = {
    "source",       "chip",      "op",          "kernel",  "dtype_in", "dtype_out",
    "input_shapes", "block_dim", "tile_length", "buffers", "cache",    "duration_us",
};

typedef struct {
    Catalogue *chips;
    Library *recipes;
    size_t places[COLUMN_COUNT];
} Reader;

static void split(char *line, char *cells[MAX_CELLS])
{
    for (size_t i = 0; i < MAX_CELLS; i++) {
        cells[i] = line ? strsep(&line, ",") : "";
    }
}

static bool read_headings(Reader *reader, char *line, Error *error)
{
    char *cells[MAX_CELLS];
    split(line, cells);
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        size_t *place = &reader->places[column];
        while (*place < MAX_CELLS && !name_equal(cells[*place], headings[column])) {
            ++*place;
        }
        if (*place == MAX_CELLS) {
            return FAIL(error, ERROR_INVALID, NULL, "There is no column %s.", headings[column]);
        }
    }
    return true;
}

static bool add_operand(Program *program, Role role, const char *type, Error *error)
{
    DType dtype = DTYPE_COUNT;
    return dtype_parse(type, DTYPE_COUNT, "dtype", &dtype, error) &&
           program_add_buffer(program, "operand", role, dtype, NULL, &(Slot){0}, error);
}

/* An operator that has a recipe runs it, as a request with `op` would. Any other is described by
 * its operands. */
static bool read_program(const Reader *reader, char *const *row, Kernel *kernel, Error *error)
{
    Program *program = &kernel->program;
    for (char *rest = row[DTYPE_IN], *type; (type = strsep(&rest, ";"));) {
        if (!add_operand(program, ROLE_INPUT, type, error)) {
            return false;
        }
    }
    if (!add_operand(program, ROLE_OUTPUT, row[DTYPE_OUT], error)) {
        return false;
    }
    kernel->dtype = program->buffers[SLOT_X1].dtype;
    Target target = {&kernel->chip, OP_COUNT, kernel->dtype, kernel->chip.family->always_saturates};
    const char *method = strstr(row[KERNEL], "scalar") ? "scalar" : "auto";
    Error ignored;
    if (program->buffer_count != FIRST_TEMPORARY || kernel->dtype >= DTYPE_INPUT_COUNT ||
        program->buffers[SLOT_X2].dtype != kernel->dtype ||
        !operator_parse(row[OP], "op", &target.op, &ignored) ||
        !library_offers(reader->recipes, &target, method)) {
        return true;
    }
    kernel->op = target.op;
    return library_lower(reader->recipes, &target, method, program, &(Method){0}, error);
}

static bool read_shapes(char *text, Kernel *kernel, Error *error)
{
    Shape shapes[INPUT_COUNT] = {0};
    for (int i = 0; i < INPUT_COUNT; i++) {
        const char *shape = strsep(&text, ";");
        if (!shape) {
            shapes[i] = shapes[0];
        } else if (*shape && !shape_parse(shape, NULL, &shapes[i], error)) {
            return false;
        }
    }
    return broadcast_shapes(&shapes[0], &shapes[1], NULL, &kernel->broadcast, error) &&
           (kernel->broadcast.elements > 0 ||
            FAIL(error, ERROR_INVALID, NULL, "The shape is empty."));
}

static bool read_count(char *const *row, int column, uint64_t most, uint64_t *count, Error *error)
{
    return !*row[column] ||
           (value_parse(row[column], DTYPE_UINT64, NULL, count, error) && *count <= most) ||
           FAIL(error, ERROR_INVALID, NULL, "%s must be empty, or a whole number up to %ju.",
                headings[column], most);
}

static bool read_row(const Reader *reader, char *line, Timing *timing, Error *error)
{
    char *cells[MAX_CELLS], *row[COLUMN_COUNT], *end = NULL;
    split(line, cells);
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        row[column] = cells[reader->places[column]];
    }
    *timing = (Timing){.request.copy = COPY_DEFAULT, .duration_us = strtod(row[DURATION], &end)};
    snprintf(timing->source, sizeof timing->source, "%s", row[SOURCE]);
    snprintf(timing->key, sizeof timing->key, "%s %s %s %s %s %s %s %s", row[SOURCE], row[OP],
             row[KERNEL], row[DTYPE_IN], row[SHAPES], row[TILE], row[BUFFERS], row[CACHE]);
    timing->kernel.warm_cache = name_equal(row[CACHE], "warm");
    if (*end || !(timing->duration_us > 0)) {
        return FAIL(error, ERROR_INVALID, NULL, "duration_us must be a positive number.");
    }
    PlanRequest *request = &timing->request;
    return catalogue_find(reader->chips, row[CHIP], NULL, &timing->kernel.chip, error) &&
           read_program(reader, row, &timing->kernel, error) &&
           read_shapes(row[SHAPES], &timing->kernel, error) &&
           read_count(row, BLOCK_DIM, MAX_BLOCK_DIM, &request->block_dim, error) &&
           read_count(row, TILE, MAX_ELEMENTS, &request->tile_length, error) &&
           read_count(row, BUFFERS, MAX_QUEUE_DEPTH, &request->buffers, error);
}

static bool read_lines(Reader *reader, char *text, Timings *timings, Error *error)
{
    size_t lines = 1;
    for (const char *at = text; *at; at++) {
        lines += *at == '\n';
    }
    timings->rows = calloc(lines, sizeof(Timing));
    if (!timings->rows) {
        return FAIL_NO_MEMORY(error);
    }
    for (int number = 1; text; number++) {
        char *line = strsep(&text, "\n");
        bool read = number == 1
                        ? read_headings(reader, line, error)
                        : !line[strspn(line, ", ")] ||
                              read_row(reader, line, &timings->rows[timings->count++], error);
        if (!read) {
            error_locate(error, number, 0);
            return false;
        }
    }
    return true;
}

bool timings_read(const char *path, Timings *timings, Error *error)
{
    *timings = (Timings){0};
    Reader reader = {0};
    Text bytes = {0}, text = {0};
    bool read = (reader.chips = catalogue_create(error)) &&
                (reader.recipes = library_create(error)) &&
                text_read_file(&bytes, path, MAX_TIMINGS_FILE, error) &&
                encoding_decode(bytes.data, bytes.length, NULL, NULL, &text, error) &&
                read_lines(&reader, text.data, timings, error);
    text_free(&text);
    text_free(&bytes);
    library_destroy(reader.recipes);
    catalogue_destroy(reader.chips);
    return read;
}

void timings_free(Timings *timings)
{
    free(timings->rows);
    *timings = (Timings){0};
}

bool timings_share_source(const Timing *a, const Timing *b)
{
    return strcmp(a->source, b->source) == 0;
}
