/* POST /scans: for which sizes does this scheme break? */
#include "app/api/handlers.h"
#include "app/api/kernel_json.h"
#include "app/api/plan_json.h"
#include "app/api/tiling_json.h"
#include "app/service/scans.h"
#include "core/base/arithmetic.h"
#include "core/json/write.h"
#include "planner/plan/check.h"
#include "planner/plan/scan_tiling.h"

static bool read_sizes(const Json *body, SizeRange *sizes, Error *error)
{
    *sizes = (SizeRange){.first = 1, .step = 1};
    if (!json_get_uint(body, "from", 1, MAX_ELEMENTS, &sizes->first, error) ||
        !json_get_uint(body, "step", 1, MAX_SCAN_STEP, &sizes->step, error)) {
        return false;
    }
    sizes->last = scan_default_last(*sizes);
    return json_get_uint(body, "to", sizes->first, MAX_ELEMENTS, &sizes->last, error) &&
           scan_check_range(*sizes, error);
}

static void put_breakages(Text *out, const Scan *scan)
{
    open_array(out, "by_code");
    for (size_t i = 0; i < scan->code_count; i++) {
        open_object(out, NULL);
        put_string(out, "code", scan->by_code[i].code);
        put_uint(out, "sizes", scan->by_code[i].sizes);
        put_uint(out, "smallest", scan->by_code[i].smallest);
        close_object(out);
    }
    close_array(out);

    put_uint(out, "failing_range_count", scan->range_count);
    open_array(out, "failing_ranges");
    for (size_t i = 0; i < smaller(scan->range_count, SCAN_RANGES_KEPT); i++) {
        open_object(out, NULL);
        put_uint(out, "from", scan->ranges[i].first);
        put_uint(out, "to", scan->ranges[i].last);
        close_object(out);
    }
    close_array(out);
}

static bool put_smallest_failure(Text *out, const Service *service, Kernel *kernel,
                                 const PlanRequest *wanted, uint64_t size, Error *error)
{
    Plan plan;
    if (size == 0) {
        put_null(out, "plan");
        return true;
    }
    if (!scan_plan_size(kernel, wanted, size, &plan, error)) {
        return false;
    }
    Costs costs = calibrations_costs(service->model, &kernel->chip);
    put_plan(out, "plan", &costs, kernel, &plan);
    return true;
}

bool post_scan(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    Kernel kernel;
    PlanRequest wanted;
    SizeRange sizes;
    Scan scan;
    Json *body = json_from_body_alone(request, error);
    bool read =
        body &&
        JSON_ALLOW(body, error, KERNEL_FIELDS, "operands", TILING_FIELDS, "from", "to", "step") &&
        read_kernel(context, body, &kernel, error) && read_plan_request(body, &wanted, error) &&
        read_sizes(body, &sizes, error);
    json_free(body);
    if (!read) {
        return false;
    }
    Findings findings;
    findings_clear(&findings);
    check_available(&kernel, &findings);
    check_source(&kernel, &findings);
    wanted = scan_tiling_request(&kernel, &wanted, &findings);
    if (!scan_sizes(&kernel, &wanted, sizes, request->abandoned, &scan, error)) {
        return false;
    }
    Text *out = &reply->body;
    open_object(out, NULL);
    put_string(out, "scheme", scheme_name(wanted.scheme));
    put_uint(out, "from", sizes.first);
    put_uint(out, "to", sizes.last);
    put_uint(out, "step", sizes.step);
    put_uint(out, "checked", scan.checked);
    put_uint(out, "failing", scan.failing);
    put_positive(out, "smallest_failing", scan.smallest_failing);
    put_positive(out, "smallest_passing", scan.smallest_passing);
    put_positive(out, "passes_only_multiples_of", scan.passing_multiple);
    put_breakages(out, &scan);
    put_findings(out, &findings);
    bool written =
        put_smallest_failure(out, context, &kernel, &wanted, scan.smallest_failing, error);
    close_object(out);
    return written;
}
