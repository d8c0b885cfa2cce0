#include "app/api/api.h"
#include "app/api/body_limits.h"
#include "app/api/error_json.h"
#include "app/api/handlers.h"
#include "core/base/arithmetic.h"
#include "core/json/write.h"

#define API "/api/v1"

static const HttpRoute routes[] = {
    {"GET", "/metrics", get_metrics, .max_body = 0},
    {"GET", API "/health", get_health, .open = true},
    {"GET", API "/openapi.json", get_openapi, .max_body = 0},
    {"GET", API "/backup", get_backup, .lane = LANE_COMPUTE},
    {"GET", API "/chips", list_chips, .max_body = 0},
    {"POST", API "/chips", upload_chip, .max_body = MAX_CHIP_FILE, .lane = LANE_WRITE},
    {"GET", API "/chips/*", get_chip, .max_body = 0},
    {"DELETE", API "/chips/*", delete_chip, .lane = LANE_WRITE},
    {"GET", API "/chips/*/calibration", get_calibration, .max_body = 0},
    {"POST", API "/chips/*/calibration", post_calibration, .max_body = MAX_REQUEST,
     .lane = LANE_COMPUTE},
    {"DELETE", API "/chips/*/calibration", delete_calibration, .lane = LANE_WRITE},
    {"GET", API "/ops", list_recipes, .max_body = 0},
    {"GET", API "/operators", list_operators, .max_body = 0},
    {"POST", API "/operators", upload_operator, .lane = LANE_OPERATOR, .takes_form = true,
     .takes_folder = true},
    {"GET", API "/operators/*", get_operator, .max_body = 0},
    {"DELETE", API "/operators/*", delete_operator, .lane = LANE_WRITE},
    {"POST", API "/operators/*/launches", post_launch, .max_body = MAX_JSON_TENSORS,
     .lane = LANE_OPERATOR, .takes_form = true, .takes_files = true},
    {"GET", API "/operators/*/checks", list_checks, .max_body = 0},
    {"POST", API "/operators/*/checks", post_check, .max_body = MAX_CHECK_REQUEST,
     .lane = LANE_OPERATOR},
    {"GET", API "/operators/*/sweeps", list_operator_sweeps, .max_body = 0},
    {"POST", API "/operators/*/sweeps", post_operator_sweep, .max_body = MAX_CHECK_REQUEST,
     .lane = LANE_OPERATOR},
    {"POST", API "/archives", post_archive, .lane = LANE_COMPUTE, .max_body = MAX_JSON_TENSORS},
    {"POST", API "/plans", post_plan, .max_body = MAX_REQUEST, .takes_form = true},
    {"POST", API "/sweeps", post_sweep, .max_body = MAX_REQUEST, .takes_form = true},
    {"POST", API "/scans", post_scan, .max_body = MAX_REQUEST, .lane = LANE_COMPUTE,
     .takes_form = true},
    {"POST", API "/compare", post_evaluation, .max_body = MAX_JSON_TENSORS, .lane = LANE_COMPUTE,
     .takes_form = true, .takes_files = true},
    {"POST", API "/exports", post_export, .max_body = MAX_REQUEST, .takes_form = true},
    {"POST", API "/proofs", post_proof, .max_body = MAX_REQUEST, .lane = LANE_PROOF,
     .takes_form = true},
    {"POST", API "/operators/*/proofs", post_operator_proof, .max_body = MAX_REQUEST,
     .lane = LANE_PROOF},
    {"POST", API "/operators/*/replacements", post_replacement, .max_body = MAX_REQUEST,
     .lane = LANE_OPERATOR},
    {"GET", API "/runs", list_runs, .max_body = 0},
    {"POST", API "/runs", post_run, .max_body = MAX_REQUEST, .lane = LANE_WRITE,
     .takes_form = true},
    {"GET", API "/runs/compare", diff_runs, .max_body = 0},
    {"GET", API "/runs/export", export_runs, .lane = LANE_COMPUTE},
    {"POST", API "/runs/import", import_runs, .lane = LANE_COMPUTE, .takes_form = true,
     .spools = true},
    {"GET", API "/runs/*", get_run, .max_body = 0},
    {"PATCH", API "/runs/*", patch_run, .max_body = MAX_REQUEST, .lane = LANE_WRITE},
    {"DELETE", API "/runs/*", delete_run, .lane = LANE_WRITE},
    {"GET", API "/imports/*", get_import, .lane = LANE_COMPUTE},
    {"DELETE", API "/imports/*", undo_import, .lane = LANE_WRITE},
};

static void write_error(const Error *error, Text *out)
{
    open_object(out, NULL);
    put_error(out, error);
    close_object(out);
}

void api_attach(Service *service, HttpOptions *options)
{
    options->routes = routes;
    options->route_count = COUNT_OF(routes);
    options->context = service;
    options->write_error = write_error;
}
