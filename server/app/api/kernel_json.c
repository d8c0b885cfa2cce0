#include "app/api/kernel_json.h"

#include <stdio.h>

#include "app/api/operands_json.h"
#include "core/base/arithmetic.h"
#include "core/json/write.h"
#include "planner/methods/source.h"
#include "planner/recipe/print.h"

static const Name kernel_types[] = {
    {"vector", {"aiv", "aiv_only", "KERNEL_TYPE_AIV_ONLY"}},
    {"mix", {"mixed"}},
};

const Name cache_states[2] = {{.name = "cold"}, {"warm", {"hot"}}};

bool read_chip(const Service *service, const Json *body, Chip *chip, Error *error)
{
    const char *name = NULL;
    if (!json_require(body, "chip", "\"Ascend910B1\"", error) ||
        !json_get_string(body, "chip", &name, error)) {
        return false;
    }
    if (!catalogue_find(service->chips, name, "chip", chip, error)) {
        error->kind = ERROR_INVALID; /* the route exists; it is the field that is wrong */
        return false;
    }
    return true;
}

static bool read_names(const Json *body, const char *names[FIRST_TEMPORARY], Error *error)
{
    const Json *object = json_member(body, "names");
    if (!object) {
        return true;
    }
    if (!json_is_object(object)) {
        return FAIL(error, ERROR_INVALID, "names",
                    "names must be an object, such as {\"x1\": \"xLocal\", \"x2\": \"yLocal\", "
                    "\"y\": \"zLocal\"}.");
    }
    bool ok = JSON_ALLOW(object, error, "x1", "x2", "y");
    for (int slot = 0; ok && slot < FIRST_TEMPORARY; slot++) {
        ok = json_get_string(object, operand_names[slot], &names[slot], error);
    }
    return ok || FAIL(error, ERROR_INVALID, "names", "In names: %s", error->message);
}

static bool read_source(const Service *service, const Json *body, const Target *target,
                        const char *method, Kernel *kernel, Error *error)
{
    const char *text = NULL, *names[FIRST_TEMPORARY] = {0};
    if (!json_require(body, "source", "\"Max(y, x1, x2, n);\"", error) ||
        !json_get_string(body, "source", &text, error) || !read_names(body, names, error)) {
        return false;
    }
    if (!name_equal(method, "auto") && !name_equal(method, SOURCE_METHOD)) {
        return FAIL(error, ERROR_INVALID, "method",
                    "source takes the place of method. Leave out one of them.");
    }
    snprintf(kernel->method, sizeof kernel->method, SOURCE_METHOD);
    kernel->exactness = EXACTNESS_UNKNOWN;
    return source_compile(service->recipes, target, text, names, &kernel->program, error);
}

static bool read_recipe(const Service *service, const Json *body, Kernel *kernel, Error *error)
{
    const char *op = NULL, *dtype = NULL, *method = "auto";
    if (!json_require(body, "op", "\"less_equal\"", error) ||
        !json_get_string(body, "op", &op, error) || !operator_parse(op, "op", &kernel->op, error) ||
        !json_require(body, "dtype", "\"float16\"", error) ||
        !json_get_string(body, "dtype", &dtype, error) ||
        !dtype_parse(dtype, DTYPE_INPUT_COUNT, "dtype", &kernel->dtype, error) ||
        !json_get_string(body, "method", &method, error)) {
        return false;
    }
    Target target = {&kernel->chip, kernel->op, kernel->dtype, kernel->saturate};
    if (json_member(body, "source") || name_equal(method, SOURCE_METHOD)) {
        return read_source(service, body, &target, method, kernel, error);
    }
    if (json_member(body, "names")) {
        return FAIL(error, ERROR_INVALID, "names",
                    "names is about the tensors in source. Add source, or leave out names.");
    }
    Method chosen;
    if (!library_lower(service->recipes, &target, method, &kernel->program, &chosen, error)) {
        return false;
    }
    snprintf(kernel->method, sizeof kernel->method, "%s", chosen.name);
    kernel->exactness = chosen.exactness;
    return true;
}

bool read_kernel(const Service *service, const Json *body, Kernel *kernel, Error *error)
{
    *kernel = (Kernel){0};
    int type = 0, cache = 0;
    if (!read_chip(service, body, &kernel->chip, error) ||
        !json_get_name(body, "kernel_type", kernel_types, COUNT_OF(kernel_types), &type, error) ||
        !json_get_name(body, "cache", cache_states, COUNT_OF(cache_states), &cache, error)) {
        return false;
    }
    kernel->mixed = type != 0;
    kernel->warm_cache = cache != 0;
    kernel->saturate = kernel->chip.family->always_saturates;
    return json_get_bool(body, "saturate", &kernel->saturate, error) &&
           (json_member(body, "operands") ? read_operands(body, &kernel->program, error)
                                          : read_recipe(service, body, kernel, error));
}

bool read_shapes(const Json *body, Kernel *kernel, Error *error)
{
    Shape x1 = {0};
    if (!json_require(body, "shape", "[8, 2048]", error) ||
        !json_get_shape(body, "shape", &x1, error)) {
        return false;
    }
    int inputs = 0;
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        inputs += kernel->program.buffers[slot].role == ROLE_INPUT;
    }
    if (inputs < INPUT_COUNT && json_member(body, "shape2")) {
        return FAIL(error, ERROR_INVALID, "shape2",
                    "shape2 is the second input's shape, and operands has none. Leave it out.");
    }
    Shape x2 = x1;
    return json_get_shape(body, "shape2", &x2, error) &&
           broadcast_shapes(&x1, &x2, "shape2", &kernel->broadcast, error);
}

bool check_computable(const Service *service, const Kernel *kernel, const char *field, Error *error)
{
    /* An input can be larger than the output, when that is empty. */
    const Broadcast *broadcast = &kernel->broadcast;
    uint64_t elements = larger(broadcast->elements, larger(shape_elements(&broadcast->inputs[0]),
                                                           shape_elements(&broadcast->inputs[1])));
    return elements <= service->max_elements ||
           FAIL(error, ERROR_TOO_LARGE, field,
                "A tensor has %ju elements, and this server computes at most %ju. Use a smaller "
                "shape, or raise --max-elements. Plans and sweeps have no such limit.",
                elements, service->max_elements);
}

void put_program(Text *out, const char *key, const Program *program)
{
    Text text = {0};
    print_program(program, &text);
    put_string(out, key, text.data);
    out->failed |= text.failed;
    text_free(&text);
}

static void put_source(Text *out, const Program *program)
{
    put_program(out, "source", program);
    open_object(out, "names");
    for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
        put_string(out, operand_names[slot], program->buffers[slot].name);
    }
    close_object(out);
}

static void put_recipe_members(Text *out, const Kernel *kernel)
{
    put_string(out, "op", operator_name(kernel->op));
    put_string(out, "dtype", dtype_name(kernel->dtype));
    put_string(out, "method", kernel->method);
    if (strcmp(kernel->method, SOURCE_METHOD) == 0) {
        put_source(out, &kernel->program);
    }
}

void put_kernel_members(Text *out, const Kernel *kernel)
{
    put_string(out, "chip", kernel->chip.name);
    if (kernel_has_recipe(kernel)) {
        put_recipe_members(out, kernel);
    } else {
        put_operands(out, &kernel->program);
    }
    put_bool(out, "saturate", kernel->saturate);
    put_string(out, "kernel_type", kernel_types[kernel->mixed].name);
    put_string(out, "cache", cache_states[kernel->warm_cache].name);
    put_shape(out, "shape", &kernel->broadcast.inputs[0]);
    put_shape(out, "shape2", &kernel->broadcast.inputs[1]);
}
