#include "app/api/kernel_json.h"

#include "app/api/operands_json.h"
#include "core/base/arithmetic.h"
#include "core/json/write.h"
#include "planner/methods/source.h"
#include "planner/recipe/print.h"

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

static bool read_names(const Json *body, KernelOperand operands[FIRST_TEMPORARY], Error *error)
{
    const Json *object = json_member(body, "names");
    if (!object) {
        return true;
    }
    if (!json_is_object(object)) {
        return FAIL(error, ERROR_INVALID, "names",
                    "{names} must be an object, such as {\"x1\": \"xLocal\", \"x2\": \"yLocal\", "
                    "\"y\": \"zLocal\"}.");
    }
    bool ok = JSON_ALLOW(object, error, "x1", "x2", "y");
    for (int slot = 0; ok && slot < FIRST_TEMPORARY; slot++) {
        ok = json_get_string(object, operand_names[slot], &operands[slot].name, error);
    }
    return ok || FAIL(error, ERROR_INVALID, "names", "In {names}: %s", error->message);
}

bool read_operator(const Json *body, Operator *op, Error *error)
{
    const char *name = NULL;
    return json_require(body, "op", "\"less_equal\"", error) &&
           json_get_string(body, "op", &name, error) && operator_parse(name, "op", op, error);
}

bool read_method(const Json *body, KernelDescription *description,
                 KernelOperand operands[FIRST_TEMPORARY], Error *error)
{
    description->method = "auto";
    if (!json_get_string(body, "method", &description->method, error)) {
        return false;
    }
    if (json_member(body, "source") || name_equal(description->method, SOURCE_METHOD)) {
        return json_require(body, "source", "\"Max(y, x1, x2, n);\"", error) &&
               json_get_string(body, "source", &description->source, error) &&
               read_names(body, operands, error);
    }
    return !json_member(body, "names") ||
           FAIL(error, ERROR_INVALID, "names",
                "{names} is about the tensors in {source}. Add {source}, or leave out {names}.");
}

static bool read_recipe(const Json *body, KernelDescription *description,
                        KernelOperand operands[FIRST_TEMPORARY], Error *error)
{
    const char *type = NULL;
    DType dtype = DTYPE_COUNT;
    if (!read_operator(body, &description->op, error) ||
        !json_require(body, "dtype", "\"float16\"", error) ||
        !json_get_string(body, "dtype", &type, error) ||
        !dtype_parse(type, DTYPE_INPUT_COUNT, "dtype", &dtype, error)) {
        return false;
    }
    recipe_operands(description->op, dtype, NULL, operands);
    description->by = DESCRIBED_BY_RECIPE;
    description->operands = operands;
    description->operand_count = FIRST_TEMPORARY;
    return read_method(body, description, operands, error);
}

bool read_kernel_settings(const Json *body, KernelDescription *description, Error *error)
{
    int type = 0, cache = 0;
    bool saturate = false;
    if (!json_get_name(body, "kernel_type", kernel_types, COUNT_OF(kernel_types), &type, error) ||
        !json_get_name(body, "cache", cache_states, COUNT_OF(cache_states), &cache, error) ||
        !json_get_bool(body, "saturate", &saturate, error)) {
        return false;
    }
    description->type = (KernelType)type;
    description->warm_cache = cache != 0;
    if (json_member(body, "saturate")) {
        description->saturation = saturate ? SATURATION_ON : SATURATION_OFF;
    }
    return true;
}

bool read_kernel(const Service *service, const Json *body, Kernel *kernel, Error *error)
{
    Chip chip;
    OperandList list;
    KernelDescription description = {.chip = chip.name};
    return read_chip(service, body, &chip, error) &&
           read_kernel_settings(body, &description, error) &&
           (json_member(body, "operands")
                ? read_operands(body, &description, &list, error)
                : read_recipe(body, &description, list.operands, error)) &&
           kernel_build(&description, &chip, service->recipes, kernel, error);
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
                    "{shape2} is the second input's shape, and {operands} has none. Leave it out.");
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
                "{shape}, or raise {--max-elements}. Plans and sweeps have no such limit.",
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

void put_description_members(Text *out, const KernelDescription *description, const char *op)
{
    put_string(out, "chip", description->chip);
    if (description->by == DESCRIBED_BY_OPERANDS) {
        put_operands(out, description);
        return;
    }
    put_string(out, "op", op);
    put_string(out, "dtype", dtype_name(description->operands[SLOT_X1].dtype));
    if (description->method) {
        put_string(out, "method", description->method);
    }
    if (description->source) {
        put_string(out, "source", description->source);
        open_object(out, "names");
        for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
            put_string(out, operand_names[slot], description->operands[slot].name);
        }
        close_object(out);
    }
}

void put_full_description_members(Text *out, const KernelDescription *description)
{
    Shape shapes[INPUT_COUNT] = {0};
    description_shapes(description, shapes);
    put_description_members(out, description, operator_name(description->op));
    put_bool(out, "saturate", description->saturation == SATURATION_ON);
    put_string(out, "kernel_type", kernel_types[description->type].name);
    put_string(out, "cache", cache_states[description->warm_cache].name);
    put_shape(out, "shape", &shapes[0]);
    put_shape(out, "shape2", &shapes[1]);
}

void put_kernel_members(Text *out, const Kernel *kernel)
{
    DescribedKernel described;
    out->failed |= !kernel_describe(kernel, &described);
    put_full_description_members(out, &described.description);
    described_kernel_free(&described);
}
