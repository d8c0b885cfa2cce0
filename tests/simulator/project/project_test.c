#include "simulator/project/project.h"

#include <stdio.h>
#include <unistd.h>

#include "support/test.h"

#define FILE_OF(path, text) ((ProjectFile){path, text, sizeof(text) - 1})
#define KERNEL "extern \"C\" __global__ __aicore__ void add(GM_ADDR x) {}\n"
#define OPERATOR(folder)                                                                           \
    FILE_OF(folder "op_host/add.cpp", "OP_ADD(Add);"), FILE_OF(folder "op_kernel/add.cpp", KERNEL)
#define FROM(...)                                                                                  \
    project_from_files((ProjectFile[]){__VA_ARGS__}, COUNT_OF(((ProjectFile[]){__VA_ARGS__})),     \
                       NULL, &error)

/* Frees the project. */
static void assert_paths(Project *project, const Error *error, const char *expected)
{
    require(project, "%s", error->message);
    char paths[MESSAGE_SIZE] = "";
    for (size_t i = 0; i < project->file_count; i++) {
        list_add(paths, sizeof paths, project->files[i].path);
    }
    project_free(project);
    assert_string_equal(paths, expected);
}

static void assert_refused(const Project *project, const Error *error, const char *part)
{
    assert_null(project);
    assert_contains(error->message, part);
}

static void keeps_only_what_is_needed(void **state)
{
    (void)state;
    Error error;
    assert_paths(FROM(OPERATOR("算子/Add/"), OPERATOR("算子/Add/build_out/"),
                      OPERATOR("算子/Add/tests/ut/"), OPERATOR("__MACOSX/算子/Add/"),
                      FILE_OF("算子/Add/op_host/._add.cpp", ""), FILE_OF("算子/Add/x.bin", ""),
                      FILE_OF("算子/Add/cmake/util/build.py", ""),
                      FILE_OF("./算子\\Add\\cases.json", ""), FILE_OF("算子/other.h", "")),
                 &error, "cases.json, op_host/add.cpp, op_kernel/add.cpp");
    assert_paths(FROM(OPERATOR("\xCB\xE3\xD7\xD3/")), &error, "op_host/add.cpp, op_kernel/add.cpp");
}

static void shared_headers_still_resolve(void **state)
{
    (void)state;
    Error error;
    Project *project =
        FROM(OPERATOR("ops/add/"), FILE_OF("ops/common/a.h", "#include \"b.h\"\n"),
             FILE_OF("ops/common/b.h", ""), FILE_OF("include/c.h", ""),
             FILE_OF("ops/common/d.h", ""), FILE_OF("stub/kernel_operator.h", ""),
             FILE_OF("ops/add/op_kernel/add.h",
                     "\xEF\xBB\xBF#include \"../../common/a.h\"\r\n#include \"c.h\"\r\n"
                     "// #include \"d.h\"\r\n#include \"kernel_operator.h\""));
    assert_ok(project);
    assert_string_equal(project_find(project, "op_kernel/add.h")->bytes,
                        "\xEF\xBB\xBF#include \"../outside/ops/common/a.h\"\r\n"
                        "#include \"../outside/include/c.h\"\r\n"
                        "// #include \"d.h\"\r\n#include \"kernel_operator.h\"");
    assert_paths(project, &error,
                 "op_host/add.cpp, op_kernel/add.cpp, op_kernel/add.h, outside/include/c.h, "
                 "outside/ops/common/a.h, outside/ops/common/b.h");
}

static void an_own_header_may_be_named_from_the_repository(void **state)
{
    (void)state;
    Error error;
    Project *project = FROM(OPERATOR(""), FILE_OF("op_kernel/plan.h", ""),
                            FILE_OF("op_host/tile.h", "#include \"math/add/op_kernel/plan.h\"\n"
                                                      "#include \"math/sub/op_host/tile.h\""));
    assert_ok(project);
    assert_string_equal(project_find(project, "op_host/tile.h")->bytes,
                        "#include \"../op_kernel/plan.h\"\n#include \"math/sub/op_host/tile.h\"");
    project_free(project);
}

static void a_quote_in_a_path_cannot_end_an_include(void **state)
{
    (void)state;
    Error error;
    Project *project = FROM(OPERATOR(""), FILE_OF("\"new\"/plan.h", ""),
                            FILE_OF("op_host/tile.h", "#include \"plan.h\""));
    assert_ok(project);
    assert_string_equal(project_find(project, "op_host/tile.h")->bytes,
                        "#include \"../%22new%22/plan.h\"");
    assert_non_null(project_find(project, "%22new%22/plan.h"));
    project_free(project);
}

static void build_files_tell_auto_sync(void **state)
{
    (void)state;
    static const struct {
        const char *path, *text;
        bool on;
    } cases[] = {
        {"op_kernel/CMakeLists.txt", "add_ops_compile_options(ALL OPTIONS --cce-auto-sync=off)",
         false},
        {"CMakeLists.txt", "# Old.\r\nadd_kernel(AUTO_SYNC\r\n  FALSE)", false},
        {"CMakeLists.txt", "OPTIONS --cce-auto-sync=on # --cce-auto-sync=off", true},
        {"CMakeLists.txt", "#[[\nAUTO_SYNC false\n]]", true},
        {"cmake/func.cmake", "--cce-auto-sync=off", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ProjectFile build_file = {cases[i].path, cases[i].text, strlen(cases[i].text)};
        Project *project = FROM(OPERATOR(""), build_file);
        assert_ok(project);
        require(project->auto_sync == cases[i].on, "%s", cases[i].text);
        project_free(project);
    }
}

static void several_or_none_are_explained(void **state)
{
    (void)state;
    Error error;
    assert_refused(FROM(OPERATOR("a/"), OPERATOR("b/")), &error, "Add (a), Add (b).");
    assert_refused(FROM(OPERATOR(""), FILE_OF("op_host/b.cpp", "/* OP_ADD(C) */ OP_ADD ( B );")),
                   &error, ": Add, B.");
    assert_refused(FROM(FILE_OF("a.cpp", KERNEL), FILE_OF("b.asc", KERNEL)), &error,
                   "a.cpp, b.asc");
    assert_refused(FROM(FILE_OF("op_kernel/add.cpp", KERNEL)), &error, "no operator");
    assert_refused(FROM(OPERATOR(""), OPERATOR("./")), &error, "Two files");
    assert_refused(FROM(OPERATOR(""), FILE_OF("a\\..\\..\\x", "")), &error, "leads out");
    assert_refused(FROM(OPERATOR(""), FILE_OF("C:\\x", "")), &error, "leads out");
}

static void a_lone_kernel_brings_its_headers(void **state)
{
    Error error;
    char path[PATH_MAX];
    write_file(*state, "add.cpp", "#include \"sub/a.h\"\n" KERNEL);
    write_file(*state, "main.cpp", "__global__ void add(GM_ADDR x);\nint main() {}");
    write_file(*state, "sub/a.h", "#include \"b.h\"");
    write_file(*state, "sub/b.h", "#include \"a.h\"");
    Project *project = project_from_path(*state, &error);
    assert_true(project && project->style == PROJECT_LONE_KERNEL && project->auto_sync);
    assert_paths(project, &error, "add.cpp, main.cpp, sub/a.h, sub/b.h");
    snprintf(path, sizeof path, "%s/add.cpp", (char *)*state);
    assert_paths(project_from_path(path, &error), &error, "add.cpp, sub/a.h, sub/b.h");
}

static void a_direct_launch_may_use_the_folders_of_an_operator(void **state)
{
    (void)state;
    Error error;
    const ProjectFile kernel = FILE_OF("op_kernel/add.cpp", "#include \"../op_host/a.h\"\n" KERNEL);
    const ProjectFile header = FILE_OF("op_host/a.h", "");
    const ProjectFile program = FILE_OF("main.cpp", "ACLRT_LAUNCH_KERNEL(add)(8, stream, x);");
    assert_paths(FROM(kernel, header, program), &error, "add.cpp, outside/op_host/a.h");
    assert_paths(FROM(kernel, header), &error, "op_host/a.h, op_kernel/add.cpp");
    const ProjectFile remark = FILE_OF("main.cpp", "// add<<<8>>>();\nputs(\"<<<\");");
    assert_paths(FROM(kernel, header, remark), &error, "op_host/a.h, op_kernel/add.cpp");
    assert_paths(FROM(OPERATOR(""), program), &error, "op_host/add.cpp, op_kernel/add.cpp");
}

static void make_link(const char *folder, const char *name, const char *target)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    assert_int_equal(symlink(target, path), 0);
}

static void links_are_followed_only_within_the_folder(void **state)
{
    Error error;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/add", (char *)*state);
    write_file(*state, "beyond/secret.h", "");
    write_file(*state, "add/op_host/add.cpp", "OP_ADD(Add);");
    write_file(folder, "op_kernel/add.cpp", KERNEL);
    write_file(folder, "op_host/tiling.h", "");
    make_link(folder, "op_kernel/tiling.h", "../op_host/tiling.h");
    make_link(folder, "op_kernel/loop", "..");
    make_link(folder, "data", "../beyond");
    assert_paths(project_from_path(folder, &error), &error,
                 "op_host/add.cpp, op_host/tiling.h, op_kernel/add.cpp, op_kernel/tiling.h");
    write_file(folder, "op_host/tiling.h", "#include \"../data/secret.h\"");
    assert_refused(project_from_path(folder, &error), &error, "data is a link");
    make_link(folder, "op_host/secret.h", "../../beyond/secret.h");
    assert_refused(project_from_path(folder, &error), &error, "op_host/secret.h is a link");
}

static void a_path_cannot_be_both_a_file_and_a_folder(void **state)
{
    (void)state;
    const ProjectFile files[] = {{"op_host/a.cpp", "", 0},
                                 {"op_host/a.cpp.h", "", 0},
                                 {"op_host/a.cpp/b.h", "", 0},
                                 {"op_kernel/a.cpp", "", 0}};
    Error error;
    assert_null(project_from_files(files, COUNT_OF(files), NULL, &error));
    assert_non_null(strstr(error.message, "op_host/a.cpp is both a file and a folder"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_cannot_be_both_a_file_and_a_folder),
        cmocka_unit_test(keeps_only_what_is_needed),
        cmocka_unit_test(shared_headers_still_resolve),
        cmocka_unit_test(an_own_header_may_be_named_from_the_repository),
        cmocka_unit_test(a_quote_in_a_path_cannot_end_an_include),
        cmocka_unit_test(build_files_tell_auto_sync),
        cmocka_unit_test(several_or_none_are_explained),
        scratch_test(a_lone_kernel_brings_its_headers),
        cmocka_unit_test(a_direct_launch_may_use_the_folders_of_an_operator),
        scratch_test(links_are_followed_only_within_the_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
