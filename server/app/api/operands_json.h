/* `operands`: a kernel that has no recipe, described by its buffers. */
#pragma once

#include "app/api/request_json.h"
#include "planner/describe/description.h"

/* The memory that the description points to. It needs no initial value. */
typedef struct {
    KernelOperand operands[MAX_BUFFERS];
    Program declared; /* each is declared as it is read, so the first fault is the one reported */
} OperandList;

/* An operand with no dtype of its own takes the request's. */
bool read_operands(const Json *body, KernelDescription *description, OperandList *list,
                   Error *error);

/* The two halves of read_operands. One field may be `allowed`, and `dtype` may be NULL. */
bool refuse_recipe_fields(const Json *body, const char *allowed, Error *error);
bool read_operand_list(const Json *body, const char *dtype, OperandList *list, Error *error);

void put_operands(Text *out, const KernelDescription *description);
