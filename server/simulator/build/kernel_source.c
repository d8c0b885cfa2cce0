#include "simulator/build/kernel_source.h"

void kernel_source_write_entry(const char *path, int line, const char *function, Text *source)
{
    text_printf(source, "#include \"%s\"\n#line %d \"%s\"\n", path, line, path);
    text_printf(source, "TS_DEFINE_ENTRY(%s)\n#line 1 \"/generated\"\n", function);
}

/* Finds each add_definitions(-DNAME=VALUE) and the like in the project's top build file, where the
 * value is a number or a variable that set() gives a number. */
static void add_project_definitions(const Project *project, Words *words)
{
    const ProjectFile *file = project_find(project, "CMakeLists.txt");
    const char *text = file ? file->bytes : "";
    for (const char *at = text; (at = strstr(at, "-D")); at += 2) {
        int length = 0;
        while (is_name_character(at[2 + length])) {
            length++;
        }
        const char *value = at + 2 + length;
        if (length == 0 || *value++ != '=') {
            continue;
        }
        if (strncmp(value, "${", 2) == 0) {
            Text setting = {0};
            text_printf(&setting, "set(%.*s ", (int)strcspn(value + 2, "}"), value + 2);
            value = strstr(text, text_string(&setting));
            value = value ? value + setting.length + strspn(value + setting.length, " \"") : "";
            text_free(&setting);
        }
        int digits = (int)strspn(value, "0123456789");
        if (digits > 0 && strchr(" \"\r\n)", value[digits])) {
            words_add(words, "-D%.*s=%.*s", length, at + 2, digits, value);
        }
    }
}

BuildResult kernel_source_compile(const Builder *builder, const BuildRequest *request,
                                  const KernelSource *kernel, BuiltLibrary *library, Error *error)
{
    Compilation compilation = {
        .side = SIDE_KERNEL,
        .files = &kernel->code->copy,
        .sources = (const char *const[]){"-"},
        .source_count = 1,
        .input = text_string(kernel->source),
        .fallback = kernel->describes_fields ? "-D" NO_FIELDS_MACRO : NULL,
        .type_name = kernel->type_name,
    };
    Words *words = &compilation.words;
    const CompilerMacros *macros = family_compiler_macros(kernel->family);
    words_add(words, "-D__CCE_AICORE__=%u", macros->aicore);
    words_add(words, "-D__NPU_ARCH__=%u", macros->npu_arch);
    words_add(words, "-D%s", macros->core);
    if (request->project->style == PROJECT_LONE_KERNEL) {
        add_project_definitions(request->project, words);
    }
    words_add_project_folders(words, request->project, "op_kernel");
    words->text.failed |= kernel->source->failed;
    BuildResult result = compile(builder, request, &compilation, library, error);
    text_free(&words->text);
    return result;
}
