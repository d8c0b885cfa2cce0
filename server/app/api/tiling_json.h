/* The fields that say how a kernel is tiled. */
#pragma once

#include "app/api/request_json.h"
#include "planner/model/planner.h"

/* For JSON_ALLOW. */
#define TILING_FIELDS                                                                              \
    "scheme", "block_dim", "tile_length", "buffers", "copy", "tiling", "compare_count"

/* Reads TILING_FIELDS. */
bool read_plan_request(const Json *body, PlanRequest *request, Error *error);

/* Reads `block_dims`, or gives the default sweep. */
bool read_block_dims(const Json *body, const Kernel *kernel, const PlanRequest *request,
                     BlockDims *block_dims, Error *error);

/* Writes TILING_FIELDS except block_dim into an open object. It omits what was not given. */
void put_plan_request_members(Text *out, const PlanRequest *request);

/* Writes "schemes": each with the names that `tiling` takes. */
void put_schemes(Text *out);

/* Writes "tiling": the fields that are known. */
void put_tiling(Text *out, Scheme scheme, const Tiling *tiling);
