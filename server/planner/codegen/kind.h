/* One kind of export. It declares the operator, and binds the values that its templates take.
 *
 * Its templates are in one folder below templates/. They are kernel.cpp.in, host.cpp.in,
 * tiling.h.in, and about.md.in for the top of the README. The host's template ends in @definition@,
 * the OpDef, which names optiling::TilingFunc, ge::InferShape and ge::InferDataType. */
#pragma once

#include "planner/codegen/export.h"
#include "planner/codegen/interface_part.h"

/* An export that is being made. */
typedef struct {
    const ExportRequest *request;
    const Library *recipes;
    Calibrations *model;
    Export *export;
    Bindings bindings;
} Draft;

typedef struct {
    const char *path;     /* may have keys in it */
    const char *template; /* below templates/ */
} ExportFile;

typedef struct {
    /* Fills in the interface, whose chips are set already. Not called for a request with `like`. */
    bool (*declare)(const ExportRequest *request, Interface *interface, Error *error);

    /* Called after bind_interface. It calls bind_copies, and binds what the test kit takes. */
    bool (*bind)(Draft *draft, Error *error);

    const char *about;
    ExportFile files[6]; /* up to the first empty one */
} ExportGenerator;

extern const ExportGenerator recipe_generator, general_generator, axis_generator;
