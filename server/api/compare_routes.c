#include "api/handlers.h"
#include "api/json_write.h"
#include "api/kernel_json.h"
#include "api/plan_json.h"
#include "api/tensor_json.h"
#include "base/clock.h"
#include "emulate/emulate.h"
#include "reference/reference.h"

enum {
    MAX_LISTED_OUTPUTS = 65536
};

static const char *const input_fields[INPUT_COUNT] = {"x1", "x2"};

typedef struct {
    Kernel kernel;
    Plan plan;
    Tensor inputs[INPUT_COUNT], output;
    Mismatches mismatches;
    double kernel_ms, reference_ms;
} Comparison;

static bool read_comparison(const Service *service, const Json *body, Comparison *comparison,
                            Error *error)
{
    Kernel *kernel = &comparison->kernel;
    PlanRequest wanted;
    Shape shapes[INPUT_COUNT];
    if (!JSON_ALLOW(body, error, KERNEL_FIELDS, TILING_FIELDS, "x1", "x2") ||
        !read_kernel(service, body, kernel, error) || !read_plan_request(body, &wanted, error)) {
        return false;
    }
    for (int i = 0; i < INPUT_COUNT; i++) {
        if (!json_require(body, input_fields[i], "[1, 2, 3]", error) ||
            !read_tensor_shape(json_member(body, input_fields[i]), input_fields[i], &shapes[i],
                               error)) {
            return false;
        }
    }
    if (!broadcast_shapes(&shapes[0], &shapes[1], "x2", &kernel->broadcast, error) ||
        !check_computable(service, kernel, "x1", error) ||
        !planner_plan(kernel, &wanted, &comparison->plan, error) ||
        !emulate_accepts(kernel, &comparison->plan, error)) {
        return false;
    }
    for (int i = 0; i < INPUT_COUNT; i++) {
        if (!tensor_create(kernel->dtype, &shapes[i], &comparison->inputs[i], error) ||
            !read_tensor_data(json_member(body, input_fields[i]), input_fields[i], service->pool,
                              &comparison->inputs[i], error)) {
            return false;
        }
    }
    return emulate_create_output(kernel, &comparison->output, error);
}

static bool compute(Comparison *comparison, Pool *pool, const atomic_bool *cancel, Error *error)
{
    const Kernel *kernel = &comparison->kernel;
    Problem problem = {kernel->op, kernel->saturate, &kernel->broadcast, comparison->inputs,
                       cancel};
    emulate_poison(&comparison->output);
    double start = clock_wall_ms();
    reference_compute(&problem, &comparison->output, pool);
    comparison->reference_ms = clock_wall_ms() - start;

    emulate_poison(&comparison->output);
    start = clock_wall_ms();
    Emulation emulation = {
        kernel, &comparison->plan, comparison->inputs, &comparison->output, pool, cancel, NULL};
    if (!emulate(&emulation, error)) {
        return false;
    }
    comparison->kernel_ms = clock_wall_ms() - start;
    reference_check(&problem, &comparison->output, pool, &comparison->mismatches);
    return true;
}

static void put_comparison(Text *out, const Comparison *comparison, const Pool *pool)
{
    const Kernel *kernel = &comparison->kernel;
    const Tensor *y = &comparison->output;
    open_object(out, NULL);
    put_shape(out, "shape", &y->shape);
    uint64_t true_count = 0;
    for (uint64_t i = 0; i < kernel->broadcast.elements; i++) {
        true_count += tensor_get(y, i) == 1;
    }
    if (kernel->broadcast.elements <= MAX_LISTED_OUTPUTS) {
        open_array(out, "y");
        for (uint64_t i = 0; i < kernel->broadcast.elements; i++) {
            put_value(out, NULL, tensor_get(y, i), y->dtype);
        }
        close_array(out);
    }
    put_uint(out, "true_count", true_count);
    put_string(out, "method", kernel->method);
    put_plan(out, "plan", kernel, &comparison->plan);
    open_object(out, "mismatches");
    put_uint(out, "count", comparison->mismatches.count);
    open_array(out, "first");
    for (size_t i = 0; i < comparison->mismatches.kept; i++) {
        const Mismatch *mismatch = &comparison->mismatches.first[i];
        open_object(out, NULL);
        put_uint(out, "index", mismatch->index);
        put_value(out, "x1", mismatch->x1, kernel->dtype);
        put_value(out, "x2", mismatch->x2, kernel->dtype);
        put_value(out, "got", mismatch->got, y->dtype);
        put_value(out, "expected", mismatch->expected, y->dtype);
        close_object(out);
    }
    close_array(out);
    close_object(out);
    open_object(out, "host");
    put_rounded(out, "kernel_ms", comparison->kernel_ms, 6);
    put_rounded(out, "reference_ms", comparison->reference_ms, 6);
    put_uint(out, "threads", pool_threads(pool));
    put_string(out, "isa", emulate_isa());
    close_object(out);
    close_object(out);
}

bool post_compare(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Comparison comparison = {0};
    Json *body = json_parse(request->body, request->body_size, error);
    bool done = body && read_comparison(service, body, &comparison, error);
    json_free(body);
    done = done && compute(&comparison, service->pool, request->abandoned, error);
    if (done) {
        put_comparison(&reply->body, &comparison, service->pool);
    }
    tensor_free(&comparison.inputs[0]);
    tensor_free(&comparison.inputs[1]);
    tensor_free(&comparison.output);
    return done;
}
