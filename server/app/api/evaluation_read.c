/* Reads POST /compare, from JSON or from a form. Everything is checked before a tensor is made. */
#include "app/api/evaluation_json.h"

#include "app/api/form_json.h"
#include "app/api/kernel_json.h"
#include "app/api/tensor_input.h"
#include "app/api/tiling_json.h"
#include "planner/evaluate/device_output.h"

enum {
    /* The most that one mismatch takes in a reply, doubled because the reply grows by doubling. */
    MISMATCH_REPLY_BYTES = 400
};

static const char *const tensor_fields[] = {"x1", "x2", "y", NULL};

static const Name formats[FORMAT_COUNT] = {
    [FORMAT_JSON] = {.name = "json"},
    [FORMAT_BIN] = {"bin", {"raw", "binary"}},
    [FORMAT_NPY] = {"npy", {"numpy"}},
};

static bool read_query(const HttpRequest *request, Evaluation *evaluation, EvaluationView *view,
                       Error *error)
{
    Json *query = json_from_query(request, error);
    int format = FORMAT_JSON;
    bool read = query && JSON_ALLOW(query, error, "format", "golden") &&
                json_get_name(query, "format", formats, FORMAT_COUNT, &format, error) &&
                json_get_bool(query, "golden", &evaluation->golden, error);
    view->format = (OutputFormat)format;
    json_free(query);
    return read;
}

static bool check_fields(const Json *body, Error *error)
{
    if (json_member(body, "format") || json_member(body, "golden")) {
        return FAIL(error, ERROR_INVALID, json_member(body, "format") ? "format" : "golden",
                    "{format} and {golden} belong in the URL, as in /compare?format=npy&golden=1.");
    }
    const char *name = NULL;
    Operator op = OP_LESS_EQUAL;
    if (!JSON_ALLOW(body, error, KERNEL_FIELDS, TILING_FIELDS, SHAPE_FIELDS, "x1", "x2", "y",
                    "trace", "mismatch_limit", "mismatch_from") ||
        !json_get_string(body, "op", &name, error) ||
        (name && !operator_parse(name, "op", &op, error))) {
        return false;
    }
    return evaluation_accepts(op, error);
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
                              "{%s} is missing. Add it, as in curl -F %s=@%s.npy.", field, field,
                              field);
        }
    }
    return true;
}

static bool read_trace(const Json *body, const EvaluationView *view, Evaluation *evaluation,
                       Error *error)
{
    uint64_t elements = evaluation->kernel.broadcast.elements;
    evaluation->traced = json_member(body, "trace");
    if (evaluation->traced && elements == 0) {
        return FAIL(error, ERROR_INVALID, "trace",
                    "The output is empty, so there is no element to trace. Leave {trace} out.");
    }
    if (evaluation->traced && view->format != FORMAT_JSON) {
        return FAIL(error, ERROR_INVALID, "trace",
                    "A file has no room for a trace. Leave out either {trace} or {format}.");
    }
    return json_get_uint(body, "trace", 0, elements - 1, &evaluation->trace_index, error);
}

static bool read_page(const Json *body, const EvaluationView *view, Evaluation *evaluation,
                      Error *error)
{
    const char *field = json_member(body, "mismatch_limit") ? "mismatch_limit" : "mismatch_from";
    if (!json_member(body, field)) {
        return true;
    }
    if (view->format != FORMAT_JSON) {
        return FAIL(error, ERROR_INVALID, field,
                    "A file has no room for a list of mismatches. Leave out either {%s} or "
                    "{format}.",
                    field);
    }
    evaluation->page_limit = MISMATCHES_KEPT;
    return json_get_uint(body, "mismatch_limit", 1, MAX_MISMATCH_PAGE, &evaluation->page_limit,
                         error) &&
           json_get_uint(body, "mismatch_from", 0, MAX_ELEMENTS, &evaluation->page_from, error);
}

/* Checks a device's output, and gives it the shape that it is to be loaded with. */
static bool read_device(TensorInput *y, Evaluation *evaluation, Error *error)
{
    const DeviceOutput device = {
        .dtype = y->file.is_npy ? y->file.header.dtype : DTYPE_UINT8,
        .shape = y->shape,
        .length = input_is_raw(y) ? tensor_file_size(&y->file) : shape_elements(&y->shape),
        .is_raw = input_is_raw(y),
    };
    y->shape = y->json ? y->shape : evaluation->kernel.broadcast.output;
    return device_output_accept(&device, evaluation, error);
}

static uint64_t footprint(const TensorInput inputs[INPUT_COUNT], const TensorInput *y,
                          const Evaluation *evaluation, const Pool *pool)
{
    const Kernel *kernel = &evaluation->kernel;
    uint64_t listed =
        (1 + input_is_given(y)) * smaller(evaluation->page_limit, kernel->broadcast.elements);
    return listed * MISMATCH_REPLY_BYTES + input_footprint(&inputs[0], kernel->dtype) +
           input_footprint(&inputs[1], kernel->dtype) + input_footprint(y, DTYPE_UINT8) +
           evaluation_footprint(evaluation, pool);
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
        if (!input_load(y, device_output_dtype(kernel), pool, &evaluation->device, error)) {
            return false;
        }
        evaluation->device.shape = kernel->broadcast.output;
    }
    return true;
}

static bool make_plan(const Service *service, const Json *body, Evaluation *evaluation,
                      Error *error)
{
    const Kernel *kernel = &evaluation->kernel;
    PlanRequest wanted;
    evaluation->costs = calibrations_costs(service->model, &kernel->chip);
    return read_plan_request(body, &wanted, error) && evaluation_plan(evaluation, &wanted, error);
}

static bool read_body(const Service *service, const HttpRequest *request, Json *body,
                      Evaluation *evaluation, EvaluationView *view, Error *error)
{
    Kernel *kernel = &evaluation->kernel;
    TensorInput inputs[INPUT_COUNT], y;
    return check_fields(body, error) && find_inputs(request, body, inputs, error) &&
           inputs_resolve_dtype(inputs, body, error) && read_kernel(service, body, kernel, error) &&
           inputs_resolve_shapes(inputs, body, kernel->dtype, error) &&
           broadcast_shapes(&inputs[0].shape, &inputs[1].shape, "x2", &kernel->broadcast, error) &&
           check_computable(service, kernel, "x1", error) &&
           read_trace(body, view, evaluation, error) && read_page(body, view, evaluation, error) &&
           make_plan(service, body, evaluation, error) &&
           input_find(request, body, "y", &y, error) &&
           (!input_is_given(&y) || read_device(&y, evaluation, error)) &&
           lease_take(request->lease, footprint(inputs, &y, evaluation, service->pool), error) &&
           load_tensors(inputs, &y, service->pool, evaluation, error);
}

bool evaluation_read(const Service *service, const HttpRequest *request, Evaluation *evaluation,
                     EvaluationView *view, Error *error)
{
    if (!read_query(request, evaluation, view, error)) {
        return false;
    }
    Json *body = request->part_count > 0 ? json_from_form(request, tensor_fields, error)
                                         : json_from_body(request, error);
    bool read = body && read_body(service, request, body, evaluation, view, error);
    json_free(body);
    return read;
}
