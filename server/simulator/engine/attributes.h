/* Reads the values that a user gives for an operator's attributes. */
#pragma once

#include "simulator/engine/simulator.h"

/* Fills `values` from the request and the defaults. A required attribute must get one of them.
 * `skipped` has a bit for each of the request's values that is not an attribute. */
bool attributes_read(const Signature *signature, const LaunchRequest *request, uint64_t skipped,
                     AttributeValue *values, Error *error);
