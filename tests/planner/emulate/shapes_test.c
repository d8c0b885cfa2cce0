/* Kernels give the exact answer through any sound plan, whatever the shapes. */
#include "support/execute.h"
#include "support/table.h"

static void assert_exact(const Kernel *kernel, PlanRequest request, uint64_t seed, Pool *pool)
{
    Tensor inputs[INPUT_COUNT];
    generate_inputs(kernel, seed, inputs);
    Plan plan = plan_for(kernel, request);
    char x1[SHAPE_TEXT_SIZE], x2[SHAPE_TEXT_SIZE];
    require(execute_and_check(kernel, &plan, inputs, pool).count == 0,
            "%s of %s %s and %s on %s at BLOCK_DIM %ju", operator_name(kernel->op),
            dtype_name(kernel->dtype), shape_format(&kernel->broadcast.inputs[0], x1),
            shape_format(&kernel->broadcast.inputs[1], x2), kernel->chip.name, plan.block_dim);
}

static void random_broadcasts_are_exact(void **state)
{
    static const DType dtypes[] = {DTYPE_FLOAT16, DTYPE_FLOAT32, DTYPE_INT8,
                                   DTYPE_INT16,   DTYPE_INT32,   DTYPE_UINT64};
    Pool *pool = pool_create(3);
    Random random = {1};
    for (uint64_t i = 0; i < 600; i++) {
        Kernel kernel = kernel_for(*state, PICK(&random, family_chips),
                                   (Operator)random_between(&random, 0, OP_COUNT - 1),
                                   PICK(&random, dtypes), "auto");
        set_random_shapes(&kernel, &random, 15);
        PlanRequest request = {.copy = COPY_DEFAULT,
                               .block_dim = random_size(&random, 7),
                               .tile_length = i % 2 ? 0 : 32 * random_size(&random, 5),
                               .buffers = random_between(&random, 0, 2)};
        assert_exact(&kernel, request, i, pool);
    }
    pool_destroy(pool);
}

static void the_shapes_of_huaweis_tests_are_exact(void **state)
{
    Table table;
    table_open(&table, "compare-shapes.csv");
    Pool *pool = pool_create(2);
    while (table_next(&table)) {
        DType dtype = DTYPE_COUNT;
        Shape expected;
        Error error;
        assert_true(dtype_find(table.cells[0], &dtype));
        assert_ok(shape_parse(table.cells[3], NULL, &expected, &error));
        Kernel kernel = kernel_for(*state, "910B1", OP_LESS_EQUAL, dtype, "auto");
        set_shapes(&kernel, table.cells[1], table.cells[2]);
        assert_true(shape_equal(&kernel.broadcast.output, &expected));
        assert_exact(&kernel, (PlanRequest){.copy = COPY_DEFAULT}, 1, pool);
    }
    pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_broadcasts_are_exact),
        cmocka_unit_test(the_shapes_of_huaweis_tests_are_exact),
    };
    return cmocka_run_group_tests(tests, load_world, unload_world);
}
