#include <stdio.h>

#include "planner/methods/source.h"
#include "planner/recipe/check.h"
#include "planner/recipe/print.h"
#include "support/kernels.h"

static bool compile(const char *text, Operator op, DType dtype, Program *program, Error *error)
{
    RecipeContext context = {.op = op, .dtype = dtype};
    return recipe_parse(text, &context, program, error) && check_meaning(program, "source", error);
}

static void assert_same_program(const Program *a, const Program *b)
{
    assert_int_equal(a->buffer_count, b->buffer_count);
    for (int slot = 0; slot < a->buffer_count; slot++) {
        const Buffer *one = &a->buffers[slot], *other = &b->buffers[slot];
        assert_string_equal(one->name, other->name);
        assert_true(one->role == other->role && one->dtype == other->dtype &&
                    one->mask_only == other->mask_only && one->granule == other->granule);
    }
    assert_int_equal(a->instruction_count, b->instruction_count);
    for (int i = 0; i < a->instruction_count; i++) {
        const Instruction *one = &a->instructions[i], *other = &b->instructions[i];
        bool has_op = one->opcode == OPCODE_COMPARE || one->opcode == OPCODE_SCALAR_LOOP;
        assert_true(one->opcode == other->opcode && one->dst == other->dst && one->a == other->a &&
                    one->b == other->b && one->mask == other->mask);
        assert_true(one->scalar == other->scalar && one->round_mode == other->round_mode &&
                    (!has_op || one->op == other->op));
    }
}

static void assert_round_trip(const Program *program, Operator op, DType dtype)
{
    Text text = {0};
    print_program(program, &text);
    Program again;
    Error error;
    require(compile(text.data, op, dtype, &again, &error), "%s\n%s", error.message, text.data);
    assert_same_program(program, &again);
    text_free(&text);
}

static void every_lowering_round_trips(void **state)
{
    const World *world = *state;
    size_t count = 0, checked = 0;
    const Builtin *recipes = library_recipes(world->recipes, &count);
    for (size_t i = 0; i < 2 * COUNT_OF(family_chips); i++) {
        Chip chip = chip_named(world, family_chips[i / 2]);
        for (unsigned j = 0; j < OP_COUNT * DTYPE_INPUT_COUNT; j++) {
            Target target = {&chip, j % OP_COUNT, j / OP_COUNT, i % 2};
            for (const Builtin *recipe = recipes; recipe < recipes + count; recipe++) {
                Program program;
                Error error;
                if (library_offers(world->recipes, &target, recipe->method) == recipe) {
                    assert_ok(builtin_lower(recipe, &target, &program, &error));
                    assert_round_trip(&program, target.op, target.dtype);
                    checked++;
                }
            }
        }
    }
    assert_true(checked > 1000);
}

static void every_scalar_round_trips(void **state)
{
    (void)state;
    Random random = {1};
    for (int i = 0; i < 5000; i++) {
        DType dtype = (DType)random_between(&random, 0, DTYPE_UINT64);
        Program program;
        Error error;
        assert_ok(compile("Duplicate(y, 0);", OP_ADD, dtype, &program, &error));
        const Bits choices[] = {random_next(&random) & value_mask(dtype), value_lowest(dtype),
                                value_highest(dtype), 1};
        Bits bits = PICK(&random, choices);
        if (!isnan(value_to_double(bits, dtype))) {
            program.instructions[0].scalar = bits;
            assert_round_trip(&program, OP_ADD, dtype);
        }
    }
}

static void spellings_give_the_same_program(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        "\xEF\xBB\xBF```cpp\r\nAdds(y,\xC2\xA0x1, 2); // 加二；\r\n```",
        "using namespace AscendC; ::AscendC::Adds<half, true>(y, this->x1,\n /* 二 */ 2.f, n);;",
        "// carried on \\\n Abs(y, x1);\rAdds(y, x1, 2, AlignUp<32, T>(this->n) / sizeof(T));",
        "#include \"kernel_operator.h\"\n#define ONE 1\n#define SUM ONE + \\\n ONE\n"
        "Adds(y, x1, SUM * 3 - 2);",
        "const int k = 2; { const int k = 3; } Adds(y, x1, k, x1.GetSize());",
        "int k = 5, n = GetBlockIdx() * 8; k = 2; n += 1; Adds(y, x1, k, n);",
        "using U = std::conditional_t<sizeof(T) == 2, half, float>; Adds<U>(y, x1, U{2});",
        "event_t e = static_cast<event_t>(GetTPipePtr()->FetchEventID(HardEvent::V_S));"
        "SetFlag<HardEvent::V_S>(e); WaitFlag<HardEvent::V_S>(e); pipe_barrier(PIPE_V);"
        "Adds(y, x1, 2);",
        "if constexpr (IsSameType<T, float>::value) for (;;) if (a) b(); else c();"
        "else if (!std::is_same<DTYPE_X1, half>::value) { x1[3] = 0; } else Adds(y, x1, 2);",
        "static_assert(sizeof(T) == 2, \"half\");"
        "if (SupportType<T, float, half>()) { Adds(y, x1, 2); return; } Abs(y, x1);",
        "void Compute(const LocalTensor<T> &x1, LocalTensor<T> x2, LocalTensor<T> &y, int n = 1)"
        "{ (void)x2; Adds(y, x1, 2, n); }",
        "LocalTensor<T> y; y = out.AllocTensor<T>(); x1 = in.DeQue<T>(); Adds(y, x1, 2);",
    };
    Program plain, program;
    Error error;
    assert_ok(compile("Adds(y, x1, 2);", OP_ADD, DTYPE_FLOAT16, &plain, &error));
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        require(compile(spellings[i], OP_ADD, DTYPE_FLOAT16, &program, &error), "%s: %s",
                spellings[i], error.message);
        assert_same_program(&plain, &program);
    }
}

static void constants_follow_the_rules_of_cpp(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        DType dtype;
        Bits bits;
    } cases[] = {
        {"1 / 2", DTYPE_FLOAT16, 0},
        {"1.0f / 2", DTYPE_FLOAT16, 0x3800},
        {"0x1p-24f", DTYPE_FLOAT16, 1},
        {"-0.0", DTYPE_FLOAT16, 0x8000},
        {"1.00048828126", DTYPE_FLOAT16, 0x3C01},
        {"(half)1.00048828126f", DTYPE_FLOAT16, 0x3C00}, /* as a float it is a tie */
        {"-INFINITY", DTYPE_FLOAT16, 0xFC00},
        {"std::numeric_limits<T>::min()", DTYPE_FLOAT16, 0x0400},
        {"std::numeric_limits<T>::lowest()", DTYPE_FLOAT32, 0xFF7FFFFF},
        {"(1LL << 62) + (1LL << 38) + 1", DTYPE_FLOAT32, 0x5E800001}, /* as a double it is one */
        {"-7 / 2 * 10 + -7 % 2", DTYPE_INT32, (uint32_t)-31},
        {"(-8 >> 1) + 010 + 0b11 + 1'000", DTYPE_INT32, 1007},
        {"-1 < 0u ? 1 / 0 : (int)2.9", DTYPE_INT32, 2},
        {"(int8_t)200 + (unsigned char)-1", DTYPE_INT32, 199},
        {"6 & 3 | 8 ^ 1 == 1", DTYPE_INT32, 11},
        {"0xFFFFFFFF + 1", DTYPE_INT64, 0},
        {"4294967295 + 1", DTYPE_INT64, UINT64_C(1) << 32},
        {"9007199254740993", DTYPE_INT64, (UINT64_C(1) << 53) + 1},
        {"~0ULL", DTYPE_UINT64, UINT64_MAX},
        {"(T)2", DTYPE_BOOL, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[100];
        snprintf(text, sizeof text, "Duplicate(y, %s);", cases[i].text);
        Program program;
        Error error;
        assert_ok(compile(text, OP_MAXIMUM, cases[i].dtype, &program, &error));
        require(program.instructions[0].scalar == cases[i].bits, "%s gives 0x%jX", text,
                program.instructions[0].scalar);
    }
}

static void operands_are_inferred_only_where_certain(void **state)
{
    (void)state;
    static const struct {
        const char *first, *first_queue, *second, *second_queue, *x1;
    } cases[] = {
        {"xLocal", "p", "yLocal", "q", "xLocal"},
        {"x2_local", "p", "x1_local", "q", "x1_local"},
        {"x", "inX", "y", "inY", "x"},
        {"u", "in1", "v", "in0", "v"},
        {"u", "p", "v", "q", NULL},
        {"x1", "inX2", "x2", "inX1", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[400];
        snprintf(text, sizeof text,
                 "auto %s = %s.DeQue<DTYPE_X>(), %s = %s.DeQue<DTYPE_Y>();"
                 "auto z = out.AllocTensor<int8_t>(); ScalarLoop(z, %s, %s);",
                 cases[i].first, cases[i].first_queue, cases[i].second, cases[i].second_queue,
                 cases[i].first, cases[i].second);
        Program program;
        Error error;
        assert_int_equal(compile(text, OP_LESS, DTYPE_INT64, &program, &error), !!cases[i].x1);
        if (cases[i].x1) {
            assert_string_equal(program.buffers[SLOT_X1].name, cases[i].x1);
            assert_int_equal(program.instructions[0].a == SLOT_X1,
                             strcmp(cases[i].x1, cases[i].first) == 0);
            assert_round_trip(&program, OP_LESS, DTYPE_INT64);
        } else {
            assert_contains(error.message, "in the field names");
        }
    }
}

static void tensors_of_one_name_stay_apart(void **state)
{
    (void)state;
    Program program;
    Error error;
    assert_ok(compile("LocalTensor<T> t; Abs(t, x1); { LocalTensor<T> t; Abs(t, x2); } Abs(y, t);",
                      OP_ADD, DTYPE_FLOAT16, &program, &error));
    assert_int_not_equal(program.instructions[0].dst, program.instructions[1].dst);
    assert_int_equal(program.instructions[0].dst, program.instructions[2].a);
    assert_round_trip(&program, OP_ADD, DTYPE_FLOAT16);
}

/* In each text, @ marks where the error must point. */
static const char *const refusals[][2] = {
    {"Abs(y, x1);\n  @for (;;) {}", "loop"},
    {"@if (progress > 0) Abs(y, x1);", "progress is not known"},
    {"@#if A\n#endif", "if constexpr"},
    {"Abs(y, @x1[64]);", "offset"},
    {"auto t = buffer.Get<T>()@[64];", "offset"},
    {"auto t = @buffer.GetWithOffset<T>(8, 64);", "offset"},
    {"auto a = buffer.Get<T>(), @b = this->buffer.Get<float>();", "two names"},
    {"auto &@b = x1;", "two names"},
    {"LocalTensor<T> b; @b = x1;", "two names"},
    {"auto b = @x1.template ReinterpretCast<int16_t>();", "two names"},
    {"auto a = q.AllocTensor<T>(); q.EnQue(a); auto @b = q.DeQue<T>();", "two names"},
    {"auto &@other = buffer;", "second name"},
    {"Add(y, x1, x2, @128, 2, {1, 1, 1, 8, 8, 8});", "mask and repeats"},
    {"Adds<T, @false>(y, x1, 1, n);", "mask"},
    {"Select(y, x2, x1, x1, @SELMODE::VSEL_CMPMASK_SPR, n);", "VSEL_CMPMASK_SPR cannot"},
    {"Select(y, x2, x1, 0, @SELMODE::VSEL_TENSOR_TENSOR_MODE, n);", "TENSOR_SCALAR_MODE"},
    {"half first = @x1.GetValue(0);", "GetValue"},
    {"@y.SetValue(0, 1);", "SetValue"},
    {"int n = Helper(@x1);", "is a tensor"},
    {"y = @x1 + x2;", "Add(dst"},
    {"@DataCopy(y, x1, n);", "copies"},
    {"/* 乘 */ @Mull(y, x1, x2);", "Did you mean \"Mul\""},
    {"#define Abs(a, b) Relu(a, b)\n@Abs(y, x1);", "macro with parameters"},
    {"LocalTensor<float> @x1; Abs(x1, x1);", "dtype is float16"},
    {"Adds(y, x1, @70000);", "beyond float16"},
    {"LocalTensor<int32_t> t; Duplicate(t, @0.5);", "does not fit"},
    {"LocalTensor<uint8_t> t; Duplicate(t, @-1);", "does not fit"},
    {"Adds(y, x1, 1 @/ 0);", "zero"},
    {"Adds(y, x1, INT32_MAX @+ 1);", "overflows"},
    {"Adds(y, x1, @EPSILON);", "paste its definition"},
    {"float s = 2 * scale; Adds(y, x1, @s);", "depends on scale"},
    {"float s = 1; s *= 2; Adds(y, x1, @s);", "not known"},
    {"int k = 1; Abs(y, x1, k@++);", "Make it a statement"},
    {"void Compute(half tiny) { Adds(y, x1, @tiny); }", "not known"},
    {"{ LocalTensor<T> t; } Abs(y, @t);", "not a known tensor"},
    {"q.FreeTensor(x1); Abs(y, @x1);", "freed"},
    {"LocalTensor<T> t; @Abs(y, t);", "before anything has written"},
    {"LocalTensor<float> t; @Add(t, x1, x2);", "mixes types"},
    {"@Abs<float>(y, x1);", "mixes types"},
    {"Cast(y, x1, RoundMode::@CAST_NEAR);", "CAST_RINT"},
    {"Add(y, x1@);", "Add(dst, a, b, count)"},
    {"Abs(y, x1) @Abs(y, y);", "\";\""},
    {"int n = length\n@Abs(y, x1);", "\";\""},
    {"int n = Length()\n@PipeBarrier<PIPE_V>();", "\";\""},
    {"Abs(y, x1)@；", "half-width"},
    {"@{ Abs(y, x1);", "never closed"},
    {"Abs(y, x1); @/* the end", "never ends"},
};

static void refusals_point_at_their_cause(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        const char *marked = refusals[i][0], *mark = strchr(marked, '@');
        char text[200];
        snprintf(text, sizeof text, "%.*s%s", (int)(mark - marked), marked, mark + 1);
        int line = 1, column = 1;
        for (const char *at = marked; at < mark; at++) {
            line += *at == '\n';
            column = *at == '\n' ? 1 : column + ((*at & 0xC0) != 0x80);
        }
        Program program;
        Error error;
        require(!compile(text, OP_ADD, DTYPE_FLOAT16, &program, &error), "%s is accepted", text);
        require(error.kind == ERROR_INVALID && error.line == line && error.column == column &&
                    strstr(error.message, refusals[i][1]),
                "%s: %s", marked, error.message);
    }
}

static void limits_are_stated(void **state)
{
    (void)state;
    static const struct {
        const char *start, *opener, *middle, *closer, *message;
    } cases[] = {
        {"", "{", "", "}", "64 deep"},
        {"", "if (1) ", ";", "", "64 deep"},
        {"", "if (0) ", ";", "", "64 deep"},
        {"int a = ", "(", "1", ")", "64 deep"},
        {"int a = ", "- ", "1", "", "64 deep"},
        {"int a = ", "0 ? 1 : ", "1", "", "64 deep"},
        {"", "Abs(y, x1);", "", "", "256 instructions"},
        {"", "{ LocalTensor<T> t; }", "", "", "96 tensors"},
        {"#define A ;;;;;;;;\n#define B A A A A A A A A\n", "B ", "", "", "64 KiB in all"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        text_add(&text, cases[i].start);
        for (int j = 0; j <= 4000; j++) {
            text_add(&text, j < 2000   ? cases[i].opener
                            : j > 2000 ? cases[i].closer
                                       : cases[i].middle);
        }
        Program program;
        Error error;
        assert_false(compile(text.data, OP_ADD, DTYPE_FLOAT16, &program, &error));
        assert_contains(error.message, cases[i].message);
        text_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lowering_round_trips),
        cmocka_unit_test(every_scalar_round_trips),
        cmocka_unit_test(spellings_give_the_same_program),
        cmocka_unit_test(constants_follow_the_rules_of_cpp),
        cmocka_unit_test(operands_are_inferred_only_where_certain),
        cmocka_unit_test(tensors_of_one_name_stay_apart),
        cmocka_unit_test(refusals_point_at_their_cause),
        cmocka_unit_test(limits_are_stated),
    };
    return cmocka_run_group_tests(tests, load_world, unload_world);
}
