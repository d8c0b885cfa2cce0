/* A tensor in a file that is in memory: .npy, or raw little-endian elements in row-major order.
 *
 * tensor_file_open changes nothing, so a request can be checked before anything is allocated.
 * tensor_file_load then converts the bytes in place, and the tensor borrows them. If they must be
 * transposed, it makes a copy and frees them.
 *
 * Files are told apart by their content. A .npy may have either byte order and either memory
 * order. bfloat16 is read from the V2 that ml_dtypes saves, or from the bits in uint16 or int16.
 * In a bool, every byte but 0 is true. */
#pragma once

#include "core/formats/npy.h"
#include "core/tensor/tensor.h"

typedef struct {
    Text *bytes; /* borrowed */
    bool is_npy;
    NpyHeader header; /* zeroed for a raw file */
} TensorFile;

/* Whether a file's name has this ending, in upper or lower case. */
bool filename_ends(const char *filename, const char *ending);

/* Recognises the format by the content. Formats that are often sent by mistake get an error that
 * names them. */
bool tensor_file_open(Text *bytes, const char *filename, const char *field, TensorFile *file,
                      Error *error);

/* The bytes of its elements. */
uint64_t tensor_file_size(const TensorFile *file);

/* Whether its elements can be read as this type. Raw ones always can, and so can 16-bit integers as
 * the bits of bfloat16, which NumPy lacks. */
bool tensor_file_holds(const TensorFile *file, DType dtype);

/* Whether loading it makes a copy. */
bool tensor_file_is_transposed(const TensorFile *file);

/* The file must hold the type, and at least as many elements as the shape. A column-major file must
 * have exactly that shape. As in NumPy, every bool other than 0 is true. */
bool tensor_file_load(const TensorFile *file, DType dtype, const Shape *shape, Tensor *tensor,
                      Error *error);
