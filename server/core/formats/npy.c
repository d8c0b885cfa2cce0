/* A file is the signature, two bytes of version, the header's length, the header, then the data.
 * The header is a Python literal: {'descr': '<f2', 'fortran_order': False, 'shape': (8, 2048), } */
#include "core/formats/npy.h"

#include <ctype.h>
#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/tensor/value.h"

#define SIGNATURE "\x93NUMPY"

enum {
    SIGNATURE_SIZE = sizeof SIGNATURE - 1,
    LENGTH_OFFSET = SIGNATURE_SIZE + 2,
    DATA_ALIGNMENT = 64,
    WORD_SIZE = 32,
};

/* What follows the byte order in `descr`. */
static const char *const type_codes[DTYPE_COUNT] = {
    [DTYPE_FLOAT16] = "f2", [DTYPE_BFLOAT16] = "V2", [DTYPE_FLOAT32] = "f4", [DTYPE_INT8] = "i1",
    [DTYPE_UINT8] = "u1",   [DTYPE_INT16] = "i2",    [DTYPE_INT32] = "i4",   [DTYPE_INT64] = "i8",
    [DTYPE_UINT64] = "u8",  [DTYPE_BOOL] = "b1",     [DTYPE_UINT16] = "u2",  [DTYPE_UINT32] = "u4",
};

typedef struct {
    const char *at, *end;
    const char *field;
    NpyHeader *header;
    Error *error;
} Parser;

typedef enum {
    EXPECTED_TYPE,
    EXPECTED_ORDER,
    EXPECTED_SHAPE,
    EXPECTED_KEYS,
    EXPECTED_END,
} Expected;

static bool refuse_syntax(const Parser *parser, Expected expected)
{
    Error *error = parser->error;
    const char *field = parser->field;
    switch (expected) {
    case EXPECTED_TYPE:
        error_set(error, ERROR_INVALID, field,
                  "The .npy header of {%s} is damaged: expected a type such as '<f2'.", field);
        break;
    case EXPECTED_ORDER:
        error_set(error, ERROR_INVALID, field,
                  "The .npy header of {%s} is damaged: expected True or False for fortran_order.",
                  field);
        break;
    case EXPECTED_SHAPE:
        error_set(error, ERROR_INVALID, field,
                  "The .npy header of {%s} is damaged: expected a shape such as (8, 2048).", field);
        break;
    case EXPECTED_KEYS:
        error_set(error, ERROR_INVALID, field,
                  "The .npy header of {%s} is damaged: expected descr, fortran_order and shape, "
                  "once each.",
                  field);
        break;
    case EXPECTED_END:
        error_set(error, ERROR_INVALID, field,
                  "The .npy header of {%s} is damaged: expected it to end with }.", field);
        break;
    }
    error_add(error, "Save it again with np.save.");
    return false;
}

/* `code` is `descr` without its byte order. */
static bool refuse_type(const char *descr, const char *code, const char *field, Error *error)
{
    if (strncmp(code, "f8", 2) == 0) {
        error_set(error, ERROR_INVALID, field,
                  "{%s} holds float64 values ('%s'), which no kernel takes.", field, descr);
    } else if (*code == 'O') {
        error_set(error, ERROR_INVALID, field,
                  "{%s} holds pickled Python objects ('%s'), which no kernel takes.", field, descr);
    } else if (*code == 'c') {
        error_set(error, ERROR_INVALID, field,
                  "{%s} holds complex numbers ('%s'), which no kernel takes.", field, descr);
    } else if (*code == 'U' || *code == 'S') {
        error_set(error, ERROR_INVALID, field, "{%s} holds text ('%s'), which no kernel takes.",
                  field, descr);
    } else {
        error_set(error, ERROR_INVALID, field,
                  "{%s} holds values of another type ('%s'), which no kernel takes.", field, descr);
    }
    error_add(error, "Convert it first, as in np.save(path, x.astype(np.float32)).");
    return false;
}

static void skip_space(Parser *parser)
{
    while (parser->at < parser->end && isspace((unsigned char)*parser->at)) {
        parser->at++;
    }
}

static bool accept(Parser *parser, const char *token)
{
    skip_space(parser);
    size_t length = strlen(token);
    bool found = (size_t)(parser->end - parser->at) >= length && !memcmp(parser->at, token, length);
    parser->at += found ? length : 0;
    return found;
}

static bool accept_string(Parser *parser, char word[WORD_SIZE])
{
    accept(parser, "u"); /* Python 2 */
    if (!accept(parser, "'") && !accept(parser, "\"")) {
        return false;
    }
    const char *close = memchr(parser->at, parser->at[-1], (size_t)(parser->end - parser->at));
    if (close) {
        snprintf(word, WORD_SIZE, "%.*s", (int)smaller((size_t)(close - parser->at), WORD_SIZE),
                 parser->at);
        parser->at = close + 1;
    }
    return close != NULL;
}

/* A number that is too large for any shape is read as MAX_ELEMENTS + 1. */
static bool accept_number(Parser *parser, uint64_t *number)
{
    skip_space(parser);
    const char *start = parser->at;
    for (*number = 0; parser->at < parser->end && isdigit((unsigned char)*parser->at);) {
        *number = smaller(*number * 10 + (uint64_t)(*parser->at++ - '0'), MAX_ELEMENTS + 1);
    }
    bool found = parser->at > start;
    accept(parser, "L"); /* Python 2 */
    return found;
}

static bool read_descr(Parser *parser)
{
    char descr[WORD_SIZE];
    if (accept(parser, "[")) {
        return FAIL(parser->error, ERROR_INVALID, parser->field,
                    "{%s} is a structured array. Save one of its fields alone.", parser->field);
    }
    if (!accept_string(parser, descr)) {
        return refuse_syntax(parser, EXPECTED_TYPE);
    }
    parser->header->big_endian = *descr == '>';
    const char *code = descr + (*descr && strchr("<>|=", *descr));
    for (int dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (strcmp(code, type_codes[dtype]) == 0) {
            parser->header->dtype = (DType)dtype;
            return true;
        }
    }
    return refuse_type(descr, code, parser->field, parser->error);
}

static bool read_order(Parser *parser)
{
    parser->header->column_major = accept(parser, "True");
    return parser->header->column_major || accept(parser, "False") ||
           refuse_syntax(parser, EXPECTED_ORDER);
}

static bool read_shape(Parser *parser)
{
    bool opened = accept(parser, "(");
    uint64_t length = 0;
    for (bool more = opened; more && accept_number(parser, &length); more = accept(parser, ",")) {
        if (!shape_append(&parser->header->shape, length, parser->field, parser->error)) {
            return false;
        }
    }
    return (opened && accept(parser, ")")) || refuse_syntax(parser, EXPECTED_SHAPE);
}

static bool read_dictionary(Parser *parser)
{
    static const struct {
        const char *name;
        bool (*read)(Parser *);
    } keys[] = {{"descr", read_descr}, {"fortran_order", read_order}, {"shape", read_shape}};

    bool seen[COUNT_OF(keys)] = {0};
    for (size_t count = 0; count < COUNT_OF(keys); count++) {
        char name[WORD_SIZE] = "";
        bool named = accept(parser, count == 0 ? "{" : ",") && accept_string(parser, name) &&
                     accept(parser, ":");
        size_t key = 0;
        while (key < COUNT_OF(keys) && (seen[key] || strcmp(name, keys[key].name) != 0)) {
            key++;
        }
        if (!named || key == COUNT_OF(keys)) {
            return refuse_syntax(parser, EXPECTED_KEYS);
        }
        seen[key] = true;
        if (!keys[key].read(parser)) {
            return false;
        }
    }
    accept(parser, ",");
    bool closed = accept(parser, "}");
    skip_space(parser);
    return (closed && parser->at == parser->end) || refuse_syntax(parser, EXPECTED_END);
}

static bool check_data_size(const NpyHeader *header, size_t size, const char *field, Error *error)
{
    uint64_t present = size - header->data_offset;
    uint64_t needed = shape_elements(&header->shape) * dtype_size(header->dtype);
    char shape[SHAPE_TEXT_SIZE];
    if (present == needed) {
        return true;
    }
    error_set(error, ERROR_INVALID, field,
              "{%s} has %ju bytes after its .npy header, but %s of shape %s needs %ju.", field,
              present, dtype_name(header->dtype), shape_format(&header->shape, shape), needed);
    if (present < needed) {
        error_add(error, "The file is truncated: copy or save it again.");
    } else {
        error_add(error, "Save one array to a file.");
    }
    return false;
}

bool npy_recognise(const char *bytes, size_t size)
{
    return size >= SIGNATURE_SIZE && memcmp(bytes, SIGNATURE, SIGNATURE_SIZE) == 0;
}

bool npy_read_header(const char *bytes, size_t size, const char *field, NpyHeader *header,
                     Error *error)
{
    assert(npy_recognise(bytes, size));
    unsigned version = size > SIGNATURE_SIZE ? (unsigned char)bytes[SIGNATURE_SIZE] : 1;
    if (version < 1 || version > 3) {
        return FAIL(error, ERROR_INVALID, field,
                    "{%s} is in version %u of the .npy format. Save it in version 1, 2 or 3.",
                    field, version);
    }
    unsigned length_size = version == 1 ? 2 : 4;
    size_t start = LENGTH_OFFSET + length_size;
    size_t end = start + (size < start ? 0 : value_load(bytes + LENGTH_OFFSET, 0, length_size));
    if (size < end) {
        return FAIL(
            error, ERROR_INVALID, field,
            "{%s} is truncated: it has %zu bytes, and its .npy header alone needs %zu. Copy "
            "or save it again.",
            field, size, end);
    }
    *header = (NpyHeader){.data_offset = end};
    Parser parser = {bytes + start, bytes + end, field, header, error};
    return read_dictionary(&parser) && check_data_size(header, size, field, error);
}

void npy_write_header(Text *out, DType dtype, const Shape *shape)
{
    char axes[SHAPE_TEXT_SIZE], dictionary[SHAPE_TEXT_SIZE + 64];
    shape_format(shape, axes);
    size_t used = (size_t)snprintf(dictionary, sizeof dictionary,
                                   "{'descr': '%c%s', 'fortran_order': False, 'shape': (%.*s%s), }",
                                   dtype_size(dtype) == 1 ? '|' : '<', type_codes[dtype],
                                   (int)strlen(axes) - 2, axes + 1, shape->rank == 1 ? "," : "");
    size_t start = LENGTH_OFFSET + sizeof(uint16_t);
    uint16_t length = (uint16_t)(round_up(start + used + 1, DATA_ALIGNMENT) - start);
    text_append(out, SIGNATURE "\1\0", LENGTH_OFFSET);
    text_append(out, &length, sizeof length);
    text_printf(out, "%-*s\n", length - 1, dictionary);
}
