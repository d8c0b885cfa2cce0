/* A tensor in a file that is in memory: .npy, or raw little-endian elements in row-major order.
 *
 * tensor_file_open only looks, so a request can be judged before anything is allocated.
 * tensor_file_load then uses the bytes up: the tensor borrows them, put right in place, unless they
 * must be transposed, in which case they are freed as soon as the copy exists. */
#pragma once

#include "core/formats/npy.h"
#include "core/tensor/tensor.h"

typedef struct {
    Text *bytes; /* borrowed */
    bool is_npy;
    NpyHeader header; /* zeroed for a raw file */
} TensorFile;

/* Whether a file's name ends so, in any case. */
bool filename_ends(const char *filename, const char *ending);

/* Tells the format by the content, and refuses by name those that are often sent by mistake. */
bool tensor_file_open(Text *bytes, const char *filename, const char *field, TensorFile *file,
                      Error *error);

/* The bytes of its elements. */
uint64_t tensor_file_size(const TensorFile *file);

/* Whether its elements can be read as this type. Raw ones always can, and so can 16-bit integers as
 * the bits of bfloat16, which NumPy lacks. */
bool tensor_file_holds(const TensorFile *file, DType dtype);

/* Whether loading it makes a copy. */
bool tensor_file_is_transposed(const TensorFile *file);

/* The file must hold the type, and at least the shape's elements; if it is column-major, that very
 * shape. As in NumPy, every bool but 0 is true. */
bool tensor_file_load(const TensorFile *file, DType dtype, const Shape *shape, Tensor *tensor,
                      Error *error);
