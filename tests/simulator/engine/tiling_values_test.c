#include "support/test.h"

#include <stdlib.h>

#include "simulator/engine/tiling_values.h"

static void fields_that_overlap_name_no_more_bytes_than_a_tiling_holds(void **state)
{
    (void)state;
    static LaunchReport report;
    static TilingStructs structs;
    report.tiling.size = MAX_TILING_BYTES;
    structs.struct_count = 1;
    structs.field_count = structs.structs[0].field_count = MAX_STRUCT_FIELDS;
    for (size_t i = 0; i < MAX_STRUCT_FIELDS; i++) {
        structs.fields[i] = (StructField){
            .dtype = DTYPE_UINT8, .is_array = true, .element_size = 1, .count = MAX_TILING_BYTES};
    }
    assert_true(name_tiling_values(&report, &structs, true, &(Error){0}));
    assert_int_equal(report.tiling_value_count, 1);
    free(report.tiling_values);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_that_overlap_name_no_more_bytes_than_a_tiling_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
