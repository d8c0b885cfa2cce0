/* Reads tilescope.json. docs/references.md describes it.
 *
 * The file may have 256 KiB, in UTF-8, UTF-16 or GBK. With msOpST's files, at most 256 shapes and
 * cases are read in all. */
#pragma once

#include "core/json/read.h"
#include "simulator/claims/claims.h"

#define CLAIM_FILE "tilescope.json"

bool claim_file_read(const Json *json, const Signature *signature, Claims *claims, Error *error);
