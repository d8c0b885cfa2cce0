/* The planner's Kernel for one variant of an element-wise export, on one of its chips. */
#pragma once

#include "planner/codegen/kind.h"

/* The input whose type tells the variants apart. */
size_t elementwise_lead(const Draft *draft);

/* The type whose recipe serves `dtype`. A replacement may declare uint16 or uint32, which have no
 * recipes. Two of them are equal if the signed integers with the same bits are. */
DType elementwise_recipe_type(const ExportRequest *request, DType dtype);

/* Refuses a kernel that the templates cannot express. */
bool elementwise_kernel(const Draft *draft, const Chip *chip, size_t variant, Kernel *kernel,
                        Error *error);

/* The balanced plan of the typical call. Refuses one that has an error. */
bool elementwise_plan(const Costs *costs, const Kernel *kernel, const PlanRequest *request,
                      Plan *plan, Error *error);
