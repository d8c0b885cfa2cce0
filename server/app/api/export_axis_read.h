/* The fields of an export that works along an axis. */
#pragma once

#include "core/json/read.h"
#include "planner/codegen/request.h"

#define AXIS_FIELDS "axis", "axes", "keep_dims"

/* Whether `op` is such an operator, or any of AXIS_FIELDS is given. */
bool asks_for_axis(const Json *body);

/* Reads `op` and AXIS_FIELDS, and refuses the fields that only element-wise exports have. */
bool read_axis_request(const Json *body, AxisRequest *request, Error *error);

/* The typical shape of a request that gives none. It has the request's axes. */
Shape usual_axis_shape(const AxisRequest *request);
