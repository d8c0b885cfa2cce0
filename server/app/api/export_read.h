/* The fields of an export, which the route and the command line both read. */
#pragma once

#include "core/chip/catalogue.h"
#include "core/json/read.h"
#include "planner/codegen/request.h"

/* The request points into `body`. Its language is the reader's, unless `body` names another. */
bool read_export_request(Catalogue *chips, const Json *body, ExportRequest *request, Error *error);

/* The next two are parts of it, which a replacement reads too. */

/* Reads `dtype` or `dtypes`, from the first `known` types. Neither need be there. */
bool read_export_dtypes(const Json *body, int known, ExportRequest *request, Error *error);

/* Reads the typical shapes, the tiling, `broadcast` and `language`. */
bool read_export_settings(const Json *body, ExportRequest *request, Error *error);
