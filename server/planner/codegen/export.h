/* An operator's files, laid out as msopgen's projects are.
 *
 * An export is refused if its code would not do what was planned. That holds for a scheme other
 * than the balanced one, the user's own tiling, a saturation mode that is not the chip's default, a
 * kernel type other than vector, an unknown family, and a plan with an error. A scalar loop is
 * written only for integers that wrap. The name has up to 30 letters and digits. It cannot be a
 * keyword of C++ or Python, since CANN makes a function from it in both. A pasted tensor whose name
 * means something else in C++ or Ascend C is renamed. */
#pragma once

#include "planner/codegen/request.h"
#include "planner/model/calibrations.h"

enum {
    MAX_EXPORT_FILES = 12,
    MAX_EXPORT_WARNINGS = 8,
    MAX_EXPORT_METHODS = GENERATION_COUNT * DTYPE_COUNT,
};

/* How one type is computed on the families of one generation. */
typedef struct {
    Generation generation;
    DType dtype;
    Method method;
} ExportedMethod;

typedef struct {
    const char *code;
    char message[MESSAGE_SIZE]; /* in the reader's language */
} ExportWarning;

typedef struct {
    Interface interface;

    /* An element-wise operator's plan: for the typical call, the first chip and the first type. */
    bool has_plan;
    Costs costs;
    Kernel kernel;
    Plan plan;

    size_t method_count, warning_count, file_count;
    ExportedMethod methods[MAX_EXPORT_METHODS];
    ExportWarning warnings[MAX_EXPORT_WARNINGS];
    struct {
        Text path, text;
    } files[MAX_EXPORT_FILES];
} Export;

/* What the generator cannot emit is an ERROR_UNSUPPORTED that names it. */
Export *export_make(const ExportRequest *request, const Library *recipes, Calibrations *model,
                    Error *error);

/* Accepts NULL. */
void export_free(Export *export);
