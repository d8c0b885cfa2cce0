#include "app/api/profiled_json.h"

#include <stdio.h>

#include "app/api/kernel_json.h"
#include "core/base/arithmetic.h"
#include "core/json/write.h"

static bool put_as_operator(Text *out, const ProfiledKernel *kernel)
{
    const MsprofTensors *inputs = &kernel->inputs;
    if (inputs->type_count != 2 || strcmp(inputs->types[0], inputs->types[1]) != 0) {
        return false;
    }
    put_string(out, "op", kernel->op);
    put_string(out, "dtype", inputs->types[0]);
    put_shape(out, "shape", &inputs->shapes[0]);
    put_shape(out, "shape2", &inputs->shapes[1]);
    return true;
}

static void put_operand(Text *out, const char *role, size_t index, const char *dtype)
{
    char name[32];
    snprintf(name, sizeof name, "%s%zu", role, index + 1);
    open_object(out, NULL);
    put_string(out, "name", name);
    put_string(out, "role", role);
    put_string(out, "dtype", dtype);
    close_object(out);
}

/* A plan broadcasts two inputs. Any other must be as large as the output, or else a scalar, which
 * is left out. */
static bool put_as_operands(Text *out, const ProfiledKernel *kernel)
{
    const MsprofTensors *inputs = &kernel->inputs, *outputs = &kernel->outputs;
    size_t count = kernel->reads_nothing ? 0 : inputs->type_count;
    const Shape *first = &(count == 0 && outputs->shape_count > 0 ? outputs : inputs)->shapes[0];
    const Shape *second = count > 1 ? &inputs->shapes[1] : first;
    Broadcast broadcast;
    Error mismatch;
    if (outputs->type_count == 0 || !broadcast_shapes(first, second, NULL, &broadcast, &mismatch) ||
        (outputs->shape_count > 0 && shape_elements(&outputs->shapes[0]) != broadcast.elements)) {
        return false;
    }
    open_array(out, "operands");
    for (size_t i = 0; i < count; i++) {
        uint64_t elements = shape_elements(&inputs->shapes[i]);
        if (i < INPUT_COUNT || elements == broadcast.elements) {
            put_operand(out, "input", i, inputs->types[i]);
        } else if (elements != 1) {
            return false;
        }
    }
    for (size_t i = 0; i < outputs->type_count; i++) {
        put_operand(out, "output", i, outputs->types[i]);
    }
    close_array(out);
    put_shape(out, "shape", first);
    if (count > 1) {
        put_shape(out, "shape2", second);
    }
    return true;
}

/* Takes the same way as POST /plans does, so that what is stored is sure to be accepted. */
static bool is_plannable(const Service *service, const Text *request, Kernel *kernel)
{
    Error refusal;
    Json *body =
        request->failed ? NULL : json_parse(request->data, request->length, NULL, &refusal);
    bool ok =
        body && read_kernel(service, body, kernel, &refusal) && read_shapes(body, kernel, &refusal);
    json_free(body);
    return ok;
}

bool describe_profiled(void *context, const ProfiledKernel *profiled, Text *request, Kernel *kernel)
{
    static bool (*const ways[])(Text *, const ProfiledKernel *) = {put_as_operator,
                                                                   put_as_operands};
    const ProfileSetting *setting = context;
    const MsprofTensors *inputs = &profiled->inputs;
    if (!profiled->elementwise || inputs->type_count == 0 ||
        inputs->type_count != inputs->shape_count) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        open_object(request, NULL);
        put_string(request, "chip", setting->chip);
        bool written = ways[i](request, profiled);
        put_string(request, "cache", setting->cache);
        close_object(request);
        if (written && is_plannable(setting->service, request, kernel)) {
            return true;
        }
        text_free(request);
    }
    return false;
}
