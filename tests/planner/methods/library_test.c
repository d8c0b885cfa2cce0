/* Every built-in recipe, lowered for every family, type and mode, against the exact answers. */
#include "core/tensor/generate.h"
#include "planner/recipe/check.h"
#include "planner/recipe/print.h"
#include "support/execute.h"

/* Every 8-bit value; for wider types the edge values and then random bit patterns. */
static void fill_telling_values(Tensor *tensor, uint64_t count)
{
    Bits edges[MAX_EDGE_VALUES];
    size_t edge_count = edge_values(tensor->dtype, edges);
    unsigned size = dtype_size(tensor->dtype);
    Random random = {7};
    for (uint64_t i = 0; i < count; i++) {
        Bits wide = i < edge_count ? edges[i] : random_next(&random);
        value_store(tensor->data, i, size, size > 1 ? wide : i);
    }
}

static Mismatches try_all_pairs(Kernel *kernel)
{
    uint64_t count = kernel->dtype == DTYPE_BOOL ? 2 : dtype_size(kernel->dtype) == 1 ? 256 : 64;
    Shape shapes[] = {{2, {count, 1}}, {1, {count}}};
    Tensor inputs[INPUT_COUNT];
    Error error;
    assert_ok(broadcast_shapes(&shapes[0], &shapes[1], NULL, &kernel->broadcast, &error));
    for (int i = 0; i < INPUT_COUNT; i++) {
        assert_ok(tensor_create(kernel->dtype, &shapes[i], &inputs[i], &error));
        fill_telling_values(&inputs[i], count);
    }
    Plan plan = plan_for(kernel, (PlanRequest){.copy = COPY_DEFAULT});
    return execute_and_check(kernel, &plan, inputs, NULL);
}

typedef void TargetCheck(const World *world, const Target *target);

static void for_each_target(const World *world, TargetCheck *check)
{
    for (size_t i = 0; i < COUNT_OF(family_chips); i++) {
        Chip chip = chip_named(world, family_chips[i]);
        for (Operator op = 0; op < OP_COUNT; op++) {
            for (DType dtype = 0; dtype < DTYPE_INPUT_COUNT; dtype++) {
                if (!chip.family->never_saturates) {
                    check(world, &(Target){&chip, op, dtype, true});
                }
                if (!chip.family->always_saturates) {
                    check(world, &(Target){&chip, op, dtype, false});
                }
            }
        }
    }
}

static void check_kept_programs(const World *world, const Target *target)
{
    size_t count = 0;
    const Name *methods = library_methods(world->recipes, &count);
    for (size_t i = 0; i < count; i++) {
        const Builtin *recipe = library_offers(world->recipes, target, methods[i].name);
        Program kept, fresh;
        Method method;
        Error error;
        if (!recipe || !target_check(target, &error)) {
            continue;
        }
        assert_ok(library_lower(world->recipes, target, methods[i].name, &kept, &method, &error));
        assert_ok(builtin_lower(recipe, target, &fresh, &error));
        Text kept_text = {0}, fresh_text = {0};
        print_program(&kept, &kept_text);
        print_program(&fresh, &fresh_text);
        assert_string_equal(kept_text.data, fresh_text.data);
        text_free(&kept_text);
        text_free(&fresh_text);
    }
}

static void a_kept_program_is_what_lowering_for_the_chip_gives(void **state)
{
    for_each_target(*state, check_kept_programs);
}

static void check_declarations(const World *world, const Target *target)
{
    size_t count = 0;
    const Name *methods = library_methods(world->recipes, &count);
    for (size_t i = 0; i < count; i++) {
        Kernel kernel = {.chip = *target->chip,
                         .op = target->op,
                         .dtype = target->dtype,
                         .saturate = target->saturate,
                         .values = target_value_rules(target)};
        Method method;
        Error error;
        if (!library_lower(world->recipes, target, methods[i].name, &kernel.program, &method,
                           &error)) {
            require(error.kind == ERROR_UNSUPPORTED, "%s", error.message);
            continue;
        }
        Mismatches mismatches = try_all_pairs(&kernel);
        if (check_find_uncertain(&kernel.program, kernel.values)) {
            kernel.values = value_rules_clamping(kernel.values);
            mismatches.count += try_all_pairs(&kernel).count;
        }
        require((mismatches.count == 0) == (method.exactness == EXACTNESS_EXACT),
                "%s %s %s on %s, saturate %d: %ju mismatches", method.name,
                operator_name(target->op), dtype_name(target->dtype), target->chip->name,
                target->saturate, mismatches.count);
    }
}

static void recipes_are_exact_just_where_they_say(void **state)
{
    for_each_target(*state, check_declarations);
}

static void check_auto(const World *world, const Target *target)
{
    Program program;
    Method method = {0};
    Error error;
    bool possible = (target->dtype != DTYPE_BFLOAT16 || target->chip->family->has_bfloat16) &&
                    (target->dtype != DTYPE_BOOL || target->op != OP_SUB);
    assert_int_equal(library_lower(world->recipes, target, "auto", &program, &method, &error),
                     possible);
    assert_true(!possible || method.exactness == EXACTNESS_EXACT);
}

static void auto_is_exact_wherever_the_chip_has_the_type(void **state)
{
    for_each_target(*state, check_auto);
}

static void auto_takes_the_cheapest_exact_method(void **state)
{
    static const struct {
        const char *chip;
        Operator op;
        DType dtype;
        const char *method;
    } cases[] = {
        {"910B1", OP_LESS_EQUAL, DTYPE_FLOAT16, "compare"},
        {"910B1", OP_NOT_EQUAL, DTYPE_BFLOAT16, "compare"},
        {"910B1", OP_LESS, DTYPE_INT16, "safe"},
        {"910B1", OP_EQUAL, DTYPE_INT32, "compare"},
        {"910B1", OP_LESS_EQUAL, DTYPE_INT32, "minmax"},
        {"910B1", OP_LESS_EQUAL, DTYPE_INT64, "scalar"},
        {"910B1", OP_ADD, DTYPE_INT8, "arithmetic"},
        {"310B1", OP_GREATER, DTYPE_INT32, "safe"},
        {"910A", OP_LESS, DTYPE_FLOAT16, "arithmetic"},
        {"910A", OP_LESS_EQUAL, DTYPE_FLOAT16, "safe"},
        {"910A", OP_LESS_EQUAL, DTYPE_INT16, "scalar"},
        {"950PR_9589", OP_GREATER_EQUAL, DTYPE_UINT64, "compare"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Kernel kernel = kernel_for(*state, cases[i].chip, cases[i].op, cases[i].dtype, "auto");
        assert_string_equal(kernel.method, cases[i].method);
    }
}

static void a_refusal_names_what_is_missing_and_what_works(void **state)
{
    static const struct {
        const char *chip, *method;
        DType dtype;
        const char *missing, *works;
    } cases[] = {
        {"910B1", "compare", DTYPE_INT32, "no Compare LE for int32", "minmax"},
        {"910B1", "arithmetic", DTYPE_INT64, "no Max for int64", "scalar"},
        {"910A", "compare", DTYPE_FLOAT16, "no Select", "arithmetic"},
        {"910A", "auto", DTYPE_BFLOAT16, "no Cast from bfloat16", "float32"},
        {"950PR_9589", "minmax", DTYPE_FLOAT16, "does not compute", "compare"},
    };
    const World *world = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Chip chip = chip_named(world, cases[i].chip);
        Target target = {&chip, OP_LESS_EQUAL, cases[i].dtype, false};
        Program program;
        Method method;
        Error error;
        assert_false(
            library_lower(world->recipes, &target, cases[i].method, &program, &method, &error));
        assert_int_equal(error.kind, ERROR_UNSUPPORTED);
        assert_contains(error.message, cases[i].missing);
        assert_contains(error.message, cases[i].works);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kept_program_is_what_lowering_for_the_chip_gives),
        cmocka_unit_test(recipes_are_exact_just_where_they_say),
        cmocka_unit_test(auto_is_exact_wherever_the_chip_has_the_type),
        cmocka_unit_test(auto_takes_the_cheapest_exact_method),
        cmocka_unit_test(a_refusal_names_what_is_missing_and_what_works),
    };
    return cmocka_run_group_tests(tests, load_world, unload_world);
}
