/* The fields of an export, which the route and the command line both read. */
#pragma once

#include "core/chip/catalogue.h"
#include "core/json/read.h"
#include "planner/codegen/request.h"

/* The request points into `body`. Its language is the reader's, unless `body` names another. */
bool read_export_request(Catalogue *chips, const Json *body, ExportRequest *request, Error *error);
