/* `operands`: a kernel that has no recipe, described by its buffers. */
#pragma once

#include "app/api/request_json.h"
#include "planner/recipe/program.h"

/* An operand with no dtype of its own takes the request's. */
bool read_operands(const Json *body, Program *program, Error *error);

void put_operands(Text *out, const Program *program);
