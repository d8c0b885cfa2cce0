/* Reads the values that a user gives for an operator's attributes. */
#pragma once

#include "simulator/engine/simulator.h"

/* Fills `values` from the request and the defaults. A required attribute must get one of them. */
bool attributes_read(const Signature *signature, const LaunchRequest *request,
                     AttributeValue *values, Error *error);
