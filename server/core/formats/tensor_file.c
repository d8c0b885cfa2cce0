#include "core/formats/tensor_file.h"

#include <strings.h>

#include "core/base/arithmetic.h"
#include "core/formats/transpose.h"

enum {
    SNIFFED = 512 /* bytes */
};

#define PICKLE "a Python pickle"
#define TORCH "a PyTorch file, which holds a pickle"
#define SAVE_ARRAY "Save the array with np.save(path, x), or x.tofile(path)"
#define SAVE_TENSOR "Save the tensor with np.save(path, x.cpu().numpy())"

/* Raw elements can start with any few bytes, so a short signature needs a second sign soon after.
 */
static const struct {
    const char *start, *sign, *what, *fix;
} foreign_formats[] = {
    {"PK\3\4", ".npy", "an .npz archive", "Unzip it, and send the .npy files inside"},
    {"PK\3\4", "data.pkl", TORCH, SAVE_TENSOR},
    {"\x80\2\x8a\nl\xfc\x9c", "", TORCH, SAVE_TENSOR},
    {"\x80", "numpy", PICKLE, SAVE_ARRAY},
    {"\x80", "torch", PICKLE, SAVE_TENSOR},
    {"\x80\4\x95", "\x94", PICKLE, SAVE_ARRAY},
    {"\x80\5\x95", "\x94", PICKLE, SAVE_ARRAY},
    {"cnumpy.", "", PICKLE, SAVE_ARRAY},
    {"\x89HDF\r\n", "", "an HDF5 file", SAVE_ARRAY},
    {"version https://git-lfs", "", "a Git LFS pointer", "Run git lfs pull to get the data"},
};

/* For files that nothing in the content gives away. */
static const struct {
    const char *ending, *what;
} foreign_names[] = {
    {".npz", "an archive"}, {".zip", "an archive"},
    {".gz", "compressed"},  {".pkl", PICKLE},
    {".pickle", PICKLE},    {".pt", TORCH},
    {".pth", TORCH},        {".txt", "text"},
    {".csv", "text"},       {".safetensors", "a safetensors file"},
};

bool filename_ends(const char *filename, const char *ending)
{
    return strcasecmp(filename + excess(strlen(filename), strlen(ending)), ending) == 0;
}

static bool check_raw(const Text *bytes, const char *filename, const char *field, Error *error)
{
    const char *data = text_string(bytes);
    for (size_t i = 0; i < COUNT_OF(foreign_formats); i++) {
        const char *start = foreign_formats[i].start, *sign = foreign_formats[i].sign;
        if (strncmp(data, start, strlen(start)) == 0 &&
            memmem(data, smaller(bytes->length, SNIFFED), sign, strlen(sign))) {
            return FAIL(error, ERROR_INVALID, field, "%s is %s, not an .npy or raw .bin file. %s.",
                        field, foreign_formats[i].what, foreign_formats[i].fix);
        }
    }
    for (size_t i = 0; i < COUNT_OF(foreign_names); i++) {
        if (filename_ends(filename, foreign_names[i].ending)) {
            return FAIL(error, ERROR_INVALID, field,
                        "By its name, %s (%.80s) is %s. " SAVE_ARRAY
                        ". If it does hold raw elements, name it .bin.",
                        field, filename, foreign_names[i].what);
        }
    }
    return true;
}

bool tensor_file_open(Text *bytes, const char *filename, const char *field, TensorFile *file,
                      Error *error)
{
    *file = (TensorFile){.bytes = bytes, .is_npy = npy_recognise(bytes->data, bytes->length)};
    return file->is_npy ? npy_read_header(bytes->data, bytes->length, field, &file->header, error)
                        : check_raw(bytes, filename, field, error);
}

uint64_t tensor_file_size(const TensorFile *file)
{
    return file->bytes->length - file->header.data_offset;
}

bool tensor_file_holds(const TensorFile *file, DType dtype)
{
    DType stored = file->header.dtype;
    return !file->is_npy || stored == dtype ||
           (dtype == DTYPE_BFLOAT16 && (stored == DTYPE_UINT16 || stored == DTYPE_INT16));
}

bool tensor_file_is_transposed(const TensorFile *file)
{
    return file->header.column_major && transpose_moves(&file->header.shape);
}

static void swap_bytes(void *data, uint64_t count, unsigned size)
{
    for (uint64_t i = 0; size == 2 && i < count; i++) {
        value_store(data, i, 2, __builtin_bswap16((uint16_t)value_load(data, i, 2)));
    }
    for (uint64_t i = 0; size == 4 && i < count; i++) {
        value_store(data, i, 4, __builtin_bswap32((uint32_t)value_load(data, i, 4)));
    }
    for (uint64_t i = 0; size == 8 && i < count; i++) {
        value_store(data, i, 8, __builtin_bswap64(value_load(data, i, 8)));
    }
}

bool tensor_file_load(const TensorFile *file, DType dtype, const Shape *shape, Tensor *tensor,
                      Error *error)
{
    const NpyHeader *header = &file->header;
    uint64_t count = shape_elements(shape);
    unsigned size = dtype_size(dtype);
    assert(count * size <= tensor_file_size(file));
    if (count == 0) {
        return tensor_create(dtype, shape, tensor, error);
    }
    char *data = file->bytes->data + header->data_offset;
    if (header->data_offset % size != 0) { /* NumPy aligns its data; other writers may not */
        data = memmove(file->bytes->data, data, count * size);
    }
    if (header->big_endian) {
        swap_bytes(data, count, size);
    }
    for (uint64_t i = 0; dtype == DTYPE_BOOL && i < count; i++) {
        data[i] = (char)(data[i] != 0);
    }
    if (!tensor_file_is_transposed(file)) {
        *tensor = (Tensor){.dtype = dtype, .shape = *shape, .data = data, .borrowed = true};
        return true;
    }
    assert(shape_equal(shape, &header->shape));
    if (!tensor_create(dtype, shape, tensor, error)) {
        return false;
    }
    transpose_into(tensor, data);
    text_free(file->bytes);
    return true;
}
