/* The one reader of a child's answer. The user's code may have written any bytes there. */
#pragma once

#include "simulator/launch/protocol.h"

/* Checks the parent's own copy of an answer to this step. If it returns true, every count, index,
 * enumeration, bool and shape that the step uses is in range, and every string ends. */
bool answer_is_valid(const ChildAnswer *answer, ChildStep step);
