/* Reading a request to compare, from JSON or from a form. All is checked before a tensor is made.
 */
#include "app/api/evaluation.h"

#include "app/api/form_json.h"
#include "app/api/kernel_json.h"
#include "app/api/tensor_input.h"
#include "app/api/tiling_json.h"
#include "core/base/arithmetic.h"
#include "planner/emulate/emulate.h"

enum {
    /* A device's output may be padded to a multiple of 32 B, as far as the next of 512 B. */
    PADDING_STEP = 32,
    PADDING_REACH = 512,
};

static const char *const tensor_fields[] = {"x1", "x2", "y", NULL};

static const Name formats[FORMAT_COUNT] = {
    [FORMAT_JSON] = {.name = "json"},
    [FORMAT_BIN] = {"bin", {"raw", "binary"}},
    [FORMAT_NPY] = {"npy", {"numpy"}},
};

static bool read_query(const HttpRequest *request, Evaluation *evaluation, Error *error)
{
    Json *query = json_from_query(request, error);
    int format = FORMAT_JSON;
    bool read = query && JSON_ALLOW(query, error, "format", "golden") &&
                json_get_name(query, "format", formats, FORMAT_COUNT, &format, error) &&
                json_get_bool(query, "golden", &evaluation->golden, error);
    evaluation->format = (OutputFormat)format;
    json_free(query);
    return read;
}

static bool check_fields(const Json *body, Error *error)
{
    if (json_member(body, "format") || json_member(body, "golden")) {
        return FAIL(error, ERROR_INVALID, json_member(body, "format") ? "format" : "golden",
                    "format and golden belong in the URL, as in /compare?format=npy&golden=1.");
    }
    const char *name = NULL;
    Operator op = OP_LESS_EQUAL;
    if (!JSON_ALLOW(body, error, KERNEL_FIELDS, TILING_FIELDS, SHAPE_FIELDS, "x1", "x2", "y",
                    "trace") ||
        !json_get_string(body, "op", &name, error) ||
        (name && !operator_parse(name, "op", &op, error))) {
        return false;
    }
    return operator_compares(op) ||
           FAIL(error, ERROR_INVALID, "op",
                "%s is not a comparison. POST /runs checks and times arithmetic operators.",
                operator_name(op));
}

static bool find_inputs(const HttpRequest *request, const Json *body,
                        TensorInput inputs[INPUT_COUNT], Error *error)
{
    for (int i = 0; i < INPUT_COUNT; i++) {
        const char *field = tensor_fields[i];
        if (!input_find(request, body, field, &inputs[i], error)) {
            return false;
        }
        if (!input_is_given(&inputs[i])) {
            return request->part_count == 0
                       ? json_require(body, field, "[1, 2, 3]", error)
                       : FAIL(error, ERROR_INVALID, field,
                              "%s is missing. Add it, as in curl -F %s=@%s.npy.", field, field,
                              field);
        }
    }
    return true;
}

static bool read_trace(const Json *body, Evaluation *evaluation, Error *error)
{
    uint64_t elements = evaluation->kernel.broadcast.elements;
    evaluation->traced = json_member(body, "trace");
    if (evaluation->traced && elements == 0) {
        return FAIL(error, ERROR_INVALID, "trace",
                    "The output is empty, so there is no element to trace. Leave trace out.");
    }
    if (evaluation->traced && evaluation->format != FORMAT_JSON) {
        return FAIL(error, ERROR_INVALID, "trace",
                    "A file has no room for a trace. Leave out either trace or format.");
    }
    return json_get_uint(body, "trace", 0, elements - 1, &evaluation->trace_index, error);
}

static bool is_padded(uint64_t length, uint64_t elements, const Plan *plan)
{
    uint64_t extent = larger(elements, plan_extent(plan));
    return length == extent || (length > elements && length % PADDING_STEP == 0 &&
                                length <= round_up(extent, PADDING_REACH));
}

/* Checks a device's output, and gives it the shape that it is to be loaded with. */
static bool settle_device(TensorInput *y, Evaluation *evaluation, Error *error)
{
    const Broadcast *broadcast = &evaluation->kernel.broadcast;
    char own[SHAPE_TEXT_SIZE], wanted[SHAPE_TEXT_SIZE];
    shape_format(&broadcast->output, wanted);
    if (y->file.is_npy && dtype_size(y->file.header.dtype) != 1) {
        return FAIL(error, ERROR_INVALID, "y",
                    "y holds %s, but a comparison writes bytes. Save it as bool, uint8 or int8.",
                    dtype_name(y->file.header.dtype));
    }
    if (y->shape.rank > 1 && !shape_equal(&y->shape, &broadcast->output)) {
        return FAIL(error, ERROR_INVALID, "y",
                    "y has shape %s, but the output has %s. Give it that shape, or flatten it.",
                    shape_format(&y->shape, own), wanted);
    }
    uint64_t length = input_is_raw(y) ? tensor_file_size(&y->file) : shape_elements(&y->shape);
    if (length != broadcast->elements &&
        !is_padded(length, broadcast->elements, &evaluation->plan)) {
        return FAIL(error, ERROR_INVALID, "y",
                    "y has %ju %s, but the output of shape %s has %ju, of one byte each. Send "
                    "those, padded to a multiple of %d at most.",
                    length, input_is_raw(y) ? "bytes" : "values", wanted, broadcast->elements,
                    PADDING_STEP);
    }
    evaluation->device_padding = length - broadcast->elements;
    y->shape = y->json ? y->shape : broadcast->output;
    return true;
}

static uint64_t footprint(const TensorInput inputs[INPUT_COUNT], const TensorInput *y,
                          const Kernel *kernel, const Pool *pool)
{
    return input_footprint(&inputs[0], kernel->dtype) + input_footprint(&inputs[1], kernel->dtype) +
           input_footprint(y, DTYPE_UINT8) + emulate_footprint(kernel, pool);
}

static bool load_tensors(const TensorInput inputs[INPUT_COUNT], const TensorInput *y, Pool *pool,
                         Evaluation *evaluation, Error *error)
{
    const Kernel *kernel = &evaluation->kernel;
    for (int i = 0; i < INPUT_COUNT; i++) {
        if (!input_load(&inputs[i], kernel->dtype, pool, &evaluation->inputs[i], error)) {
            return false;
        }
    }
    if (input_is_given(y)) {
        /* Not as bool, whatever the file says: a stray byte must show as it is. */
        DType dtype =
            kernel->program.buffers[SLOT_Y].dtype == DTYPE_INT8 ? DTYPE_INT8 : DTYPE_UINT8;
        if (!input_load(y, dtype, pool, &evaluation->device, error)) {
            return false;
        }
        evaluation->device.shape = kernel->broadcast.output;
    }
    return emulate_create_output(kernel, &evaluation->output, error);
}

static bool make_plan(const Service *service, const Json *body, Evaluation *evaluation,
                      Error *error)
{
    const Kernel *kernel = &evaluation->kernel;
    PlanRequest wanted;
    evaluation->costs = calibrations_costs(service->model, &kernel->chip);
    return read_plan_request(body, &wanted, error) &&
           planner_plan(&evaluation->costs, kernel, &wanted, &evaluation->plan, error) &&
           emulate_accepts(kernel, &evaluation->plan, error);
}

static bool read_body(const Service *service, const HttpRequest *request, Json *body,
                      Evaluation *evaluation, Error *error)
{
    Kernel *kernel = &evaluation->kernel;
    TensorInput inputs[INPUT_COUNT], y;
    return check_fields(body, error) && find_inputs(request, body, inputs, error) &&
           inputs_settle_dtype(inputs, body, error) && read_kernel(service, body, kernel, error) &&
           inputs_settle_shapes(inputs, body, kernel->dtype, error) &&
           broadcast_shapes(&inputs[0].shape, &inputs[1].shape, "x2", &kernel->broadcast, error) &&
           check_computable(service, kernel, "x1", error) && read_trace(body, evaluation, error) &&
           make_plan(service, body, evaluation, error) &&
           input_find(request, body, "y", &y, error) &&
           (!input_is_given(&y) || settle_device(&y, evaluation, error)) &&
           lease_take(request->lease, footprint(inputs, &y, kernel, service->pool), error) &&
           load_tensors(inputs, &y, service->pool, evaluation, error);
}

bool evaluation_read(const Service *service, const HttpRequest *request, Evaluation *evaluation,
                     Error *error)
{
    if (!read_query(request, evaluation, error)) {
        return false;
    }
    Json *body = request->part_count > 0 ? json_from_form(request, tensor_fields, error)
                                         : json_from_body(request, error);
    bool read = body && read_body(service, request, body, evaluation, error);
    json_free(body);
    return read;
}
