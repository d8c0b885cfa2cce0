#include "planner/describe/description.h"

#include <assert.h>
#include <stdio.h>

#include "planner/methods/source.h"
#include "planner/recipe/print.h"

const Name described_by_names[DESCRIBED_BY_COUNT] = {
    [DESCRIBED_BY_RECIPE] = {.name = "recipe"},
    [DESCRIBED_BY_OPERANDS] = {.name = "operands"},
};

const Name operand_roles[ROLE_TEMPORARY + 1] = {
    [ROLE_INPUT] = {"input", {"in", "VECIN"}},
    [ROLE_OUTPUT] = {"output", {"out", "VECOUT"}},
    [ROLE_TEMPORARY] = {"temp", {"temporary", "tmp", "VECCALC"}},
};

const Name kernel_types[KERNEL_TYPE_COUNT] = {
    [KERNEL_VECTOR] = {"vector", {"aiv", "aiv_only", "KERNEL_TYPE_AIV_ONLY"}},
    [KERNEL_MIX] = {"mix",
                    {"mixed", "mix_aic_1_1", "mix_aic_1_2", "KERNEL_TYPE_MIX_AIC_1_1",
                     "KERNEL_TYPE_MIX_AIC_1_2"}},
    [KERNEL_VECTOR_SYNC] = {"vector_sync", {"mix_aiv", "mix_aiv_1_0", "KERNEL_TYPE_MIX_AIV_1_0"}},
};

const Name cache_states[2] = {{.name = "cold"}, {"warm", {"hot"}}};

static bool compile_source(const KernelDescription *description, const Library *recipes,
                           const Target *target, Kernel *kernel, Error *error)
{
    const char *method = description->method;
    if (method && !name_equal(method, "auto") && !name_equal(method, SOURCE_METHOD)) {
        return FAIL(error, ERROR_INVALID, "method",
                    "{source} takes the place of {method}. Leave out one of them.");
    }
    const char *names[FIRST_TEMPORARY];
    for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
        names[slot] = description->operands[slot].name;
    }
    snprintf(kernel->method, sizeof kernel->method, SOURCE_METHOD);
    kernel->exactness = EXACTNESS_UNKNOWN;
    return source_compile(recipes, target, description->source, names, &kernel->program, error);
}

static bool build_recipe(const KernelDescription *description, const Library *recipes,
                         Kernel *kernel, Error *error)
{
    assert(description->operand_count == FIRST_TEMPORARY);
    kernel->op = description->op;
    kernel->dtype = description->operands[SLOT_X1].dtype;
    Target target = {&kernel->chip, kernel->op, kernel->dtype, kernel->saturate};
    if (kernel->mode_ignored && !target_check_other_mode(&target, error)) {
        return false;
    }
    if (description->source) {
        return compile_source(description, recipes, &target, kernel, error);
    }
    Method chosen;
    if (!library_lower(recipes, &target, description->method ? description->method : "auto",
                       &kernel->program, &chosen, error)) {
        return false;
    }
    memcpy(kernel->method, chosen.name, sizeof kernel->method);
    kernel->exactness = chosen.exactness;
    return true;
}

bool operand_declare(const KernelOperand *operand, Program *program, Error *error)
{
    const char *name = operand->name ? operand->name : "";
    if (!*name || program_find_buffer(program, name) != NO_SLOT) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "\"%.60s\" is empty or taken. Give it another name.", name);
    }
    Slot slot = NO_SLOT;
    return program_add_buffer(program, name, operand->role, operand->dtype, NULL, &slot, error);
}

static bool declare_operands(const KernelDescription *description, Program *program, Error *error)
{
    bool copies_something = false;
    for (size_t i = 0; i < description->operand_count; i++) {
        if (!operand_declare(&description->operands[i], program, error)) {
            return false;
        }
        copies_something |= description->operands[i].role != ROLE_TEMPORARY;
    }
    return copies_something ||
           FAIL(error, ERROR_INVALID, "operands",
                "{operands} must be an array with an input or an output, such as [{\"name\": "
                "\"x\", \"role\": \"input\", \"dtype\": \"float16\"}].");
}

bool kernel_build(const KernelDescription *description, const Chip *chip, const Library *recipes,
                  Kernel *kernel, Error *error)
{
    *kernel = (Kernel){0};
    kernel->chip = *chip;
    kernel->type = description->type;
    kernel->warm_cache = description->warm_cache;
    bool asked = description->saturation == SATURATION_ON;
    kernel->saturate = family_saturates(chip->family, asked);
    kernel->mode_ignored =
        description->saturation != SATURATION_OF_CHIP && kernel->saturate != asked;
    kernel->values = support_value_rules(chip->family->generation, kernel->saturate);
    bool built = description->by == DESCRIBED_BY_RECIPE
                     ? build_recipe(description, recipes, kernel, error)
                     : declare_operands(description, &kernel->program, error);
    Shape shapes[INPUT_COUNT];
    return built && (description_shapes(description, shapes) == 0 ||
                     broadcast_shapes(&shapes[0], &shapes[1], "shape2", &kernel->broadcast, error));
}

static size_t collect_shapes(const KernelDescription *description, Role role, size_t most,
                             Shape *shapes)
{
    size_t count = 0;
    for (size_t i = 0; i < description->operand_count && count < most; i++) {
        const KernelOperand *operand = &description->operands[i];
        if (operand->role == role && operand->has_shape) {
            shapes[count++] = operand->shape;
        }
    }
    return count;
}

size_t description_shapes(const KernelDescription *description, Shape shapes[INPUT_COUNT])
{
    size_t count = collect_shapes(description, ROLE_INPUT, INPUT_COUNT, shapes);
    if (count == 0) {
        count = collect_shapes(description, ROLE_OUTPUT, 1, shapes);
    }
    if (count == 1) {
        shapes[1] = shapes[0];
    }
    return count;
}

void recipe_operands(Operator op, DType dtype, const Shape shapes[INPUT_COUNT],
                     KernelOperand operands[FIRST_TEMPORARY])
{
    for (int slot = 0; slot < INPUT_COUNT; slot++) {
        operands[slot] = (KernelOperand){.role = ROLE_INPUT,
                                         .dtype = dtype,
                                         .has_shape = shapes != NULL,
                                         .shape = shapes ? shapes[slot] : (Shape){0}};
    }
    operands[SLOT_Y] = (KernelOperand){.role = ROLE_OUTPUT, .dtype = operator_output(op, dtype)};
}

static void describe_recipe(const Kernel *kernel, DescribedKernel *described)
{
    KernelDescription *description = &described->description;
    description->by = DESCRIBED_BY_RECIPE;
    description->op = kernel->op;
    description->method = kernel->method;
    description->operand_count = FIRST_TEMPORARY;
    recipe_operands(kernel->op, kernel->dtype, kernel->broadcast.inputs, described->operands);
    if (strcmp(kernel->method, SOURCE_METHOD) == 0) {
        print_program(&kernel->program, &described->source);
        description->source = text_string(&described->source);
        for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
            described->operands[slot].name = kernel->program.buffers[slot].name;
        }
    }
}

static void describe_operands(const Kernel *kernel, DescribedKernel *described)
{
    const Broadcast *broadcast = &kernel->broadcast;
    described->description.by = DESCRIBED_BY_OPERANDS;
    described->description.operand_count = (size_t)kernel->program.buffer_count;
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        const Buffer *buffer = &kernel->program.buffers[slot];
        int input = kernel_input_index(kernel, (Slot)slot);
        described->operands[slot] =
            (KernelOperand){buffer->name, buffer->role, buffer->dtype, .has_shape = true,
                            .shape = input < 0 ? broadcast->output : broadcast->inputs[input]};
    }
}

bool kernel_describe(const Kernel *kernel, DescribedKernel *described)
{
    described->source = (Text){0};
    described->description = (KernelDescription){
        .chip = kernel->chip.name,
        .saturation = kernel->saturate ? SATURATION_ON : SATURATION_OFF,
        .type = kernel->type,
        .warm_cache = kernel->warm_cache,
        .operands = described->operands,
    };
    (kernel_has_recipe(kernel) ? describe_recipe : describe_operands)(kernel, described);
    return !described->source.failed;
}

void described_kernel_free(DescribedKernel *described)
{
    text_free(&described->source);
}
