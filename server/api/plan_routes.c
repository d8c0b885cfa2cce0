#include "api/handlers.h"
#include "api/json_write.h"
#include "api/kernel_json.h"
#include "api/plan_json.h"
#include "api/tiling_json.h"
#include "plan/check.h"

bool post_plan(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    Kernel kernel;
    PlanRequest wanted;
    Plan plan;
    Json *body = json_parse(request->body, request->body_size, error);
    bool planned =
        body && JSON_ALLOW(body, error, KERNEL_FIELDS, "operands", SHAPE_FIELDS, TILING_FIELDS) &&
        read_kernel(context, body, &kernel, error) && read_shapes(body, &kernel, error) &&
        read_plan_request(body, &wanted, error) && planner_plan(&kernel, &wanted, &plan, error);
    json_free(body);
    if (planned) {
        put_plan(&reply->body, NULL, &kernel, &plan);
    }
    return planned;
}

static bool put_point(Text *out, const Kernel *kernel, const PlanRequest *wanted, Error *error)
{
    Plan plan;
    if (!planner_plan(kernel, wanted, &plan, error)) {
        return false;
    }
    Findings findings;
    findings_clear(&findings);
    check_tiling(kernel, &plan, &findings);
    open_object(out, NULL);
    put_plan_summary(out, &plan);
    put_findings(out, &findings);
    close_object(out);
    return true;
}

static bool put_sweep(Text *out, const Kernel *kernel, PlanRequest wanted,
                      const BlockDims *block_dims, Error *error)
{
    Plan best;
    wanted.block_dim = 0;
    if (!planner_plan(kernel, &wanted, &best, error)) {
        return false;
    }
    char reason[MESSAGE_SIZE];
    planner_explain(kernel, &best, reason);
    Findings findings;
    findings_clear(&findings);
    check_kernel(kernel, &findings);

    open_object(out, NULL);
    put_kernel_members(out, kernel);
    put_uint(out, "elements", kernel->broadcast.elements);
    put_uint(out, "cores", best.load.cores);
    put_string(out, "scheme", scheme_name(wanted.scheme));
    put_positive(out, "recommended_block_dim", best.block_dim);
    put_string(out, "reason", reason);
    put_findings(out, &findings);
    open_array(out, "points");
    for (size_t i = 0; i < block_dims->count && kernel->broadcast.elements > 0; i++) {
        wanted.block_dim = block_dims->values[i];
        if (!put_point(out, kernel, &wanted, error)) {
            return false;
        }
    }
    close_array(out);
    close_object(out);
    return true;
}

bool post_sweep(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    Kernel kernel;
    PlanRequest wanted;
    BlockDims block_dims;
    Json *body = json_parse(request->body, request->body_size, error);
    bool read = body &&
                JSON_ALLOW(body, error, KERNEL_FIELDS, "operands", SHAPE_FIELDS, TILING_FIELDS,
                           "block_dims") &&
                read_kernel(context, body, &kernel, error) && read_shapes(body, &kernel, error) &&
                read_plan_request(body, &wanted, error) &&
                read_block_dims(body, &kernel, &wanted, &block_dims, error);
    json_free(body);
    return read && put_sweep(&reply->body, &kernel, wanted, &block_dims, error);
}
