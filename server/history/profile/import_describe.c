#include "history/profile/import_describe.h"

#include <stdio.h>

static bool describe_recipe(const ProfiledKernel *profiled, ProfiledDescription *described)
{
    const MsprofTensors *inputs = &profiled->inputs;
    KernelDescription *description = &described->description;
    DType dtype = DTYPE_COUNT;
    Error ignored;
    if (inputs->type_count != INPUT_COUNT || strcmp(inputs->types[0], inputs->types[1]) != 0 ||
        !operator_parse(profiled->op, NULL, &description->op, &ignored) ||
        !dtype_find(inputs->types[0], &dtype) || dtype >= DTYPE_INPUT_COUNT) {
        return false;
    }
    recipe_operands(description->op, dtype, inputs->shapes, described->operands);
    description->operand_count = FIRST_TEMPORARY;
    return true;
}

/* It is named after its place in the profile, as in "input1". `shape` may be NULL. */
static bool add_operand(ProfiledDescription *described, Role role, size_t index, const char *dtype,
                        const Shape *shape)
{
    size_t position = described->description.operand_count++;
    KernelOperand *operand = &described->operands[position];
    char *name = described->names[position];
    snprintf(name, BUFFER_NAME_SIZE, "%s%zu", operand_roles[role].name, index + 1);
    *operand = (KernelOperand){name, role, .has_shape = shape != NULL,
                               .shape = shape ? *shape : (Shape){0}};
    return dtype_find(dtype, &operand->dtype);
}

/* A plan broadcasts two inputs. Any other must be as large as the output, or else a scalar, which
 * is left out. */
static bool describe_operands(const ProfiledKernel *profiled, ProfiledDescription *described)
{
    const MsprofTensors *inputs = &profiled->inputs, *outputs = &profiled->outputs;
    size_t count = profiled->reads_nothing ? 0 : inputs->type_count;
    const Shape *first = &(count == 0 && outputs->shape_count > 0 ? outputs : inputs)->shapes[0];
    const Shape *second = count > 1 ? &inputs->shapes[1] : first;
    Broadcast broadcast;
    Error mismatch;
    if (outputs->type_count == 0 || !broadcast_shapes(first, second, NULL, &broadcast, &mismatch) ||
        (outputs->shape_count > 0 && shape_elements(&outputs->shapes[0]) != broadcast.elements)) {
        return false;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        uint64_t elements = shape_elements(&inputs->shapes[i]);
        ok = i < INPUT_COUNT || elements == broadcast.elements
                 ? add_operand(described, ROLE_INPUT, i, inputs->types[i], &inputs->shapes[i])
                 : elements == 1;
    }
    for (size_t i = 0; ok && i < outputs->type_count; i++) {
        ok = add_operand(described, ROLE_OUTPUT, i, outputs->types[i],
                         i < outputs->shape_count ? &outputs->shapes[i] : &broadcast.output);
    }
    return ok;
}

bool profiled_describe(const ImportRequest *request, const ProfiledKernel *profiled, DescribedBy by,
                       ProfiledDescription *described)
{
    const MsprofTensors *inputs = &profiled->inputs;
    described->description = (KernelDescription){.by = by,
                                                 .chip = request->chip->name,
                                                 .warm_cache = request->warm_cache,
                                                 .operands = described->operands};
    return profiled->elementwise && inputs->type_count > 0 &&
           inputs->type_count == inputs->shape_count &&
           (by == DESCRIBED_BY_RECIPE ? describe_recipe : describe_operands)(profiled, described);
}

bool profiled_build(const ImportRequest *request, const ProfiledKernel *profiled, DescribedBy *by,
                    Kernel *kernel)
{
    ProfiledDescription described;
    Error ignored;
    for (*by = DESCRIBED_BY_RECIPE; *by < DESCRIBED_BY_COUNT; ++*by) {
        if (profiled_describe(request, profiled, *by, &described) &&
            kernel_build(&described.description, request->chip, request->recipes, kernel,
                         &ignored)) {
            return true;
        }
    }
    return false;
}
