/* The reply of POST /compare: JSON, or the output itself as a file. */
#include "app/api/evaluation_json.h"

#include "app/api/plan_json.h"
#include "app/api/trace_json.h"
#include "core/base/arithmetic.h"
#include "core/formats/npy.h"
#include "core/json/write.h"
#include "planner/emulate/emulate.h"

enum {
    MAX_LISTED_OUTPUTS = 65536,
};

static void put_place(Text *out, const char *key, uint64_t place)
{
    if (place == NOWHERE) {
        put_null(out, key);
    } else {
        put_uint(out, key, place);
    }
}

static void put_mismatch_members(Text *out, const Evaluation *evaluation,
                                 const Mismatches *mismatches)
{
    put_uint(out, "count", mismatches->count);
    open_array(out, "first");
    for (size_t i = 0; i < mismatches->kept; i++) {
        const Mismatch *mismatch = &mismatches->first[i];
        Location location = plan_locate(&evaluation->plan, mismatch->index);
        open_object(out, NULL);
        put_uint(out, "index", mismatch->index);
        put_value(out, "x1", mismatch->x1, evaluation->kernel.dtype);
        put_value(out, "x2", mismatch->x2, evaluation->kernel.dtype);
        put_value(out, "got", mismatch->got, evaluation->output.dtype);
        put_value(out, "expected", mismatch->expected, evaluation->output.dtype);
        put_place(out, "block", location.block);
        put_place(out, "tile", location.tile);
        put_place(out, "position", location.tile == NOWHERE ? NOWHERE : location.position);
        close_object(out);
    }
    close_array(out);
}

static void put_fault_groups(Text *out, const char *key, const Plan *plan,
                             const FaultGroups *groups, bool are_blocks)
{
    open_array(out, key);
    for (size_t i = 0; i < smaller(groups->count, FAULT_GROUPS_KEPT); i++) {
        const FaultGroup *group = &groups->kept[i];
        Location first = plan_locate(plan, group->first), last = plan_locate(plan, group->last);
        open_object(out, NULL);
        put_place(out, are_blocks ? "block" : "first_block", first.block);
        if (!are_blocks) {
            put_place(out, "last_block", last.block);
        }
        put_uint(out, "count", group->count);
        put_uint(out, "first_index", group->first);
        put_uint(out, "last_index", group->last);
        put_place(out, "first_tile", first.tile);
        put_place(out, "last_tile", last.tile);
        close_object(out);
    }
    close_array(out);
}

static void put_device(Text *out, const Evaluation *evaluation)
{
    const FaultMap *faults = &evaluation->device_faults;
    open_object(out, "device");
    put_mismatch_members(out, evaluation, &evaluation->device_mismatches);
    put_uint(out, "block_count", faults->blocks.count);
    put_fault_groups(out, "blocks", &evaluation->plan, &faults->blocks, true);
    put_uint(out, "range_count", faults->stretches.count);
    put_fault_groups(out, "ranges", &evaluation->plan, &faults->stretches, false);
    put_uint(out, "padding", evaluation->device_padding);
    close_object(out);
}

static void put_evaluation(Text *out, const Evaluation *evaluation, const EvaluationView *view,
                           const Pool *pool)
{
    const Kernel *kernel = &evaluation->kernel;
    const Tensor *y = &evaluation->output;
    open_object(out, NULL);
    put_shape(out, "shape", &y->shape);
    if (kernel->broadcast.elements <= MAX_LISTED_OUTPUTS) {
        open_array(out, "y");
        for (uint64_t i = 0; i < kernel->broadcast.elements; i++) {
            put_value(out, NULL, tensor_get(y, i), y->dtype);
        }
        close_array(out);
    }
    put_uint(out, "true_count", evaluation_true_count(evaluation));
    put_string(out, "dtype", dtype_name(kernel->dtype));
    put_string(out, "method", kernel->method);
    put_plan(out, "plan", &evaluation->costs, kernel, &evaluation->plan);
    open_object(out, "mismatches");
    put_mismatch_members(out, evaluation, &evaluation->mismatches);
    close_object(out);
    if (evaluation->device.data) {
        put_device(out, evaluation);
    }
    if (view->traced) {
        put_trace(out, kernel, evaluation_input_at(evaluation, 0, view->trace_index),
                  evaluation_input_at(evaluation, 1, view->trace_index));
    }
    open_object(out, "host");
    put_rounded(out, "kernel_ms", evaluation->kernel_ms, 6);
    put_rounded(out, "reference_ms", evaluation->reference_ms, 6);
    put_uint(out, "threads", pool_threads(pool));
    put_string(out, "isa", emulate_isa());
    close_object(out);
    close_object(out);
}

/* The .npy holds bytes and not bools, because NumPy would show an unwritten 0xCD as True. */
static void attach_output(Evaluation *evaluation, bool is_npy, HttpReply *reply)
{
    Tensor *y = &evaluation->output;
    char shape[SHAPE_TEXT_SIZE];
    reply->content_type = "application/octet-stream";
    http_add_header(reply, "Content-Disposition", "attachment; filename=\"%s.%s\"",
                    evaluation->golden ? "golden" : "y", is_npy ? "npy" : "bin");
    http_add_header(reply, "Tilescope-Shape", "%s", shape_format(&y->shape, shape));
    http_add_header(reply, "Tilescope-Method", "%s", evaluation->kernel.method);
    http_add_header(reply, "Tilescope-Mismatches", "%ju", evaluation->mismatches.count);
    if (evaluation->device.data) {
        http_add_header(reply, "Tilescope-Device-Mismatches", "%ju",
                        evaluation->device_mismatches.count);
    }
    if (is_npy) {
        npy_write_header(&reply->body, y->dtype, &y->shape);
    }
    reply->payload = y->data;
    reply->payload_size = tensor_bytes(y);
    y->borrowed = true;
}

void evaluation_write(Evaluation *evaluation, const EvaluationView *view, const Pool *pool,
                      HttpReply *reply)
{
    assert(dtype_size(evaluation->output.dtype) == 1);
    if (view->format == FORMAT_JSON) {
        put_evaluation(&reply->body, evaluation, view, pool);
    } else {
        attach_output(evaluation, view->format == FORMAT_NPY, reply);
    }
}
