#include "app/api/launch_read.h"

#include <stdlib.h>

#include "app/api/form_json.h"
#include "app/api/kernel_json.h"
#include "app/api/operator_json.h"
#include "app/api/tensor_json.h"
#include "core/base/utf8.h"
#include "core/formats/npy.h"
#include "simulator/claims/statement.h"

#define GOLDEN_PREFIX "golden."
#define LAUNCH_FIELDS                                                                              \
    "chip", "dtype", "dtypes", "shape", "shapes", "seed", "attributes", "block_dim", "inputs",     \
        "goldens", "outputs", "cache", "values", "range", "ranges", "elements", "expect",          \
        "tolerance", "tolerances", "other_cores", "addresses_only"

/* The index of the tensor of this name, which is added if it is new. */
static bool find_tensor(LaunchInput *input, const char *name, size_t *index, Error *error)
{
    for (*index = 0; *index < input->request.tensor_count; ++*index) {
        if (strcmp(input->tensors[*index].name, name) == 0) {
            return true;
        }
    }
    if (*index == MAX_GIVEN_TENSORS) {
        return FAIL(error, ERROR_INVALID, NULL, "The request names more than %d tensors.",
                    MAX_GIVEN_TENSORS);
    }
    input->tensors[input->request.tensor_count++].name = name;
    return true;
}

typedef bool MemberReader(const Json *object, const char *name, TensorRequest *tensor,
                          TensorInput *given, Error *error);

static bool read_shape(const Json *object, const char *name, TensorRequest *tensor,
                       TensorInput *given, Error *error)
{
    tensor->shape = &given->shape;
    return json_get_shape(object, name, &given->shape, error);
}

static bool read_dtype(const Json *object, const char *name, TensorRequest *tensor,
                       TensorInput *given, Error *error)
{
    const char *text = NULL;
    tensor->dtype = &given->dtype;
    return json_get_string(object, name, &text, error) &&
           dtype_parse(text, DTYPE_COUNT, "dtypes", &given->dtype, error);
}

static bool read_range(const Json *object, const char *name, TensorRequest *tensor,
                       TensorInput *given, Error *error)
{
    tensor->range = &given->range;
    return statement_read_range(json_member(object, name), "ranges", &given->range, error);
}

static bool note_values(const Json *object, const char *name, TensorRequest *tensor,
                        TensorInput *given, Error *error)
{
    (void)tensor, (void)error;
    given->values = json_member(object, name);
    return true;
}

static bool note_golden(const Json *object, const char *name, TensorRequest *tensor,
                        TensorInput *given, Error *error)
{
    (void)tensor, (void)error;
    given->golden = json_member(object, name);
    return true;
}

static bool check_object(const Json *object, const char *field, Error *error)
{
    return !object || json_is_object(object) ||
           FAIL(error, ERROR_INVALID, field,
                "{%s} must be an object, with the operator's own names as its keys.", field);
}

static bool read_by_name(LaunchInput *input, const char *field, MemberReader *read, Error *error)
{
    const Json *object = json_member(input->body, field);
    if (!object || !check_object(object, field, error)) {
        return !object;
    }
    JSON_EACH (member, object) {
        const char *name = json_key(member);
        size_t i = 0;
        if (json_member(object, name) &&
            !(find_tensor(input, name, &i, error) &&
              read(object, name, &input->tensors[i], &input->given[i], error))) {
            return false;
        }
    }
    return true;
}

/* Writes a value as the command line takes it. An operator's float attributes are float32. */
static bool add_word(const Json *value, const char *field, Text *out, Error *error)
{
    Bits bits = 0;
    if (json_text(value)) {
        text_add(out, json_text(value));
    } else if (json_as_value(value, field, DTYPE_INT64, &bits, error)) {
        text_printf(out, "%jd", (intmax_t)bits);
    } else if (json_as_value(value, field, DTYPE_FLOAT32, &bits, error)) {
        text_printf(out, "%.9g", value_to_double(bits, DTYPE_FLOAT32));
    } else {
        return false;
    }
    return true;
}

static bool write_words(const Json *value, const char *field, Text *out, Error *error)
{
    if (!json_is_array(value)) {
        return add_word(value, field, out, error);
    }
    JSON_EACH (item, value) {
        text_add(out, item == json_first(value) ? "" : ",");
        if (!add_word(item, field, out, error)) {
            return false;
        }
    }
    return true;
}

static bool read_elements(const Json *object, const char *name, TensorRequest *tensor,
                          TensorInput *given, Error *error)
{
    bool read = write_words(json_member(object, name), "elements", &given->elements, error);
    tensor->elements = text_string(&given->elements);
    return read && (!given->elements.failed || FAIL_NO_MEMORY(error));
}

static bool read_attributes(LaunchInput *input, Error *error)
{
    const Json *object = json_member(input->body, "attributes");
    if (!object || !check_object(object, "attributes", error)) {
        return !object;
    }
    if (json_count(object) > MAX_ATTRIBUTES) {
        return FAIL(error, ERROR_INVALID, "attributes", "{attributes} may have at most %d members.",
                    MAX_ATTRIBUTES);
    }
    JSON_EACH (member, object) {
        if (!json_member(object, json_key(member))) {
            continue;
        }
        size_t i = input->request.attribute_count++;
        Text *text = &input->attribute_texts[i];
        if (!write_words(member, "attributes", text, error) ||
            (text->failed && !FAIL_NO_MEMORY(error))) {
            return false;
        }
        input->attributes[i] = (AttributeRequest){json_key(member), text_string(text)};
    }
    return true;
}

/* A lone kernel does not declare which of its pointers are outputs. */
static bool read_outputs(LaunchInput *input, Error *error)
{
    const Json *list = json_member(input->body, "outputs");
    bool are_names = !list || json_is_array(list);
    for (const Json *item = list && are_names ? json_first(list) : NULL; item && are_names;
         item = json_next(item)) {
        size_t i = 0;
        are_names = json_text(item) != NULL;
        if (are_names && !find_tensor(input, json_text(item), &i, error)) {
            return false;
        }
        input->tensors[i].is_output = true;
    }
    return are_names || FAIL(error, ERROR_INVALID, "outputs", "{outputs} must be a list of names.");
}

static bool read_cache(LaunchInput *input, Error *error)
{
    int state = 0;
    bool read =
        json_get_name(input->body, "cache", cache_states, COUNT_OF(cache_states), &state, error);
    input->warm_cache = state != 0;
    return read;
}

/* How the values of inputs are made, where the request does not give them. */
static bool read_generation(LaunchInput *input, Error *error)
{
    const Json *body = input->body, *range = json_member(body, "range");
    LaunchRequest *request = &input->request;
    int kind = VALUES_ORDINARY;
    bool read = json_get_name(body, "values", value_kind_names, VALUE_KIND_COUNT, &kind, error) &&
                json_get_bool(body, "addresses_only", &request->addresses_only, error) &&
                (!range || statement_read_range(range, "range", &input->range, error)) &&
                read_by_name(input, "ranges", read_range, error) &&
                read_by_name(input, "elements", read_elements, error);
    request->values = (ValueKind)kind;
    request->range = range ? &input->range : NULL;
    return read;
}

static bool read_tolerances(const Json *body, Tolerances *tolerances, Error *error)
{
    const Json *common = json_member(body, "tolerance"), *by_type = NULL;
    Tolerance floats = {0};
    if ((common && !statement_read_tolerance(common, "tolerance", &floats, error)) ||
        !statement_get_object(body, "tolerances", &by_type, error)) {
        return false;
    }
    tolerances_set_floats(tolerances, floats);
    JSON_EACH (member, by_type) {
        DType dtype;
        if (!dtype_parse(json_key(member), DTYPE_COUNT, "tolerances", &dtype, error) ||
            !statement_read_tolerance(member, "tolerances", &tolerances->of[dtype], error)) {
            return false;
        }
    }
    return true;
}

static bool read_reference(LaunchInput *input, Error *error)
{
    const Json *body = input->body;
    LaunchRequest *request = &input->request;
    request->expectations = input->expectations;
    request->tolerances = &input->tolerances;
    return statement_read_expectations(json_member(body, "expect"), NULL, input->expectations,
                                       &request->expectation_count, error) &&
           read_tolerances(body, &input->tolerances, error) &&
           json_get_uint(body, "other_cores", 1, chip_core_num(&input->chip), &request->other_cores,
                         error);
}

static bool read_fields(const Service *service, LaunchInput *input, Error *error)
{
    const Json *body = input->body;
    LaunchRequest *request = &input->request;
    const char *dtype = NULL;
    request->dtype = json_member(body, "dtype") ? &input->dtype : NULL;
    request->shape = json_member(body, "shape") ? &input->shape : NULL;
    return JSON_ALLOW(body, error, LAUNCH_FIELDS) &&
           read_chip(service, body, &input->chip, error) &&
           json_get_string(body, "dtype", &dtype, error) &&
           (!dtype || dtype_parse(dtype, DTYPE_COUNT, "dtype", &input->dtype, error)) &&
           json_get_shape(body, "shape", &input->shape, error) &&
           json_get_uint(body, "seed", 0, UINT64_MAX, &request->seed, error) &&
           json_get_uint(body, "block_dim", 1, UINT32_MAX, &request->block_dim, error) &&
           read_cache(input, error) && read_attributes(input, error) &&
           read_outputs(input, error) && read_by_name(input, "shapes", read_shape, error) &&
           read_by_name(input, "dtypes", read_dtype, error) &&
           read_by_name(input, "inputs", note_values, error) &&
           read_by_name(input, "goldens", note_golden, error) && read_generation(input, error) &&
           read_reference(input, error);
}

/* The input of this name, or else the output. With `is_output`, only the output. May give NULL. */
static const Parameter *find_parameter(const Signature *signature, const char *name, bool is_output)
{
    for (size_t i = is_output ? signature->input_count : 0; i < signature->parameter_count; i++) {
        if (strcmp(signature->parameters[i].name, name) == 0) {
            return &signature->parameters[i];
        }
    }
    return NULL;
}

static bool is_tensor_file(const HttpPart *part)
{
    return form_part_is_file(part) && utf8_is_valid(part->name, strlen(part->name));
}

/* A file that is named after an output is its golden. */
static bool attach_file(LaunchInput *input, const Signature *signature, HttpPart *part,
                        Error *error)
{
    bool has_prefix = strncmp(part->name, GOLDEN_PREFIX, strlen(GOLDEN_PREFIX)) == 0;
    const char *name = part->name + (has_prefix ? strlen(GOLDEN_PREFIX) : 0);
    const Parameter *parameter = find_parameter(signature, name, false);
    bool is_golden = has_prefix || (parameter && parameter->is_output);
    size_t i = 0;
    if (!find_tensor(input, name, &i, error)) {
        return false;
    }
    Text **file = is_golden ? &input->tensors[i].golden_file : &input->tensors[i].file;
    if (*file || (is_golden ? input->given[i].golden : input->given[i].values)) {
        return FAIL(error, ERROR_INVALID, part->name, "The tensor %.60s is given twice. Keep one.",
                    name);
    }
    *file = &part->content;
    input->tensors[i].filename = part->filename;
    return true;
}

/* The type that the request gives a tensor, by name or by a .npy file. */
static bool stated_dtype(const TensorRequest *tensor, DType *dtype)
{
    const Text *file = tensor->file;
    NpyHeader header = {.dtype = tensor->dtype ? *tensor->dtype : DTYPE_NOT_MODELLED};
    bool stated = tensor->dtype ||
                  (file && npy_recognise(file->data, file->length) &&
                   npy_read_header(file->data, file->length, tensor->name, &header, &(Error){0}));
    *dtype = header.dtype;
    return stated;
}

static bool variant_fits(const LaunchInput *input, const Signature *signature, size_t variant)
{
    for (size_t i = 0; i < input->request.tensor_count; i++) {
        const Parameter *parameter = find_parameter(signature, input->tensors[i].name, false);
        DType dtype;
        if (parameter && stated_dtype(&input->tensors[i], &dtype) &&
            dtype != parameter->dtypes[variant]) {
            return false;
        }
    }
    return !input->request.dtype || signature->parameters[0].dtypes[variant] == input->dtype;
}

/* Numbers in JSON have no type, so they take that of the first variant that fits the request. If
 * none does, the simulator will say so. */
static DType choose_dtype(const LaunchInput *input, const Signature *signature, size_t index,
                          bool is_output)
{
    const TensorRequest *tensor = &input->tensors[index];
    const Parameter *parameter = find_parameter(signature, tensor->name, is_output);
    if (tensor->dtype) {
        return *tensor->dtype;
    }
    for (size_t variant = 0; parameter && variant < signature->variant_count; variant++) {
        if (variant_fits(input, signature, variant) &&
            parameter->dtypes[variant] != DTYPE_NOT_MODELLED) {
            return parameter->dtypes[variant];
        }
    }
    return input->request.dtype ? input->dtype : DTYPE_FLOAT32;
}

static bool make_npy(const Service *service, const Json *json, const char *name, DType dtype,
                     Lease *lease, Text *file, Error *error)
{
    Shape shape;
    if (!read_tensor_shape(json, name, &shape, error)) {
        return false;
    }
    if (shape_elements(&shape) > service->max_elements) {
        return FAIL(error, ERROR_TOO_LARGE, name,
                    "%.60s has %ju elements, and this server's limit is %ju. Use a smaller shape, "
                    "or raise {--max-elements}.",
                    name, shape_elements(&shape), service->max_elements);
    }
    Tensor tensor = {0};
    bool made = lease_take(lease, 2 * shape_elements(&shape) * dtype_size(dtype), error) &&
                tensor_create(dtype, &shape, &tensor, error) &&
                read_tensor_data(json, name, service->pool, &tensor, error);
    if (made) {
        npy_write_header(file, dtype, &shape);
        text_append(file, tensor.data, tensor_bytes(&tensor));
    }
    tensor_free(&tensor);
    return made && (!file->failed || FAIL_NO_MEMORY(error));
}

static bool attach_tensors(const Service *service, const HttpRequest *request,
                           const Signature *signature, LaunchInput *input, Error *error)
{
    for (size_t i = 0; i < request->part_count; i++) {
        if (is_tensor_file(&request->parts[i]) &&
            !attach_file(input, signature, &request->parts[i], error)) {
            return false;
        }
    }
    for (size_t i = 0; i < input->request.tensor_count; i++) {
        TensorRequest *tensor = &input->tensors[i];
        TensorInput *given = &input->given[i];
        if ((given->values && !make_npy(service, given->values, tensor->name,
                                        choose_dtype(input, signature, i, false), request->lease,
                                        &given->values_file, error)) ||
            (given->golden && !make_npy(service, given->golden, tensor->name,
                                        choose_dtype(input, signature, i, true), request->lease,
                                        &given->golden_file, error))) {
            return false;
        }
        tensor->file = given->values ? &given->values_file : tensor->file;
        tensor->golden_file = given->golden ? &given->golden_file : tensor->golden_file;
        tensor->filename = tensor->filename ? tensor->filename : "";
    }
    return true;
}

/* Lists the form's tensor files in `files`, and ends the list with NULL. */
static Json *read_body(const HttpRequest *request, const char *files[MAX_GIVEN_TENSORS + 1],
                       Error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < request->part_count && count < MAX_GIVEN_TENSORS; i++) {
        if (is_tensor_file(&request->parts[i])) {
            files[count++] = request->parts[i].name;
        }
    }
    files[count] = NULL;
    return request->part_count > 0 ? json_from_form(request, files, error)
                                   : json_from_body(request, error);
}

bool launch_read(const Service *service, const HttpRequest *request, const Project *project,
                 LaunchInput *input, Error *error)
{
    const char *files[MAX_GIVEN_TENSORS + 1];
    input->request = (LaunchRequest){.project = project,
                                     .chip = &input->chip,
                                     .tensors = input->tensors,
                                     .attributes = input->attributes,
                                     .lease = request->lease};
    if (!(input->body = read_body(request, files, error)) || !read_fields(service, input, error)) {
        return false;
    }
    if (!files[0] && !json_member(input->body, "inputs") && !json_member(input->body, "goldens")) {
        return true;
    }
    /* If the host code does not build, the launch will report that. The tensors are attached even
     * then, so that a launch whose own build succeeds does not pass without its goldens. */
    OperatorDescription *description =
        describe_project(service->simulation.simulator, project, request, error);
    bool read =
        description && attach_tensors(service, request, &description->signature, input, error);
    free(description);
    return read;
}

void launch_input_free(LaunchInput *input)
{
    for (size_t i = 0; i < input->request.tensor_count; i++) {
        text_free(&input->given[i].elements);
        text_free(&input->given[i].values_file);
        text_free(&input->given[i].golden_file);
    }
    for (size_t i = 0; i < input->request.attribute_count; i++) {
        text_free(&input->attribute_texts[i]);
    }
    json_free(input->body);
}
