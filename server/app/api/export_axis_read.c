#include "app/api/export_axis_read.h"

#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "planner/recipe/program.h"

static const Name operator_names[AXIS_OPERATOR_COUNT] = {
    [AXIS_SUM] = {"sum", {"reduce_sum"}},
    [AXIS_MEAN] = {"mean", {"reduce_mean"}},
    [AXIS_MAX] = {"reduce_max", {"amax", "max", "maximum"}},
    [AXIS_MIN] = {"reduce_min", {"amin", "min", "minimum"}},
    [AXIS_SOFTMAX] = {.name = "softmax"},
};

/* A name such as "max" is element-wise unless an axis is given. */
bool asks_for_axis(const Json *body)
{
    const char *name = json_text(json_member(body, "op"));
    Operator elementwise;
    Error ignored;
    return json_member(body, "axis") || json_member(body, "axes") ||
           json_member(body, "keep_dims") ||
           (name && name_find(operator_names, AXIS_OPERATOR_COUNT, name) >= 0 &&
            !operator_parse(name, "op", &elementwise, &ignored));
}

static bool refuse_other_fields(const Json *body, Error *error)
{
    static const char *const fields[] = {"operands",  "method",      "source",       "names",
                                         "saturate",  "kernel_type", "cache",        "shape2",
                                         "broadcast", "scheme",      "tile_length",  "buffers",
                                         "copy",      "tiling",      "compare_count"};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (json_member(body, fields[i])) {
            return FAIL(error, ERROR_INVALID, fields[i],
                        "{%s} does not apply to an operator along an axis. Leave it out.",
                        fields[i]);
        }
    }
    return true;
}

static bool refuse_axes(const char *field, Error *error)
{
    return FAIL(error, ERROR_INVALID, field,
                "{%s} must be a whole number from -%d to %d, or a list of 1 to %d of them.", field,
                MAX_RANK, MAX_RANK - 1, MAX_RANK);
}

static bool add_axis(AxisRequest *request, double axis)
{
    if (request->count == MAX_RANK || !(axis >= -MAX_RANK && axis < MAX_RANK) ||
        axis != (int)axis) {
        return false;
    }
    request->axes[request->count++] = (int)axis;
    return true;
}

/* The item is a number, or text such as "1, 2" or "[-1]". */
static bool add_axes(AxisRequest *request, const Json *item)
{
    static const char separators[] = ", \t[]()";
    const char *text = json_text(item);
    if (!text) {
        double axis = 0;
        Error ignored;
        return json_as_double(item, "axis", &axis, &ignored) && add_axis(request, axis);
    }
    for (char *end; *(text += strspn(text, separators)); text = end) {
        long axis = strtol(text, &end, 10);
        if (end == text || !strchr(separators, *end) || !add_axis(request, (double)axis)) {
            return false;
        }
    }
    return true;
}

static bool read_axes(const Json *body, AxisRequest *request, Error *error)
{
    if (json_member(body, "axis") && json_member(body, "axes")) {
        return FAIL(error, ERROR_INVALID, "axes", "Give {%s} or {%s}, not both.", "axis", "axes");
    }
    const char *field = json_member(body, "axes") ? "axes" : "axis";
    const Json *member = json_member(body, field);
    if (!member) {
        return add_axis(request, -1);
    }
    bool valid = json_is_array(member) || add_axes(request, member);
    JSON_EACH (item, json_is_array(member) ? member : NULL) {
        valid = valid && add_axes(request, item);
    }
    return (valid && request->count > 0) || refuse_axes(field, error);
}

bool read_axis_request(const Json *body, AxisRequest *request, Error *error)
{
    int op = 0;
    const char *name = json_text(json_member(body, "op"));
    if (name && name_find(operator_names, AXIS_OPERATOR_COUNT, name) < 0 &&
        operator_parse(name, "op", &(Operator){0}, &(Error){0})) {
        return FAIL(error, ERROR_INVALID, "op",
                    "%s works element by element, so leave out {axis} and {keep_dims}.", name);
    }
    if (!refuse_other_fields(body, error) || !json_require(body, "op", "\"sum\"", error) ||
        !json_get_name(body, "op", operator_names, AXIS_OPERATOR_COUNT, &op, error)) {
        return false;
    }
    *request = (AxisRequest){.op = (AxisOperator)op};
    if (op == AXIS_SOFTMAX && json_member(body, "keep_dims")) {
        return FAIL(error, ERROR_INVALID, "keep_dims",
                    "A softmax keeps its input's shape. Leave out {keep_dims}.");
    }
    return read_axes(body, request, error) &&
           json_get_bool(body, "keep_dims", &request->keep_dims, error);
}

Shape usual_axis_shape(const AxisRequest *request)
{
    Shape shape = {2, {4096, 1024}};
    for (const int64_t *axis = request->axes; axis < request->axes + request->count; axis++) {
        while (*axis >= shape.rank || *axis < -shape.rank) {
            shape.axes[0] /= 4;
            shape.axes[shape.rank - 1] = 4;
            shape.axes[shape.rank++] = 1024;
        }
    }
    return shape;
}
