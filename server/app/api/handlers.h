/* The handlers in the route table. Their context is the Service. */
#pragma once

#include "app/http/http.h"
#include "app/service/service.h"

HttpHandler get_health, get_openapi, get_backup, get_metrics;
HttpHandler list_chips, get_chip, upload_chip, delete_chip;
HttpHandler get_calibration, post_calibration, delete_calibration;
HttpHandler list_recipes;
HttpHandler upload_operator, list_operators, get_operator, delete_operator, post_launch;
HttpHandler post_archive;
HttpHandler post_check, list_checks, post_operator_sweep, list_operator_sweeps;
HttpHandler post_plan, post_sweep, post_scan;
HttpHandler post_evaluation, post_proof, post_operator_proof, post_export, post_replacement;
HttpHandler post_run, list_runs, get_run, patch_run, delete_run;
HttpHandler diff_runs, export_runs;
HttpHandler import_runs, get_import, undo_import;
