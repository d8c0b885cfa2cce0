/* The reply of POST /compare: JSON, or the output itself as a file. */
#include "app/api/evaluation_json.h"

#include "app/api/plan_json.h"
#include "app/api/trace_json.h"
#include "core/base/arithmetic.h"
#include "core/formats/npy.h"
#include "core/json/write.h"
#include "planner/emulate/emulate.h"
#include "planner/plan/check.h"
#include "planner/prove/kernel_proof.h"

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

static void put_element_members(Text *out, const Evaluation *evaluation, const Mismatch *element)
{
    Location location = plan_locate(&evaluation->plan, element->index);
    put_uint(out, "index", element->index);
    put_value(out, "x1", element->x1, evaluation->kernel.dtype);
    put_value(out, "x2", element->x2, evaluation->kernel.dtype);
    put_value(out, "got", element->got, evaluation->output.dtype);
    put_value(out, "expected", element->expected, evaluation->output.dtype);
    put_place(out, "block", location.block);
    put_place(out, "tile", location.tile);
    put_place(out, "position", location.tile == NOWHERE ? NOWHERE : location.position);
}

static void put_mismatch_members(Text *out, const Evaluation *evaluation,
                                 const Mismatches *mismatches, const MismatchPage *page)
{
    bool is_paged = evaluation->page_limit > 0;
    const Mismatch *items = is_paged ? page->items : mismatches->first;
    put_uint(out, "count", mismatches->count);
    open_array(out, "first");
    for (size_t i = 0; i < (is_paged ? page->count : mismatches->kept); i++) {
        open_object(out, NULL);
        put_element_members(out, evaluation, &items[i]);
        close_object(out);
    }
    close_array(out);
    if (is_paged) {
        put_place(out, "next", page->next);
    }
}

static void put_traced_element(Text *out, const Evaluation *evaluation)
{
    const Kernel *kernel = &evaluation->kernel;
    uint64_t index = evaluation->trace_index;
    Claim claim;
    kernel_claim(kernel, &claim, &(Error){0}); /* Only comparisons are evaluated. */
    Example alone = claim_replay(&claim, evaluation_input_at(evaluation, 0, index),
                                 evaluation_input_at(evaluation, 1, index));
    Mismatch element = {index, alone.x1, alone.x2, evaluation->traced_output, alone.expected};
    put_trace(out, kernel, element.x1, element.x2);

    open_object(out, "element");
    put_element_members(out, evaluation, &element);
    if (evaluation->device.data) {
        put_value(out, "device_got", tensor_get(&evaluation->device, index),
                  evaluation->output.dtype);
    }
    if (element.got == element.expected) {
        put_null(out, "astray");
    } else if (element.got == alone.got) {
        put_astray_in_recipe(out, &claim, &alone);
    } else {
        put_astray_in_tiling(out, kernel, &evaluation->plan, index, element.got);
    }
    close_object(out);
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
    put_mismatch_members(out, evaluation, &evaluation->device_mismatches, &evaluation->device_page);
    put_uint(out, "block_count", faults->blocks.count);
    put_fault_groups(out, "blocks", &evaluation->plan, &faults->blocks, true);
    put_uint(out, "range_count", faults->stretches.count);
    put_fault_groups(out, "ranges", &evaluation->plan, &faults->stretches, false);
    put_uint(out, "padding", evaluation->device_padding);
    close_object(out);
}

static void put_evaluation(Text *out, const Evaluation *evaluation, const Pool *pool)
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
    put_mismatch_members(out, evaluation, &evaluation->mismatches, &evaluation->page);
    close_object(out);
    if (evaluation->device.data) {
        put_device(out, evaluation);
    }
    if (evaluation->traced) {
        put_traced_element(out, evaluation);
    }
    open_object(out, "host");
    put_rounded(out, "kernel_ms", evaluation->kernel_ms, 6);
    put_rounded(out, "reference_ms", evaluation->reference_ms, 6);
    put_uint(out, "threads", pool_threads(pool));
    put_string(out, "isa", emulate_isa());
    close_object(out);
    close_object(out);
}

/* A file has no room for findings, so a header gives the codes of those about the user's source,
 * and about what the chip lacks. */
static void add_source_header(const Kernel *kernel, HttpReply *reply)
{
    Findings findings;
    findings_clear(&findings);
    check_available(kernel, &findings);
    check_source(kernel, &findings);
    char codes[FIELD_SIZE] = "";
    for (size_t i = 0; i < findings.count; i++) {
        list_add(codes, sizeof codes, findings.items[i].code);
    }
    if (findings.count > 0) {
        http_add_header(reply, "Tilescope-Source-Findings", "%s", codes);
    }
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
    add_source_header(&evaluation->kernel, reply);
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
        put_evaluation(&reply->body, evaluation, pool);
    } else {
        attach_output(evaluation, view->format == FORMAT_NPY, reply);
    }
}
