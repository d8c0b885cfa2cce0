/* The kernel file of an element-wise export: each distinct Method under the #if that selects it,
 * and the kernel function. */
#pragma once

#include "planner/codegen/kind.h"

/* Zeroed, it is empty. */
typedef struct {
    size_t count;
    struct {
        Text code;
        char name[METHOD_NAME_SIZE];
        DTypeSet types[GENERATION_COUNT]; /* those that it serves */
    } items[MAX_EXPORT_METHODS];
} MethodList;

void method_list_add(MethodList *methods, const Draft *draft, const Kernel *kernel, DType dtype);
void method_list_free(MethodList *methods);

void bind_kernel(Draft *draft, const MethodList *methods);
