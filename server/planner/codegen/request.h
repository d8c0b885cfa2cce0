/* What is to be exported. A request borrows its texts, and must not be copied. */
#pragma once

#include "core/base/message.h"
#include "planner/codegen/axis_request.h"
#include "planner/codegen/interface.h"
#include "planner/describe/description.h"
#include "planner/plan/plan.h"

typedef enum {
    EXPORT_RECIPE,  /* a known element-wise operator, by a built-in or a pasted recipe */
    EXPORT_GENERAL, /* any element-wise operator, from its operands */
    EXPORT_AXIS,    /* a reduction or a softmax */
} ExportKind;

/* The type of an operand that takes each of the request's types in turn. */
#define DTYPE_OF_VARIANT DTYPE_COUNT

typedef struct {
    ExportKind kind;
    Language language; /* of the comments and the README */

    /* Either the interface of the operator that this one replaces, or the rest of this group. */
    const Interface *like;
    const char *name; /* NULL gives one that is made from the operator */
    size_t chip_count, dtype_count;
    Chip chips[MAX_EXPORT_CHIPS];
    DType dtypes[DTYPE_COUNT];
    bool every_dtype; /* `dtypes` lists all, and those that cannot be served are left out */

    /* A typical call, for which the tiling's rules are set. The operator takes any other too. */
    Shape shapes[INPUT_COUNT];
    PlanRequest tiling;

    /* These are for the element-wise kinds. The description's chip and operands are not used. */
    KernelDescription kernel; /* with EXPORT_GENERAL, `source` is the body of Compute() */
    size_t operand_count;
    KernelOperand operands[MAX_BUFFERS]; /* with EXPORT_RECIPE, only their names are used */
    char operand_names[MAX_BUFFERS][BUFFER_NAME_SIZE]; /* room for those names */
    bool same_shapes;                                  /* the code for broadcasts is left out */

    AxisRequest axis; /* for EXPORT_AXIS, which takes only BLOCK_DIM from `tiling` */
} ExportRequest;

static inline bool export_broadcasts(const ExportRequest *request, const Interface *interface)
{
    return !request->same_shapes && interface->input_count > 1;
}
