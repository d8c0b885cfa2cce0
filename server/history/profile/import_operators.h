/* The profiler's operator types, and ours. */
#pragma once

#include "history/profile/import_kernel.h"

typedef enum {
    KIND_NOT_ELEMENTWISE,
    KIND_FILLS, /* reads no tensor */
    KIND_UNARY,
    KIND_BINARY,
    KIND_TESTS_ONE, /* these two yield bool */
    KIND_TESTS_TWO,
    KIND_OTHER, /* only the profile can tell its operands */
    KIND_COUNT,
} OperatorKind;

/* Writes a type's canonical name: LessEqualCustom is less_equal, and MatMulV2 is mat_mul_v2. */
OperatorKind operator_of_type(const char *type, char op[OP_NAME_SIZE]);

/* The type within a kernel's name, for profiles that state none: aclnnMuls_MulAiCore_Mul,
 * trans_Cast_10, Default/Add-op7, Add_<hash>_high_performance_0. */
void type_of_kernel(const char *name, char type[OP_NAME_SIZE]);

/* Whether a framework made the name, for one call of an operator or for one node of a graph. */
bool name_is_of_call(const char *name);

/* Whether it has a hash after an underscore, as the kernels that CANN compiles have. */
bool name_has_hash(const char *name);
