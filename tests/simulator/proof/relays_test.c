#include "support/test.h"

#include "core/base/arithmetic.h"
#include "simulator/proof/relays.h"

#define MOVE "to.SetValue(i, from.GetValue(j));\n"

static Relays relays_in(const char *kernel, const char *header)
{
    ProjectFile files[] = {{"op_host/tiling.h", header, strlen(header)},
                           {"op_kernel/k.cpp", kernel, strlen(kernel)}};
    Relays relays;
    assert_true(relays_find(&(Project){.file_count = COUNT_OF(files), .files = files}, &relays,
                            &(Error){0}));
    return relays;
}

static void a_move_is_found_at_its_line(void **state)
{
    (void)state;
    static const char *const kernels[] = {
        ("\n" MOVE),
        "/* \r\n */ this->y[8].SetValue(f(a, b) - 1, x[2 * (i + 1)].GetValue(0)); // why\r\n",
        "\nto.SetValue(i, x.template ReinterpretCast<uint8_t>().GetValue(i));",
        "\nDuplicate(tile, gm.GetValue(i), count);",
        "\nAscendC::Duplicate<T>(tile[8], this->gm.GetValue(i), mask, 1, 1, 8);",
    };
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        const Relays relays = relays_in(kernels[i], "#define OTHER 1\n# line up\n");
        assert_int_equal(relays.count, 1);
        assert_string_equal(relays.items[0].at.file, "op_kernel/k.cpp");
        assert_int_equal(relays.items[0].at.line, 2);
        assert_false(relays.items[0].compares);
    }
}

static void each_comparison_is_told_from_the_others(void **state)
{
    (void)state;
    for (Operator op = 0; op < OP_COMPARISON_COUNT; op++) {
        Text kernel = {0};
        text_printf(&kernel, "y.SetValue(i, a.GetValue(i) %s b.GetValue(i));\n",
                    comparison_sign(op));
        text_printf(&kernel, "y.SetValue(i, static_cast<uint8_t>(a.GetValue(i)%sb.GetValue(i)));",
                    comparison_sign(op));
        const Relays relays = relays_in(text_string(&kernel), "");
        assert_int_equal(relays.count, 2);
        for (size_t i = 0; i < relays.count; i++) {
            assert_true(relays.items[i].compares);
            assert_int_equal(relays.items[i].relation, op);
        }
        text_free(&kernel);
    }
}

static void a_near_miss_is_left_out(void **state)
{
    (void)state;
    static const char *const kernels[] = {
        "to.SetValue(i, from.GetValue(j) + 1);",
        "to.SetValue(i, -from.GetValue(j));",
        "to.SetValue(i, 1 | from.GetValue(j));",
        "to.SetValue(i, (int8_t)from.GetValue(j));",
        "to.SetValue(i, static_cast<uint8_t>(from.GetValue(j)));",
        "to.SetValue(i, Clamp(from.GetValue(j)));",
        "to.SetValue(i, not(from).GetValue(j));",
        "to.SetValue(i, a < b > (from).GetValue(j));",
        "to.SetValue(i, a-- > from.GetValue(j));",
        "to.SetValue(i, from.GetValue(j) ? 1 : 0);",
        "to.SetValue(from.GetValue(j), 1);",
        "to.SetValue(i, from.GetValue(from.GetValue(j)));",
        "to.SetValue(i, from.GetValueOr(j));",
        "to.SetValue(i, a.GetValue(i) << b.GetValue(i));",
        "to.SetValue(i, a.GetValue(i) <= b.GetValue(i) + 1);",
        "to.SetValue(i, a.GetValue(i) <= b.GetValue(i) || slips);",
        "to.SetValue(i, !a.GetValue(i) == b.GetValue(i));",
        "to.SetValue(i, static_cast<Own>(a.GetValue(i) <= b.GetValue(i)));",
        "to.SetValue(i, static_cast<uint8_t>(a.GetValue(i)) <= b.GetValue(i));",
        "to.SetValue(i, from.GetValue(j)\n + 1);",
        "to.SetValue(i, from.GetValue(j)); i++;",
        ("if (x.GetValue(0)) " MOVE),
        "Duplicate(tile, 1, from.GetValue(j));",
        "Duplicate(tile, from.GetValue(j) / 2, count);",
        "Duplicate(c ? a, from.GetValue(j), b : d, 1, count);",
        ("// " MOVE),
        ("#define MOVE \\\n" MOVE),
        ("\r" MOVE),
        "to.SetValue(i, from.GetValue(",
        "Duplicate<GetValue",
    };
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        if (relays_in(kernels[i], "").count > 0) {
            fail_msg("%s", kernels[i]);
        }
    }
}

static void a_directive_in_any_file_may_change_the_line(void **state)
{
    (void)state;
    static const char *const headers[] = {
        "#define GetValue(i) GetValue(i) / 2",
        "  #  define\tfrom 1 + from",
        "#/* a */define /* b */ \\\r\n j 0) + (1",
        "#line 1 \"op_kernel/k.cpp\"",
        "# 1 \"op_kernel/k.cpp\"",
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        assert_int_equal(relays_in(MOVE, headers[i]).count, 0);
    }
}

static void relays_past_the_limit_are_left_out(void **state)
{
    (void)state;
    Text kernel = {0};
    for (int i = 0; i <= MAX_RELAYS; i++) {
        text_add(&kernel, MOVE);
    }
    assert_int_equal(relays_in(text_string(&kernel), "").count, MAX_RELAYS);
    text_free(&kernel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_is_found_at_its_line),
        cmocka_unit_test(each_comparison_is_told_from_the_others),
        cmocka_unit_test(a_near_miss_is_left_out),
        cmocka_unit_test(a_directive_in_any_file_may_change_the_line),
        cmocka_unit_test(relays_past_the_limit_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
