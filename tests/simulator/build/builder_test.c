#include "simulator/build/builder.h"

#include <stdio.h>

#include "support/test.h"

/* The tests share one cache, so that the headers are precompiled once. */
typedef struct {
    Builder *builder;
    OperatorFindings findings;
    BuiltLibrary library;
    Signature signature;
    Case a_case;
    KernelChoice choice;
    TilingStructs structs;
    LoneKernel lone;
    Error error;
} Fixture;

#define ENTRY "extern \"C\" __global__ __aicore__ void div(GM_ADDR x, GM_ADDR w, GM_ADDR tiling)\n"

static Fixture *fixture_for(const char *folder, const char *compiler)
{
    Fixture *f = calloc(1, sizeof *f);
    require(f, "out of memory");
    const BuilderOptions options = {
        .compiler = compiler, .cache_folder = folder, .cache_bytes = GIB};
    f->builder = builder_create(&options, &f->error);
    f->signature = (Signature){.name = "Div", .parameter_count = 1, .variant_count = 1};
    f->signature.parameters[0] = (Parameter){.name = "x", .cann_dtypes = {1}, .cann_formats = {2}};
    f->a_case.chip.family = family_find("Ascend910B");
    return f;
}

static void fixture_free(Fixture *f)
{
    builder_destroy(f->builder);
    free(f);
}

static BuildResult build(Fixture *f, ProjectStyle style, const char *source)
{
    ProjectFile file = {"op_kernel/div.cpp", source, strlen(source)};
    const Project project = {.style = style, .file_count = 1, .files = &file};
    const TimeLimit limit = {.deadline_ms = INFINITY};
    const BuildRequest request = {&project, &limit, &f->findings};
    f->findings.count = 0;
    return style == PROJECT_LONE_KERNEL
               ? build_lone_kernel(f->builder, &request, f->a_case.chip.family, NULL, 0,
                                   &f->library, &f->lone, &f->error)
               : build_kernel(f->builder, &request, &f->signature, &f->a_case, &f->choice,
                              &f->library, &f->structs, &f->error);
}

static void expect_built(Fixture *f, ProjectStyle style, const char *source)
{
    require(build(f, style, source) == BUILD_DONE, "%s%s", f->error.message,
            f->findings.items[0].message);
}

static void a_variant_is_built_once_with_its_macros(void **state)
{
    const char *source = "#include <cstdlib>\n" ENTRY "{}\n"
                         "static_assert(sizeof(DTYPE_X) == 2 && ORIG_DTYPE_X == DT_FLOAT16);\n"
                         "static_assert(FORMAT_X == FORMAT_ND && __CCE_AICORE__ == 220);\n"
                         "static_assert(TILING_KEY_IS(7));\n"
                         "void launch(GM_ADDR x) { div<<<8, nullptr, nullptr>>>(x, x, x); }\n"
                         "void call(GM_ADDR x) { div(x, x, x); }\n"
                         "void wait(aclrtStream s) { aclrtSynchronizeStream(s); }\n";
    Fixture *f = fixture_for(*state, "g++");
    f->choice.tiling_key = 7;
    expect_built(f, PROJECT_OPERATOR, source);
    assert_false(f->library.was_cached);
    expect_built(f, PROJECT_OPERATOR, source);
    assert_true(f->library.was_cached);
    f->choice.tiling_key = 8;
    assert_int_equal(build(f, PROJECT_OPERATOR, source), BUILD_REFUSED);
    assert_int_equal(f->findings.items[0].at.line, 6);
    fixture_free(f);
}

static void a_plain_struct_is_described(void **state)
{
    Fixture *f = fixture_for(*state, "g++");
    expect_built(f, PROJECT_OPERATOR,
                 "struct Rows { uint8_t first; uint64_t last = 0; };\n"
                 "struct Plan { float scale; Rows rows; int16_t a, b[3]; };\n" ENTRY
                 "{ REGISTER_TILING_DEFAULT(Plan); GET_TILING_DATA(plan, tiling); }\n");
    assert_string_equal(f->structs.structs[0].name, "Plan");
    assert_int_equal(f->structs.field_count, 5);
    assert_string_equal(f->structs.fields[2].name, "rows.last");
    assert_int_equal(f->structs.fields[2].offset, 16);
    assert_int_equal(f->structs.fields[4].count, 3);
    expect_built(f, PROJECT_OPERATOR,
                 "class Plan { int hidden; };\n" ENTRY "{ REGISTER_TILING_DEFAULT(Plan); }\n");
    assert_int_equal(f->structs.struct_count, 1);
    fixture_free(f);
}

static void only_the_users_own_errors_are_blamed_on_them(void **state)
{
    static const struct {
        const char *source, *words;
        FaultCode code;
    } cases[] = {
        {ENTRY "{ int count = lenght; }", "lenght", FAULT_BUILD_FAILED},
        {ENTRY "{ int count = 1 }", "float16", FAULT_BUILD_FAILED},
        {"\n#include \"my_header.h\"\n" ENTRY "{}", "my_header.h", FAULT_BUILD_FAILED},
        {"\n#include \"lib/matmul_intf.h\"\n" ENTRY "{}", "matmul_intf.h", FAULT_NOT_MODELLED},
        {"\n__global__ void div(GM_ADDR a, GM_ADDR b, GM_ADDR c, GM_ADDR d) {}", "4 parameters",
         FAULT_NOT_MODELLED},
        {ENTRY "{ LayerNormTiling tiling; }", "LayerNormTiling", FAULT_NOT_MODELLED},
        {ENTRY "{ AscendC::Te::Shape shape; }", "Te", FAULT_NOT_MODELLED},
        {ENTRY "{ AscendC::Mmad(1); }", "Mmad", FAULT_NOT_MODELLED},
        {ENTRY "{ get_para_base(); }", "get_para_base", FAULT_NOT_MODELLED},
        {"\n#include \"math/sub/op_kernel/sub.h\"\n" ENTRY "{}", "sub.h", FAULT_NOT_MODELLED},
        {"\n#include \"../op_kernel/sub.h\"\n" ENTRY "{}", "sub.h", FAULT_BUILD_FAILED},
        {ENTRY "{ AscendC::DataCopy(1); }", "DataCopy", FAULT_NOT_MODELLED},
    };
    Fixture *f = fixture_for(*state, "g++");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const OperatorFinding *finding = &f->findings.items[0];
        assert_int_equal(build(f, PROJECT_OPERATOR, cases[i].source), BUILD_REFUSED);
        require(finding->code == cases[i].code && finding->at.line == 2, "line %d: %s",
                finding->at.line, finding->message);
        assert_string_equal(finding->at.file, "op_kernel/div.cpp");
        assert_contains(finding->message, cases[i].words);
    }
    fixture_free(f);
}

static void a_lone_kernel_gets_a_signature(void **state)
{
    Fixture *f = fixture_for(*state, "g++");
    expect_built(f, PROJECT_LONE_KERNEL,
                 "#include \"acl/acl.h\"\nstruct Plan { uint8_t tiles; uint32_t length; };\n"
                 "template <typename T, int N>\n"
                 "__global__ void scale(__gm__ T *out, GM_ADDR x, Plan plan, float factor)\n"
                 "{ static_assert(N == 64); (void)(__gm__ half *)x; }\n"
                 "int main() { constexpr int half_row = 32; aclInit(nullptr);\n"
                 "scale<float, 2 * half_row><<<1, 0, stream>>>(a, b, c, d); }\n");
    const Signature *signature = &f->lone.signature;
    assert_int_equal(signature->parameters[0].dtypes[0], DTYPE_FLOAT16);
    assert_int_equal(signature->parameters[1].dtypes[0], DTYPE_FLOAT32);
    assert_true(signature->parameters[f->lone.arguments[0].parameter].is_output);
    assert_int_equal(signature->attribute_count, 3);

    AttributeValue values[3] = {{true, 1, {3}, {0}, ""}, {true, 1, {70000}, {0}, ""}};
    uint32_t plan[2];
    assert_true(lone_kernel_pack(&f->lone, 2, values, plan, &f->error));
    assert_memory_equal(plan, ((uint32_t[]){3, 70000}), sizeof plan);
    values[0].integers[0] = 256;
    assert_false(lone_kernel_pack(&f->lone, 2, values, plan, &f->error));
    fixture_free(f);
}

static void a_kernel_may_include_the_precompiled_header(void **state)
{
    Fixture *f = fixture_for(*state, "g++");
    expect_built(f, PROJECT_OPERATOR, "#include \"tilescope/kernel/prelude.h\"\n" ENTRY "{}");
    fixture_free(f);
}

static BuildResult build_three_host_files(Fixture *f, const char *last)
{
    const char *first = "static int own() { return 1; }\nint shared() { return own(); }";
    const char *second = "static int own() { return 2; }\nint second() { return own(); }";
    ProjectFile files[] = {{"op_host/a.cpp", first, strlen(first)},
                           {"op_host/b.cpp", second, strlen(second)},
                           {"op_host/c.cpp", last, strlen(last)}};
    const Project project = {.style = PROJECT_OPERATOR, .file_count = 3, .files = files};
    const BuildRequest request = {&project, &(TimeLimit){.deadline_ms = INFINITY}, &f->findings};
    return build_host(f->builder, &request, &f->library, &f->error);
}

static void host_files_are_compiled_apart_and_linked(void **state)
{
    Fixture *f = fixture_for(*state, "g++");
    const char *caller = "#pragma GCC visibility push(hidden)\nint shared(), second();\n"
                         "int third() { return shared() + second(); }";
    assert_int_equal(build_three_host_files(f, caller), BUILD_DONE);
    const char *cube =
        "#include \"kernel_tiling/kernel_tiling.h\"\nAscendC::tiling::TCubeTiling a;";
    assert_int_equal(build_three_host_files(f, cube), BUILD_REFUSED);
    assert_int_equal(f->findings.items[0].code, FAULT_NOT_MODELLED);
    if (long_test_step(2) == 1) { /* A second build precompiles the headers. */
        assert_int_equal(build_three_host_files(f, "\nint broken = ;"), BUILD_REFUSED);
        assert_string_equal(f->findings.items[0].at.file, "op_host/c.cpp");
        assert_int_equal(f->findings.items[0].at.line, 2);
    }
    fixture_free(f);
}

static void a_missing_compiler_is_explained(void **state)
{
    Fixture *f = fixture_for(*state, "no-such-compiler");
    assert_int_equal(build(f, PROJECT_OPERATOR, ENTRY "{}"), BUILD_ERROR);
    assert_contains(f->error.message, "apt install g++");
    fixture_free(f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variant_is_built_once_with_its_macros),
        cmocka_unit_test(a_plain_struct_is_described),
        cmocka_unit_test(only_the_users_own_errors_are_blamed_on_them),
        cmocka_unit_test(a_lone_kernel_gets_a_signature),
        cmocka_unit_test(a_kernel_may_include_the_precompiled_header),
        cmocka_unit_test(host_files_are_compiled_apart_and_linked),
        cmocka_unit_test(a_missing_compiler_is_explained),
    };
    return cmocka_run_group_tests(tests, make_scratch_folder, remove_scratch_folder);
}
