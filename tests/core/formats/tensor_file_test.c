#include "support/test.h"

#include <stdio.h>

#include "core/base/random.h"
#include "core/formats/tensor_file.h"

static Text make_npy(int version, const char *dictionary, size_t data_size)
{
    Text bytes = {0};
    uint32_t length = (uint32_t)strlen(dictionary);
    text_printf(&bytes, "\x93NUMPY%c%c", version, 0);
    text_append(&bytes, &length, version == 1 ? 2 : 4);
    text_add(&bytes, dictionary);
    for (size_t i = 0; i < data_size; i++) {
        text_append(&bytes, "", 1);
    }
    return bytes;
}

static void headers_of_every_age_are_read(void **state)
{
    (void)state;
    static const char *const dictionaries[] = {
        "{'descr': '<f2', 'fortran_order': False, 'shape': (2, 3), }    \n",
        "{u'descr': u'<f2', u'fortran_order': False, u'shape': (2L, 3L)}\n",
        "{\"shape\":(2,3,),\"fortran_order\":False,\"descr\":\"=f2\"}",
    };
    for (size_t i = 0; i < COUNT_OF(dictionaries) * 3; i++) {
        Text bytes = make_npy((int)(i % 3) + 1, dictionaries[i / 3], 12);
        TensorFile file;
        Error error;
        assert_ok(tensor_file_open(&bytes, "", "x1", &file, &error));
        assert_int_equal(file.header.dtype, DTYPE_FLOAT16);
        assert_true(shape_equal(&file.header.shape, &(Shape){2, {2, 3}}));
        assert_int_equal(tensor_file_size(&file), 12);
        text_free(&bytes);
    }
}

static void bad_headers_are_refused_with_the_cause(void **state)
{
    (void)state;
    static const struct {
        int version;
        const char *dictionary, *cause;
    } cases[] = {
        {4, "{}", "version 4"},
        {1, "{'descr': '<f2', 'shape': (2,)}", "once each"},
        {1, "{'shape': (2,), 'shape': (2,), 'descr': '<f2'}", "once each"},
        {1, "{'descr': [('a', '<f2')]}", "structured"},
        {1, "{'descr': '<c8'}", "complex"},
        {1, "{'descr': '<f2", "a type"},
        {1, "{'shape': (-1,)}", "a shape"},
        {1, "{'shape': (18446744073709551618,)}", "2^56"},
        {1, "{'shape': (1,1,1,1,1,1,1,1,2)}", "8 axes"},
        {1, "{'descr': '<f2', 'fortran_order': False, 'shape': ()}", "one array"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text bytes = make_npy(cases[i].version, cases[i].dictionary, 4);
        TensorFile file;
        Error error;
        assert_false(tensor_file_open(&bytes, "", "x1", &file, &error));
        assert_contains(error.message, cases[i].cause);
        text_free(&bytes);
    }
}

static void a_written_file_reads_back_and_no_part_of_it_does(void **state)
{
    (void)state;
    static const Shape shapes[] = {{0}, {1, {1}}, {MAX_RANK, {1, 1, 1, 1, 1, 1, 1, 1}}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        Text bytes = {0};
        npy_write_header(&bytes, DTYPE_INT32, &shapes[i]);
        assert_int_equal(bytes.length % 64, 0);
        text_add(&bytes, "four");
        NpyHeader header;
        Error error;
        assert_ok(npy_read_header(bytes.data, bytes.length, "x1", &header, &error));
        assert_true(header.dtype == DTYPE_INT32 && shape_equal(&header.shape, &shapes[i]));
        for (size_t size = bytes.length - 1; npy_recognise(bytes.data, size); size--) {
            assert_false(npy_read_header(bytes.data, size, "x1", &header, &error));
            assert_contains(error.message, "truncated");
        }
        text_free(&bytes);
    }
}

static uint64_t column_major_place(const Shape *shape, uint64_t index)
{
    uint64_t place = 0, stride = shape_elements(shape);
    for (int axis = shape->rank - 1; axis >= 0; index /= shape->axes[axis--]) {
        stride /= shape->axes[axis];
        place += index % shape->axes[axis] * stride;
    }
    return place;
}

static void check_orders(DType dtype, const Shape *shape, bool big_endian, bool column_major)
{
    unsigned size = dtype_size(dtype);
    uint64_t count = shape_elements(shape);
    char axes[SHAPE_TEXT_SIZE], dictionary[2 * SHAPE_TEXT_SIZE];
    shape_format(shape, axes);
    snprintf(dictionary, sizeof dictionary, "{'descr':'%ci%u','fortran_order':%s,'shape':(%.*s)}",
             big_endian ? '>' : '<', size, column_major ? "True" : "False", (int)strlen(axes) - 2,
             axes + 1);
    Text bytes = make_npy(1, dictionary, count * size);
    Random written = {1}, expected = {1};
    for (uint64_t i = 0; i < count; i++) {
        Bits bits = random_next(&written);
        value_store(bytes.data + bytes.length - count * size,
                    column_major ? column_major_place(shape, i) : i, size,
                    big_endian ? __builtin_bswap64(bits) >> (64 - 8 * size) : bits);
    }
    TensorFile file;
    Tensor tensor;
    Error error;
    assert_ok(tensor_file_open(&bytes, "", "x1", &file, &error));
    assert_ok(tensor_file_load(&file, dtype, shape, &tensor, &error));
    assert_int_equal((uintptr_t)tensor.data % size, 0);
    assert_true(tensor.borrowed == (bytes.data != NULL)); /* one copy is left, never two */
    for (uint64_t i = 0; i < count; i++) {
        assert_int_equal(tensor_get(&tensor, i), random_next(&expected) & value_mask(dtype));
    }
    tensor_free(&tensor);
    text_free(&bytes);
}

static void every_order_loads_as_row_major(void **state)
{
    (void)state;
    static const DType dtypes[] = {DTYPE_INT8, DTYPE_INT16, DTYPE_INT32, DTYPE_INT64};
    static const Shape shapes[] = {
        {0}, {2, {1, 7}}, {2, {33, 65}}, {3, {32, 3, 31}}, {MAX_RANK, {1, 2, 3, 1, 4, 5, 2, 1}}};
    for (size_t i = 0; i < COUNT_OF(dtypes); i++) {
        for (size_t j = 0; j < COUNT_OF(shapes); j++) {
            for (int orders = 0; orders < 4; orders++) {
                check_orders(dtypes[i], &shapes[j], orders & 1, orders & 2);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headers_of_every_age_are_read),
        cmocka_unit_test(bad_headers_are_refused_with_the_cause),
        cmocka_unit_test(a_written_file_reads_back_and_no_part_of_it_does),
        cmocka_unit_test(every_order_loads_as_row_major),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
