/* A kernel as the files of a custom operator, laid out as msopgen's projects are. */
#pragma once

#include "core/base/text.h"
#include "planner/codegen/edge_check.h"
#include "planner/codegen/identifier.h"
#include "planner/model/planner.h"

enum {
    EXPORT_FILES = 7
};

/* Start from a zeroed Export, and free it even if export_make fails. The files are always in
 * English. */
typedef struct {
    OperatorName name;
    Plan plan; /* at the exported shape */
    EdgeCheck edges;
    struct {
        Text path, text;
    } files[EXPORT_FILES];
} Export;

/* `name` may be NULL. What the generator cannot emit is an ERROR_UNSUPPORTED that names it. */
bool export_make(const Costs *costs, const Kernel *kernel, const PlanRequest *request,
                 const char *name, Export *export, Error *error);
void export_free(Export *export);
