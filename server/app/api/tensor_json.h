/* A tensor given in JSON: a number, nested arrays, {"shape", "data"} or {"shape", "seed"}.
 * Its shape is read first, so that a request can be refused before anything is allocated. */
#pragma once

#include "app/api/request_json.h"
#include "core/base/pool.h"
#include "core/tensor/tensor.h"

bool read_tensor_shape(const Json *json, const char *field, Shape *shape, Error *error);

/* `tensor` has the shape that was read, or for a flat array any other of its size. */
bool read_tensor_data(const Json *json, const char *field, Pool *pool, Tensor *tensor,
                      Error *error);
