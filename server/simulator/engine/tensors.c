#include "simulator/engine/tensors.h"

#include "core/base/hash.h"
#include "core/tensor/generate.h"

/* The integers are never 0, so that they can divide, and are small enough to be indices. */
enum {
    FLOAT_MAGNITUDE = 2,
    LEAST_INTEGER = 1,
    GREATEST_INTEGER = 7,
    LEASED_PER_BYTE = 3, /* the tensor and its shadow state */
};

static bool place(Launch *launch, size_t index, Error *error)
{
    LaunchReport *report = launch->report;
    const char *name = report->signature.parameters[index].name;
    Tensor tensor = {.dtype = launch_dtype(launch, index),
                     .shape = report->a_case.tensors[index].shape,
                     .borrowed = true};
    uint64_t count = shape_elements(&tensor.shape), most = launch->simulator->options.max_elements;
    if (count > most) {
        return FAIL(error, ERROR_TOO_LARGE, "shape", "%s has %ju elements, and the limit is %ju.",
                    name, count, most);
    }
    if (!lease_take(launch->request->lease, LEASED_PER_BYTE * tensor_bytes(&tensor), error)) {
        return false;
    }
    tensor.data = tensor_memory_add(&report->storage->memory, tensor_bytes(&tensor),
                                    &launch->extents[index], error);
    report->tensors[index] = tensor;
    return tensor.data != NULL;
}

static bool check_size(const char *name, uint64_t size, const Tensor *wanted, Error *error)
{
    char text[SHAPE_TEXT_SIZE];
    return size == tensor_bytes(wanted) ||
           FAIL(error, ERROR_INVALID, name,
                "The data for %s has %ju bytes, but %s values of shape %s take %ju. Check {dtype} "
                "and {shape}.",
                name, size, dtype_name(wanted->dtype), shape_format(&wanted->shape, text),
                tensor_bytes(wanted));
}

bool load_given_file(const TensorFile *file, const char *name, DType dtype, const Shape *shape,
                     Tensor *tensor, Error *error)
{
    const Tensor wanted = {.dtype = dtype, .shape = *shape};
    return check_size(name, tensor_file_size(file), &wanted, error) &&
           tensor_file_load(file, dtype, file->is_npy ? &file->header.shape : shape, tensor, error);
}

static void generate(const Launch *launch, size_t index)
{
    Tensor *tensor = &launch->report->tensors[index];
    Generator generator = {.seed = hash_number(launch->request->seed, 0) + index,
                           .low = tensor->dtype == DTYPE_BOOL ? 0 : LEAST_INTEGER,
                           .high = tensor->dtype == DTYPE_BOOL ? 1 : GREATEST_INTEGER,
                           .cancel = launch->request->time_limit->cancel};
    if (dtype_is_float(tensor->dtype)) {
        generator.low = value_round(-FLOAT_MAGNITUDE, tensor->dtype, ROUND_NEAREST_EVEN);
        generator.high = value_round(FLOAT_MAGNITUDE, tensor->dtype, ROUND_NEAREST_EVEN);
    }
    tensor_generate(tensor, &generator, launch->simulator->options.pool);
}

static bool fill_input(const Launch *launch, size_t index, Error *error)
{
    const GivenTensor *given = &launch->given[index];
    const Parameter *parameter = &launch->report->signature.parameters[index];
    const Tensor *tensor = &launch->report->tensors[index];
    if (given->values) {
        bool fits = check_size(parameter->name, tensor_bytes(given->values), tensor, error);
        memcpy(tensor->data, given->values->data, fits ? tensor_bytes(tensor) : 0);
        return fits;
    }
    if (given->file.bytes) {
        Tensor loaded = {0};
        if (!load_given_file(&given->file, parameter->name, tensor->dtype, &tensor->shape, &loaded,
                             error)) {
            return false;
        }
        memcpy(tensor->data, loaded.data, tensor_bytes(tensor));
        tensor_free(&loaded);
        text_free(given->file.bytes);
        return true;
    }
    if (parameter->value_dependent) {
        return FAIL(error, ERROR_INVALID, parameter->name,
                    "The host code reads the values of %s, so random ones will not do. Give a "
                    "file for that input.",
                    parameter->name);
    }
    generate(launch, index);
    return true;
}

StageResult make_inputs(Launch *launch, Error *error)
{
    LaunchReport *report = launch->report;
    char generated[MESSAGE_SIZE / 4] = "";
    for (size_t i = 0; i < report->signature.input_count; i++) {
        if (!report->a_case.tensors[i].present) {
            continue;
        }
        if (!place(launch, i, error) || !fill_input(launch, i, error)) {
            return STAGE_ERROR;
        }
        if (!launch->given[i].values && !launch->given[i].file.bytes) {
            list_add(generated, sizeof generated, report->signature.parameters[i].name);
        }
    }
    if (*generated) {
        report_unchecked(&report->findings,
                         "Only random values were tried for %s: floats from %d to %d, integers "
                         "from %d to %d, and both bools, with seed %ju.",
                         generated, -FLOAT_MAGNITUDE, FLOAT_MAGNITUDE, LEAST_INTEGER,
                         GREATEST_INTEGER, launch->request->seed);
    }
    return STAGE_DONE;
}

static void fill_output(const Tensor *tensor, double number)
{
    Bits bits = 0;
    if (!value_from_double(number, tensor->dtype, "InitValue", &bits, &(Error){0})) {
        bits = number < 0 ? value_lowest(tensor->dtype) : value_highest(tensor->dtype);
    }
    uint64_t count = shape_elements(&tensor->shape);
    for (uint64_t i = 0; bits != 0 && i < count; i++) {
        value_store(tensor->data, i, dtype_size(tensor->dtype), bits);
    }
}

StageResult make_outputs(Launch *launch, Error *error)
{
    LaunchReport *report = launch->report;
    for (size_t i = report->signature.input_count; i < report->signature.parameter_count; i++) {
        const Parameter *parameter = &report->signature.parameters[i];
        size_t owner = launch_owner(launch, i);
        if (owner != i) {
            report->tensors[i] = report->tensors[owner];
        } else if (report->a_case.tensors[i].present) {
            if (!place(launch, i, error)) {
                return STAGE_ERROR;
            }
            if (parameter->has_initial_value) {
                fill_output(&report->tensors[i], parameter->initial_value);
            }
        }
    }
    return STAGE_DONE;
}
