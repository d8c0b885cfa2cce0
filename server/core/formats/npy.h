/* The header of NumPy's .npy format, versions 1 to 3. */
#pragma once

#include "core/base/text.h"
#include "core/tensor/dtype.h"
#include "core/tensor/shape.h"

typedef struct {
    DType dtype; /* bfloat16 for the two opaque bytes that ml_dtypes saves it as */
    Shape shape;
    bool big_endian, column_major;
    size_t data_offset;
} NpyHeader;

/* Whether the bytes start with the format's signature. */
bool npy_recognise(const char *bytes, size_t size);

/* Reads the header of a recognised file, and checks that just the data it promises follows. */
bool npy_read_header(const char *bytes, size_t size, const char *field, NpyHeader *header,
                     Error *error);

/* Appends the header for row-major, little-endian data. */
void npy_write_header(Text *out, DType dtype, const Shape *shape);
