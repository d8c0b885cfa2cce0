/* POST /plans and POST /sweeps. */
#include "app/api/estimate_json.h"
#include "app/api/handlers.h"
#include "app/api/kernel_json.h"
#include "app/api/measured_json.h"
#include "app/api/plan_json.h"
#include "app/api/tiling_json.h"
#include "core/json/write.h"
#include "planner/plan/check.h"

#define PLAN_FIELDS KERNEL_FIELDS, "operands", SHAPE_FIELDS, TILING_FIELDS

enum {
    GAIN_DECIMALS = 3
};

typedef struct {
    Kernel kernel;
    PlanRequest wanted;
    Costs costs;
} Question;

static bool read_question(const Service *service, const Json *body, Question *question,
                          Error *error)
{
    if (!read_kernel(service, body, &question->kernel, error)) {
        return false;
    }
    question->costs = calibrations_costs(service->model, &question->kernel.chip);
    return read_shapes(body, &question->kernel, error) &&
           read_plan_request(body, &question->wanted, error);
}

static void put_advice(Text *out, const Question *question, const Choice *choice)
{
    Advice advice = planner_advise(&question->costs, &question->kernel, &question->wanted, choice);
    put_string(out, "reason", advice.reason);
    open_object(out, "estimated_gain");
    put_rounded(out, "over_block_dim_8", advice.gain_over_samples, GAIN_DECIMALS);
    put_rounded(out, "over_all_cores", advice.gain_over_all_cores, GAIN_DECIMALS);
    close_object(out);
}

bool post_plan(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    Question question;
    const Kernel *kernel = &question.kernel;
    Plan plan;
    Json *body = json_from_body_alone(request, error);
    bool planned = body && JSON_ALLOW(body, error, PLAN_FIELDS) &&
                   read_question(context, body, &question, error) &&
                   planner_plan(&question.costs, kernel, &question.wanted, &plan, error);
    json_free(body);
    if (!planned) {
        return false;
    }
    Text *out = &reply->body;
    open_object(out, NULL);
    put_plan_members(out, &question.costs, kernel, &plan);
    if (planner_chooses_block_dim(&question.wanted)) {
        Choice choice = {0};
        Findings findings;
        if (plan_is_sound(kernel, &plan, &findings)) {
            choice_offer(&choice, plan.block_dim, &plan,
                         estimate_time(&question.costs, kernel, &plan));
        }
        put_advice(out, &question, &choice);
    }
    close_object(out);
    return true;
}

static bool put_point(Text *out, const Question *question, uint64_t block_dim, Choice *best,
                      Error *error)
{
    const Kernel *kernel = &question->kernel;
    PlanRequest wanted = question->wanted;
    wanted.block_dim = block_dim;
    Plan plan;
    if (!planner_plan(&question->costs, kernel, &wanted, &plan, error)) {
        return false;
    }
    Estimate estimate = estimate_plan(&question->costs, kernel, &plan);
    Findings findings;
    findings_clear(&findings);
    check_tiling(kernel, &plan, &findings);
    if (!findings_have_error(&findings)) {
        choice_offer(best, block_dim, &plan, estimate.time_us);
    }
    open_object(out, NULL);
    put_uint(out, "block_dim", block_dim);
    if (plan.block_dim != block_dim) {
        put_uint(out, "launched_block_dim", plan.block_dim);
    }
    put_plan_summary(out, &plan);
    put_estimate(out, &estimate);
    put_findings(out, &findings);
    close_object(out);
    return true;
}

static bool put_sweep(Text *out, const Service *service, const Question *question,
                      const BlockDims *block_dims, Error *error)
{
    const Kernel *kernel = &question->kernel;
    Findings findings;
    findings_clear(&findings);
    check_kernel(kernel, &findings);

    open_object(out, NULL);
    put_kernel_members(out, kernel);
    put_uint(out, "elements", kernel->broadcast.elements);
    put_uint(out, "cores", kernel_cores(kernel));
    put_string(out, "scheme", scheme_name(question->wanted.scheme));
    put_findings(out, &findings);

    Choice best = {0};
    open_array(out, "points");
    for (size_t i = 0; i < block_dims->count && kernel->broadcast.elements > 0; i++) {
        if (!put_point(out, question, block_dims->values[i], &best, error)) {
            return false;
        }
    }
    close_array(out);
    put_positive(out, "recommended_block_dim", best.block_dim);
    put_advice(out, question, &best);
    bool written = put_stored_points(out, service, kernel, question->wanted.scheme, error);
    close_object(out);
    return written;
}

bool post_sweep(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    Question question;
    BlockDims block_dims;
    Json *body = json_from_body_alone(request, error);
    bool read = body && JSON_ALLOW(body, error, PLAN_FIELDS, "block_dims") &&
                read_question(context, body, &question, error) &&
                read_block_dims(body, &question.kernel, &question.wanted, &block_dims, error);
    json_free(body);
    return read && put_sweep(&reply->body, context, &question, &block_dims, error);
}
