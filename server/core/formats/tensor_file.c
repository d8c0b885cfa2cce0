#include "core/formats/tensor_file.h"

#include <strings.h>

#include "core/base/arithmetic.h"
#include "core/formats/number_text.h"
#include "core/formats/transpose.h"

enum {
    SNIFFED = 512 /* bytes */
};

/* What a file is found to be by its content, and by its name. */
typedef enum {
    CONTENT_NPZ,
    CONTENT_TORCH,
    CONTENT_PICKLE,
    CONTENT_HDF5,
    CONTENT_LFS_POINTER,
} ForeignContent;

typedef enum {
    NAMED_ARCHIVE,
    NAMED_COMPRESSED,
    NAMED_PICKLE,
    NAMED_TORCH,
    NAMED_TEXT,
    NAMED_SAFETENSORS,
} ForeignName;

static const char save_array[] =
    TRANSLATABLE("Save the array with np.save(path, x), or x.tofile(path).");
static const char save_tensor[] =
    TRANSLATABLE("Save the tensor with np.save(path, x.cpu().numpy()).");

/* Raw elements can start with any few bytes. So a short signature counts only if `marker` is found
 * near the start too. */
static const struct {
    const char *start, *marker;
    ForeignContent content;
    const char *fix;
} foreign_formats[] = {
    {"PK\3\4", ".npy", CONTENT_NPZ, TRANSLATABLE("Unzip it, and send the .npy files inside.")},
    {"PK\3\4", "data.pkl", CONTENT_TORCH, save_tensor},
    {"\x80\2\x8a\nl\xfc\x9c", "", CONTENT_TORCH, save_tensor},
    {"\x80", "numpy", CONTENT_PICKLE, save_array},
    {"\x80", "torch", CONTENT_PICKLE, save_tensor},
    {"\x80\4\x95", "\x94", CONTENT_PICKLE, save_array},
    {"\x80\5\x95", "\x94", CONTENT_PICKLE, save_array},
    {"cnumpy.", "", CONTENT_PICKLE, save_array},
    {"\x89HDF\r\n", "", CONTENT_HDF5, save_array},
    {"version https://git-lfs", "", CONTENT_LFS_POINTER,
     TRANSLATABLE("Run git lfs pull to get the data.")},
};

/* These are for files whose content does not show their format. */
static const struct {
    const char *ending;
    ForeignName kind;
} foreign_names[] = {
    {".npz", NAMED_ARCHIVE},   {".zip", NAMED_ARCHIVE},
    {".gz", NAMED_COMPRESSED}, {".pkl", NAMED_PICKLE},
    {".pickle", NAMED_PICKLE}, {".pt", NAMED_TORCH},
    {".pth", NAMED_TORCH},     {".txt", NAMED_TEXT},
    {".csv", NAMED_TEXT},      {".safetensors", NAMED_SAFETENSORS},
};

static void describe_content(ForeignContent content, const char *field, Error *error)
{
    switch (content) {
    case CONTENT_NPZ:
        error_set(error, ERROR_INVALID, field,
                  "{%s} is an .npz archive, not an .npy or raw .bin file.", field);
        break;
    case CONTENT_TORCH:
        error_set(error, ERROR_INVALID, field,
                  "{%s} is a PyTorch file, which holds a pickle, not an .npy or raw .bin file.",
                  field);
        break;
    case CONTENT_PICKLE:
        error_set(error, ERROR_INVALID, field,
                  "{%s} is a Python pickle, not an .npy or raw .bin file.", field);
        break;
    case CONTENT_HDF5:
        error_set(error, ERROR_INVALID, field,
                  "{%s} is an HDF5 file, not an .npy or raw .bin file.", field);
        break;
    case CONTENT_LFS_POINTER:
        error_set(error, ERROR_INVALID, field,
                  "{%s} is a Git LFS pointer, not an .npy or raw .bin file.", field);
        break;
    }
}

static void describe_name(ForeignName kind, const char *filename, const char *field, Error *error)
{
    switch (kind) {
    case NAMED_ARCHIVE:
        error_set(error, ERROR_INVALID, field, "By its name, {%s} (%.80s) is an archive.", field,
                  filename);
        break;
    case NAMED_COMPRESSED:
        error_set(error, ERROR_INVALID, field, "By its name, {%s} (%.80s) is compressed.", field,
                  filename);
        break;
    case NAMED_PICKLE:
        error_set(error, ERROR_INVALID, field, "By its name, {%s} (%.80s) is a Python pickle.",
                  field, filename);
        break;
    case NAMED_TORCH:
        error_set(error, ERROR_INVALID, field,
                  "By its name, {%s} (%.80s) is a PyTorch file, which holds a pickle.", field,
                  filename);
        break;
    case NAMED_TEXT:
        error_set(error, ERROR_INVALID, field, "By its name, {%s} (%.80s) is text.", field,
                  filename);
        break;
    case NAMED_SAFETENSORS:
        error_set(error, ERROR_INVALID, field, "By its name, {%s} (%.80s) is a safetensors file.",
                  field, filename);
        break;
    }
}

bool filename_ends(const char *filename, const char *ending)
{
    return strcasecmp(filename + excess(strlen(filename), strlen(ending)), ending) == 0;
}

static bool advise_raw_name(Error *error)
{
    error_add(error, "%s", translate(save_array));
    error_add(error, "If it does hold raw elements, name it .bin.");
    return false;
}

static bool check_raw(const Text *bytes, const char *filename, const char *field, Error *error)
{
    const char *data = text_string(bytes);
    for (size_t i = 0; i < COUNT_OF(foreign_formats); i++) {
        const char *start = foreign_formats[i].start, *marker = foreign_formats[i].marker;
        if (strncmp(data, start, strlen(start)) == 0 &&
            memmem(data, smaller(bytes->length, SNIFFED), marker, strlen(marker))) {
            describe_content(foreign_formats[i].content, field, error);
            error_add(error, "%s", translate(foreign_formats[i].fix));
            return false;
        }
    }
    for (size_t i = 0; i < COUNT_OF(foreign_names); i++) {
        if (filename_ends(filename, foreign_names[i].ending)) {
            describe_name(foreign_names[i].kind, filename, field, error);
            return advise_raw_name(error);
        }
    }
    if (!filename_ends(filename, ".bin") && is_number_text(data, bytes->length)) {
        error_set(error, ERROR_INVALID, field,
                  "{%s} is text that lists numbers, not an .npy or raw .bin file.", field);
        return advise_raw_name(error);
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
