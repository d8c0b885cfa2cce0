/* POST /plans and POST /sweeps. */
#include "app/api/estimate_json.h"
#include "app/api/handlers.h"
#include "app/api/kernel_json.h"
#include "app/api/measured_json.h"
#include "app/api/plan_json.h"
#include "app/api/tiling_json.h"
#include "core/json/write.h"
#include "planner/model/sweep.h"
#include "planner/plan/check.h"

#define PLAN_FIELDS KERNEL_FIELDS, "operands", SHAPE_FIELDS, TILING_FIELDS

enum {
    GAIN_DECIMALS = 3,
    USUAL_PLAN_BYTES = 4096,
};

static bool read_inputs(const Service *service, const Json *body, PlanInputs *inputs, Error *error)
{
    if (!read_kernel(service, body, &inputs->kernel, error)) {
        return false;
    }
    inputs->costs = calibrations_costs(service->model, &inputs->kernel.chip);
    return read_shapes(body, &inputs->kernel, error) &&
           read_plan_request(body, &inputs->wanted, error);
}

static void put_advice(Text *out, Advice advice)
{
    put_string(out, "reason", advice.reason);
    open_object(out, "estimated_gain");
    put_rounded(out, "over_block_dim_8", advice.gain_over_samples, GAIN_DECIMALS);
    put_rounded(out, "over_all_cores", advice.gain_over_all_cores, GAIN_DECIMALS);
    close_object(out);
}

bool post_plan(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    PlanInputs inputs;
    const Kernel *kernel = &inputs.kernel;
    Plan plan;
    Json *body = json_from_body_alone(request, error);
    bool planned = body && JSON_ALLOW(body, error, PLAN_FIELDS) &&
                   read_inputs(context, body, &inputs, error) &&
                   planner_plan(&inputs.costs, kernel, &inputs.wanted, &plan, error);
    json_free(body);
    if (!planned) {
        return false;
    }
    Text *out = &reply->body;
    text_reserve(out, USUAL_PLAN_BYTES);
    open_object(out, NULL);
    put_plan_members(out, &inputs.costs, kernel, &plan);
    if (planner_chooses_block_dim(&inputs.wanted)) {
        put_advice(out, sweep_advise_plan(&inputs, &plan));
    }
    close_object(out);
    return true;
}

static void put_point(void *context, const SweepPoint *point)
{
    Text *out = context;
    open_object(out, NULL);
    put_uint(out, "block_dim", point->block_dim);
    if (point->plan.block_dim != point->block_dim) {
        put_uint(out, "launched_block_dim", point->plan.block_dim);
    }
    put_plan_summary(out, &point->plan);
    put_estimate(out, &point->estimate);
    put_checks(out, &point->findings);
    close_object(out);
}

static bool put_sweep(Text *out, const Service *service, const PlanInputs *inputs,
                      const BlockDims *block_dims, Error *error)
{
    const Kernel *kernel = &inputs->kernel;
    Findings findings;
    findings_clear(&findings);
    check_kernel(kernel, &findings);

    open_object(out, NULL);
    put_kernel_members(out, kernel);
    put_uint(out, "elements", kernel->broadcast.elements);
    put_uint(out, "cores", kernel_cores(kernel));
    put_string(out, "scheme", scheme_name(inputs->wanted.scheme));
    put_findings(out, &findings);

    Trials trials;
    open_array(out, "points");
    if (!sweep_run(inputs, block_dims, put_point, out, &trials, error)) {
        return false;
    }
    close_array(out);
    put_positive(out, "recommended_block_dim", trials.best.block_dim);
    put_advice(out, sweep_advise(inputs, &trials));
    bool written = put_stored_points(out, service, kernel, inputs->wanted.scheme, error);
    close_object(out);
    return written;
}

bool post_sweep(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    PlanInputs inputs;
    BlockDims block_dims;
    Json *body = json_from_body_alone(request, error);
    bool read = body && JSON_ALLOW(body, error, PLAN_FIELDS, "block_dims") &&
                read_inputs(context, body, &inputs, error) &&
                read_block_dims(body, &inputs.kernel, &inputs.wanted, &block_dims, error);
    json_free(body);
    return read && put_sweep(&reply->body, context, &inputs, &block_dims, error);
}
