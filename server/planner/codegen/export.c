#include "planner/codegen/export.h"

#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/chip/soc.h"
#include "planner/codegen/kind.h"
#include "planner/codegen/kit_part.h"

static const ExportGenerator *const generators[] = {
    [EXPORT_RECIPE] = &recipe_generator,
    [EXPORT_GENERAL] = &general_generator,
    [EXPORT_AXIS] = &axis_generator,
};

/* Every kind has these, before and after its own. */
static const ExportFile first_files[] = {{"README.md", "README.md.in"},
                                         {"@name@.json", "operator.json.in"}};
static const ExportFile last_files[] = {{"test/data.py", "data.py.in"},
                                        {"test/run.cpp", "run.cpp.in"}};

static bool check_families(const Chip *chips, size_t count, Error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (!chips[i].family->name) {
            return FAIL(error, ERROR_UNSUPPORTED, "chip",
                        "%s is of an unknown family, so its Ascend C API is unknown too. Export "
                        "for a chip of a known one.",
                        chips[i].name);
        }
    }
    return true;
}

/* CANN builds for a family, so the first chip of each stands for the rest. */
static void list_chips(const ExportRequest *request, Interface *interface)
{
    for (const Chip *chip = request->chips; chip < request->chips + request->chip_count; chip++) {
        bool is_new = true;
        for (size_t i = 0; i < interface->chip_count; i++) {
            is_new &= strcmp(soc_build_name(&interface->chips[i]), soc_build_name(chip)) != 0;
        }
        if (is_new) {
            interface->chips[interface->chip_count++] = *chip;
        }
    }
}

static bool declare(const ExportRequest *request, Interface *interface, Error *error)
{
    if (request->like) {
        *interface = *request->like;
        return check_families(interface->chips, interface->chip_count, error);
    }
    if (!check_families(request->chips, request->chip_count, error)) {
        return false;
    }
    list_chips(request, interface);
    return generators[request->kind]->declare(request, interface, error);
}

static bool write_files(Draft *draft, const ExportFile *files, size_t most)
{
    Export *export = draft->export;
    bool whole = true;
    for (const ExportFile *file = files; file < files + most && file->path; file++) {
        Text *path = &export->files[export->file_count].path;
        Text *text = &export->files[export->file_count++].text;
        template_expand(file->path, &draft->bindings, path);
        template_fill(file->template, &draft->bindings, text);
        whole &= !path->failed && !text->failed;
    }
    return whole;
}

static bool write_project(Draft *draft, Error *error)
{
    const ExportGenerator *generator = generators[draft->request->kind];
    static_assert(COUNT_OF(first_files) + COUNT_OF(generator->files) + COUNT_OF(last_files) <=
                      MAX_EXPORT_FILES,
                  "An Export has room for every file.");
    bind_interface(&draft->export->interface, &draft->bindings);
    if (!generator->bind(draft, error)) {
        return false;
    }
    bind_kit(draft);
    bind_template(&draft->bindings, "about", generator->about);
    return (write_files(draft, first_files, COUNT_OF(first_files)) &&
            write_files(draft, generator->files, COUNT_OF(generator->files)) &&
            write_files(draft, last_files, COUNT_OF(last_files))) ||
           FAIL_NO_MEMORY(error);
}

Export *export_make(const ExportRequest *request, const Library *recipes, Calibrations *model,
                    Error *error)
{
    Export *export = calloc(1, sizeof *export);
    if (!export) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    Draft draft = {request, recipes, model, export, .bindings.language = request->language};
    bool made = declare(request, &export->interface, error) &&
                interface_check(&export->interface, error) && write_project(&draft, error);
    bindings_free(&draft.bindings);
    if (!made) {
        export_free(export);
        return NULL;
    }
    return export;
}

void export_free(Export *export)
{
    for (size_t i = 0; export && i < export->file_count; i++) {
        text_free(&export->files[i].path);
        text_free(&export->files[i].text);
    }
    free(export);
}
