/* Reads the case files of msOpST, Huawei's tool for testing an operator on a device.
 *
 * They may lie in the operator's folder or below it. Their cases are tried beside the search's own,
 * and do not limit it.
 * - Tensors are taken by position. A type of UNDEFINED leaves an optional one out, and
 *   `typical_shape` replaces a `shape` that has -1 in it.
 * - Values are drawn from the range that msOpST would fill, so [0, 10] is 0 to 9 for integers. With
 *   `normal`, `laplace`, `beta` or `softmax`, the search chooses them.
 * - `value` may be a list of elements. A .bin file is not read. Each value in `attr` is used.
 * - `calc_expect_func_file` is the reference for its cases. If its path leads nowhere, the file of
 *   that name beside the case file is taken.
 * - The first number of `error_threshold` is the tolerance for floats. The second, a share of
 *   elements that may be wrong, is not used.
 * - A case is left out if it is for another operator, is expected to fail, or has a `fuzz_impl`. */
#pragma once

#include "core/json/read.h"
#include "simulator/claims/claims.h"

/* Whether the text is that of a case file, rather than msopgen's definition or other JSON. */
bool msopst_is_case_file(const char *text);

/* Adds a claim for each case that can be used, and a remark for each other one. It fails only when
 * memory runs out. */
bool msopst_read(const Json *json, const char *path, const Project *project,
                 const Signature *signature, Claims *claims, Error *error);
