#include "support/kernels.h"

#include <stdio.h>

const char *const family_chips[6] = {"910A", "310P3", "310B1", "910B1", "910_9362", "950PR_9589"};

int load_world(void **state)
{
    World *world = calloc(1, sizeof *world);
    require(world, "out of memory");
    *state = world;
    Error error;
    assert_ok(world->chips = catalogue_create(&error));
    assert_ok(world->recipes = library_create(&error));
    return 0;
}

int unload_world(void **state)
{
    World *world = *state;
    library_destroy(world->recipes);
    catalogue_destroy(world->chips);
    free(world);
    return 0;
}

Chip chip_named(const World *world, const char *name)
{
    Chip chip;
    Error error;
    assert_ok(catalogue_find(world->chips, name, "chip", &chip, &error));
    return chip;
}

Kernel kernel_for(const World *world, const char *chip, Operator op, DType dtype,
                  const char *method)
{
    Kernel kernel = {.chip = chip_named(world, chip), .op = op, .dtype = dtype};
    kernel.saturate = kernel.chip.family->always_saturates;
    Target target = {&kernel.chip, op, dtype, kernel.saturate};
    kernel.values = target_value_rules(&target);
    Method chosen;
    Error error;
    assert_ok(library_lower(world->recipes, &target, method, &kernel.program, &chosen, &error));
    snprintf(kernel.method, sizeof kernel.method, "%s", chosen.name);
    kernel.exactness = chosen.exactness;
    set_length(&kernel, 1);
    return kernel;
}

void set_length(Kernel *kernel, uint64_t elements)
{
    Shape shape = {1, {elements}};
    Error error;
    assert_ok(broadcast_shapes(&shape, &shape, "shape", &kernel->broadcast, &error));
}

void set_shapes(Kernel *kernel, const char *x1, const char *x2)
{
    Shape first, second;
    Error error;
    assert_ok(shape_parse(x1, "shape", &first, &error));
    assert_ok(shape_parse(x2, "shape2", &second, &error));
    assert_ok(broadcast_shapes(&first, &second, "shape2", &kernel->broadcast, &error));
}

void set_random_shapes(Kernel *kernel, Random *random, unsigned bits)
{
    int rank = (int)smaller(random_size(random, 3), MAX_RANK);
    Shape shapes[INPUT_COUNT] = {{.rank = rank}, {.rank = rank}};
    for (int axis = rank - 1; axis >= 0; axis--) {
        unsigned share = axis == 0 ? bits : (unsigned)random_between(random, 0, bits * 3 / 4);
        uint64_t length = random_between(random, 1, UINT64_C(1) << share);
        uint64_t lacking = random_between(random, 0, INPUT_COUNT); /* one of the inputs, or none */
        bits -= share;
        for (uint64_t i = 0; i < INPUT_COUNT; i++) {
            shapes[i].axes[axis] = i == lacking ? 1 : length;
        }
    }
    Error error;
    assert_ok(broadcast_shapes(&shapes[0], &shapes[1], "shape", &kernel->broadcast, &error));
}

Costs costs_for(const Kernel *kernel)
{
    Model model;
    Error error;
    assert_ok(model_load(&model, &error));
    return model_costs(&model, &kernel->chip);
}

Plan plan_for(const Kernel *kernel, PlanRequest request)
{
    Plan plan;
    Error error;
    Costs costs = costs_for(kernel);
    assert_ok(planner_plan(&costs, kernel, &request, &plan, &error));
    return plan;
}

uint64_t random_size(Random *random, unsigned bits)
{
    return random_between(random, 1, UINT64_C(1) << random_between(random, 0, bits));
}
