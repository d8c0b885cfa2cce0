#include "app/api/tensor_input.h"

#include "app/api/form_json.h"
#include "app/api/tensor_json.h"

bool input_find(const HttpRequest *request, const Json *body, const char *field, TensorInput *input,
                Error *error)
{
    *input = (TensorInput){.field = field, .json = json_member(body, field)};
    if (input->json) {
        return read_tensor_shape(input->json, field, &input->shape, error);
    }
    HttpPart *part = form_part(request, field);
    if (!part || !form_part_is_file(part)) {
        return true;
    }
    if (!tensor_file_open(&part->content, part->filename, field, &input->file, error)) {
        return false;
    }
    input->misnamed = !input->file.is_npy && filename_ends(part->filename, ".npy");
    input->shape = input->file.header.shape;
    return true;
}

static bool refuse_misnamed(const TensorInput *input, Error *error)
{
    return FAIL(error, ERROR_INVALID, input->field,
                "{%s} is named .npy, but its %ju bytes do not start with NumPy's header. Save it "
                "with np.save. If it holds raw elements, give its {dtype} and {shape}.",
                input->field, tensor_file_size(&input->file));
}

/* The .npy file that decides the type, if any. Integers may be the bits of the other's bfloat16. */
static const TensorInput *typed_input(const TensorInput inputs[INPUT_COUNT])
{
    const TensorInput *typed = NULL;
    for (const TensorInput *input = inputs; input < inputs + INPUT_COUNT; input++) {
        if (input->file.is_npy && (!typed || input->file.header.dtype == DTYPE_BFLOAT16)) {
            typed = input;
        }
    }
    return typed;
}

static bool check_type(const TensorInput *input, DType dtype, const char *decider, Error *error)
{
    DType stored = input->file.header.dtype;
    if (dtype < DTYPE_INPUT_COUNT && tensor_file_holds(&input->file, dtype)) {
        return true;
    }
    if (stored == DTYPE_UINT16) {
        return FAIL(error, ERROR_INVALID, input->field,
                    "{%s} holds %s, which no kernel takes. Convert it with astype(np.int64), or if "
                    "these are its bits, set {dtype} to bfloat16.",
                    input->field, dtype_name(stored));
    }
    if (stored >= DTYPE_INPUT_COUNT) {
        return FAIL(error, ERROR_INVALID, input->field,
                    "{%s} holds %s, which no kernel takes. Convert it with astype(np.int64).",
                    input->field, dtype_name(stored));
    }
    return FAIL(error, ERROR_INVALID, input->field,
                "{%s} holds %s, but {%s} is %s. Make them agree: nothing is converted for you.",
                input->field, dtype_name(stored), decider, dtype_name(dtype));
}

bool inputs_resolve_dtype(const TensorInput inputs[INPUT_COUNT], Json *body, Error *error)
{
    const char *name = NULL;
    DType dtype = DTYPE_COUNT;
    if (!json_get_string(body, "dtype", &name, error) ||
        (name && !dtype_parse(name, DTYPE_INPUT_COUNT, "dtype", &dtype, error))) {
        return false;
    }
    const TensorInput *typed = name ? NULL : typed_input(inputs);
    dtype = typed ? typed->file.header.dtype : dtype;
    for (const TensorInput *input = inputs; input < inputs + INPUT_COUNT; input++) {
        if (input->misnamed && !name) {
            return refuse_misnamed(input, error);
        }
        if (input_is_raw(input) && !name && !typed) {
            return FAIL(error, ERROR_INVALID, "dtype",
                        "{%s} is a raw file, which does not say its type. Add a field such as "
                        "dtype=float16.",
                        input->field);
        }
        if (input->file.is_npy &&
            !check_type(input, dtype, typed ? typed->field : "dtype", error)) {
            return false;
        }
    }
    return !typed || json_set_text(body, "dtype", dtype_name(dtype), error);
}

/* Whether it is only a row of elements, which may take any shape of that size. */
static bool is_flat(const TensorInput *input)
{
    return input_is_raw(input) ||
           (input->json && !json_is_object(input->json) && input->shape.rank <= 1);
}

static bool fits(const TensorInput *input, const Shape *shape, DType dtype)
{
    if (input_is_raw(input)) {
        return tensor_file_size(&input->file) == shape_elements(shape) * dtype_size(dtype);
    }
    return is_flat(input) ? shape_elements(&input->shape) == shape_elements(shape)
                          : shape_equal(&input->shape, shape);
}

static bool take_shape(TensorInput *input, const Shape *shape, const char *shape_field, DType dtype,
                       Error *error)
{
    if (fits(input, shape, dtype)) {
        input->shape = *shape;
        return true;
    }
    char wanted[SHAPE_TEXT_SIZE], own[SHAPE_TEXT_SIZE];
    shape_format(shape, wanted);
    if (input_is_raw(input)) {
        return FAIL(
            error, ERROR_INVALID, input->field,
            "{%s} has %ju bytes, but %s of shape %s needs %ju. Check {dtype} and {%s}, and that "
            "the file is whole.",
            input->field, tensor_file_size(&input->file), dtype_name(dtype), wanted,
            shape_elements(shape) * dtype_size(dtype), shape_field);
    }
    return FAIL(
        error, ERROR_INVALID, shape_field,
        "{%s} has shape %s (%ju values), but {%s} is %s (%ju). Correct {%s}, or leave it out.",
        input->field, shape_format(&input->shape, own), shape_elements(&input->shape), shape_field,
        wanted, shape_elements(shape), shape_field);
}

static bool take_flat_shape(TensorInput *input, DType dtype, Error *error)
{
    uint64_t size = tensor_file_size(&input->file);
    if (input->misnamed) {
        return refuse_misnamed(input, error);
    }
    if (size % dtype_size(dtype) != 0) {
        return FAIL(
            error, ERROR_INVALID, input->field,
            "{%s} has %ju bytes, which is not a multiple of the %u that one %s needs. Check "
            "{dtype}, and that the file is whole.",
            input->field, size, dtype_size(dtype), dtype_name(dtype));
    }
    return shape_append(&input->shape, size / dtype_size(dtype), input->field, error);
}

/* Without shape2, flat data takes x1's shape if it has that many elements. A raw file of another
 * size is accepted only if it or x1 has one element, because it may have been cut short. */
static bool infer_x2_shape(TensorInput *x2, const TensorInput *x1, bool x1_reshaped, DType dtype,
                           Error *error)
{
    if (!input_is_raw(x2)) {
        if (x1_reshaped && x2->shape.rank == 1 && fits(x2, &x1->shape, dtype)) {
            x2->shape = x1->shape;
        }
        return true;
    }
    if (fits(x2, &x1->shape, dtype)) {
        x2->shape = x1->shape;
        return true;
    }
    if (fits(x2, &(Shape){0}, dtype) && !x2->misnamed) {
        return true;
    }
    return shape_elements(&x1->shape) == 1 || x2->misnamed
               ? take_flat_shape(x2, dtype, error)
               : take_shape(x2, &x1->shape, "shape2", dtype, error);
}

static bool take_field(TensorInput *input, const Json *body, const char *shape_field, DType dtype,
                       Error *error)
{
    Shape shape = {0};
    return json_get_shape(body, shape_field, &shape, error) &&
           take_shape(input, &shape, shape_field, dtype, error);
}

bool inputs_resolve_shapes(TensorInput inputs[INPUT_COUNT], const Json *body, DType dtype,
                           Error *error)
{
    TensorInput *x1 = &inputs[0], *x2 = &inputs[1];
    bool has_shape = json_member(body, "shape"), reshaped = has_shape && is_flat(x1);
    if (has_shape ? !take_field(x1, body, "shape", dtype, error)
                  : input_is_raw(x1) && !take_flat_shape(x1, dtype, error)) {
        return false;
    }
    return json_member(body, "shape2") ? take_field(x2, body, "shape2", dtype, error)
                                       : infer_x2_shape(x2, x1, reshaped, dtype, error);
}

uint64_t input_footprint(const TensorInput *input, DType dtype)
{
    bool copied = input->json || tensor_file_is_transposed(&input->file);
    return copied ? shape_elements(&input->shape) * dtype_size(dtype) : 0;
}

bool input_load(const TensorInput *input, DType dtype, Pool *pool, Tensor *tensor, Error *error)
{
    if (!input->json) {
        return tensor_file_load(&input->file, dtype, &input->shape, tensor, error);
    }
    return tensor_create(dtype, &input->shape, tensor, error) &&
           read_tensor_data(input->json, input->field, pool, tensor, error);
}
