/* The handlers in the route table. Their context is the Service. */
#pragma once

#include "api/service.h"
#include "http/http.h"

HttpHandler list_chips, get_chip, upload_chip, delete_chip;
HttpHandler list_operators;
HttpHandler post_plan, post_sweep, post_scan;
HttpHandler post_compare, post_proof;
HttpHandler post_run, list_runs, get_run, delete_run;
