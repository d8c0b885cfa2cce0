/* Tensor files. Each element of one that is accepted is loaded as its header says, and the header
 * survives being written again. */
#include "core/formats/tensor_file.h"
#include "fuzz/support/fuzz.h"

/* Where the element that is at `index` in row-major order stands in column-major order. */
static uint64_t column_major_index(const Shape *shape, uint64_t index)
{
    uint64_t place = 0;
    for (int axis = shape->rank - 1; axis >= 0; axis--) {
        place = place * shape->axes[axis] + index % shape->axes[axis];
        index /= shape->axes[axis];
    }
    return place;
}

static Bits stored_element(const NpyHeader *header, const char *file, uint64_t index)
{
    unsigned size = dtype_size(header->dtype);
    uint64_t place = header->column_major ? column_major_index(&header->shape, index) : index;
    const unsigned char *bytes = (const unsigned char *)file + header->data_offset + place * size;
    Bits bits = 0;
    for (unsigned i = 0; i < size; i++) {
        bits = bits << 8 | bytes[header->big_endian ? i : size - 1 - i];
    }
    return header->dtype == DTYPE_BOOL ? bits != 0 : bits;
}

static void expect_round_trip(const Tensor *tensor)
{
    Text file = {0};
    NpyHeader header;
    Error error;
    npy_write_header(&file, tensor->dtype, &tensor->shape);
    text_append(&file, tensor->data, tensor_bytes(tensor));
    expect_ok(npy_read_header(file.data, file.length, "y", &header, &error));
    expect(header.dtype == tensor->dtype && shape_equal(&header.shape, &tensor->shape) &&
               !header.big_endian && !header.column_major && header.data_offset % 64 == 0,
           "%s", file.data + 10);
    text_free(&file);
}

static void expect_elements(const TensorFile *file, const char *original)
{
    const NpyHeader *header = &file->header;
    uint64_t count = shape_elements(&header->shape);
    unsigned size = dtype_size(header->dtype);
    expect(tensor_file_size(file) == count * size, "%ju bytes", tensor_file_size(file));
    expect(tensor_file_holds(file, header->dtype), "%s", dtype_name(header->dtype));
    Tensor tensor;
    Error error;
    expect_ok(tensor_file_load(file, header->dtype, &header->shape, &tensor, &error));
    expect((uintptr_t)tensor.data % size == 0, "the data is at %p", tensor.data);
    for (uint64_t i = 0; i < count; i++) {
        expect(tensor_get(&tensor, i) == stored_element(header, original, i), "element %ju", i);
    }
    expect_round_trip(&tensor);
    tensor_free(&tensor);
}

bool fuzz_target(char *input, size_t size)
{
    Text bytes = {.data = malloc(size + 1), .length = size, .capacity = size + 1};
    expect(bytes.data, "out of memory");
    memcpy(bytes.data, input, size + 1);
    TensorFile file;
    Error error = {0};
    bool accepted = tensor_file_open(&bytes, "x1", "x1", &file, &error) || expect_refusal(&error);
    if (accepted && file.is_npy) {
        expect_elements(&file, input);
    }
    text_free(&bytes);
    return accepted;
}
