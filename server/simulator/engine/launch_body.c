#include "simulator/engine/launch_body.h"

#include "core/json/write.h"

static bool can_be_repeated(const LaunchRequest *request)
{
    bool can = !request->last_block_only && !request->tiling_only &&
               !(request->dtype && *request->dtype == DTYPE_NOT_MODELLED);
    for (size_t i = 0; i < request->tensor_count; i++) {
        const TensorRequest *tensor = &request->tensors[i];
        can &= !tensor->file && !tensor->golden_file && !tensor->values &&
               !(tensor->dtype && *tensor->dtype == DTYPE_NOT_MODELLED);
    }
    for (size_t i = 0; i < request->expectation_count; i++) {
        can &= request->expectations[i].output || request->expectation_count == 1;
    }
    return can;
}

/* Each of these writes one member, or nothing if the tensor says nothing of the kind. */
typedef void TensorWriter(Text *out, const char *key, const TensorRequest *tensor);

static void put_tensor_dtype(Text *out, const char *key, const TensorRequest *tensor)
{
    if (tensor->dtype) {
        put_string(out, key, dtype_name(*tensor->dtype));
    }
}

static void put_tensor_shape(Text *out, const char *key, const TensorRequest *tensor)
{
    if (tensor->shape) {
        put_shape(out, key, tensor->shape);
    }
}

static void put_tensor_range(Text *out, const char *key, const TensorRequest *tensor)
{
    if (tensor->range) {
        open_array(out, key);
        put_number(out, NULL, tensor->range->low);
        put_number(out, NULL, tensor->range->high);
        close_array(out);
    }
}

static void put_tensor_elements(Text *out, const char *key, const TensorRequest *tensor)
{
    if (tensor->elements) {
        put_string(out, key, tensor->elements);
    }
}

/* Closes a member that was opened at `start`, or takes it back if nothing came after `opened`. */
static void close_unless_empty(Text *out, size_t start, size_t opened, void (*close)(Text *))
{
    if (out->length > opened) {
        close(out);
    } else if (!out->failed) {
        out->data[out->length = start] = '\0';
    }
}

/* Several tensors may have one name, and an object has room for only the last that speaks. */
static void put_by_name(Text *out, const char *key, const LaunchRequest *request, TensorWriter *put)
{
    const TensorRequest *tensors = request->tensors;
    size_t start = out->length;
    open_object(out, key);
    size_t opened = out->length;
    for (size_t i = 0; i < request->tensor_count; i++) {
        Text later = {0};
        for (size_t j = i + 1; j < request->tensor_count; j++) {
            if (strcmp(tensors[i].name, tensors[j].name) == 0) {
                put(&later, NULL, &tensors[j]);
            }
        }
        if (later.length == 0) {
            put(out, tensors[i].name, &tensors[i]);
        }
        text_free(&later);
    }
    close_unless_empty(out, start, opened, close_object);
}

static void put_outputs(Text *out, const LaunchRequest *request)
{
    size_t start = out->length;
    open_array(out, "outputs");
    size_t opened = out->length;
    for (size_t i = 0; i < request->tensor_count; i++) {
        if (request->tensors[i].is_output) {
            put_string(out, NULL, request->tensors[i].name);
        }
    }
    close_unless_empty(out, start, opened, close_array);
}

static void put_attributes(Text *out, const LaunchRequest *request)
{
    if (request->attribute_count > 0) {
        open_object(out, "attributes");
        for (size_t i = 0; i < request->attribute_count; i++) {
            put_string(out, request->attributes[i].name, request->attributes[i].value);
        }
        close_object(out);
    }
}

static void put_expectations(Text *out, const LaunchRequest *request)
{
    if (request->expectation_count > 0 && !request->expectations[0].output) {
        put_string(out, "expect", request->expectations[0].text);
    } else if (request->expectation_count > 0) {
        open_object(out, "expect");
        for (size_t i = 0; i < request->expectation_count; i++) {
            put_string(out, request->expectations[i].output, request->expectations[i].text);
        }
        close_object(out);
    }
}

static void put_tolerances(Text *out, const Tolerances *tolerances)
{
    size_t start = out->length;
    open_object(out, "tolerances");
    size_t opened = out->length;
    for (DType dtype = 0; tolerances && dtype < DTYPE_COUNT; dtype++) {
        if (tolerances->of[dtype].is_set) {
            open_object(out, dtype_name(dtype));
            put_number(out, "absolute", tolerances->of[dtype].absolute);
            put_number(out, "relative", tolerances->of[dtype].relative);
            close_object(out);
        }
    }
    close_unless_empty(out, start, opened, close_object);
}

static void put_unless_zero(Text *out, const char *key, uint64_t number)
{
    if (number > 0) {
        put_uint(out, key, number);
    }
}

void add_launch_body(Text *out, const LaunchRequest *request)
{
    if (!can_be_repeated(request)) {
        return;
    }
    const TensorRequest common = {
        .dtype = request->dtype, .shape = request->shape, .range = request->range};
    open_object(out, NULL);
    put_string(out, "chip", request->chip->name);
    put_tensor_dtype(out, "dtype", &common);
    put_tensor_shape(out, "shape", &common);
    put_tensor_range(out, "range", &common);
    put_by_name(out, "dtypes", request, put_tensor_dtype);
    put_by_name(out, "shapes", request, put_tensor_shape);
    put_by_name(out, "ranges", request, put_tensor_range);
    put_by_name(out, "elements", request, put_tensor_elements);
    put_outputs(out, request);
    put_attributes(out, request);
    if (request->values != VALUES_ORDINARY) {
        put_string(out, "values", value_kind_names[request->values].name);
    }
    put_expectations(out, request);
    put_tolerances(out, request->tolerances);
    put_unless_zero(out, "block_dim", request->block_dim);
    put_unless_zero(out, "other_cores", request->other_cores);
    put_unless_zero(out, "seed", request->seed);
    if (request->addresses_only) {
        put_bool(out, "addresses_only", true);
    }
    close_object(out);
}
