/* The profiler's operator types, and ours. */
#pragma once

#include "runs/import_kernel.h"

typedef enum {
    FORM_NOT_ELEMENTWISE,
    FORM_FILLS, /* reads no tensor */
    FORM_UNARY,
    FORM_BINARY,
    FORM_TESTS_ONE, /* these two yield bool */
    FORM_TESTS_TWO,
    FORM_OTHER, /* only the profile can tell its operands */
    FORM_COUNT,
} OperatorForm;

/* Writes a type's canonical name: LessEqualCustom is less_equal, and MatMulV2 is mat_mul_v2. */
OperatorForm operator_of_type(const char *type, char op[OP_NAME_SIZE]);

/* The type within a kernel's name, for profiles that state none: aclnnMuls_MulAiCore_Mul,
 * trans_Cast_10, Default/Add-op7, Add_<hash>_high_performance_0. */
void type_of_kernel(const char *name, char type[OP_NAME_SIZE]);
