#include "app/api/tensor_json.h"

#include <math.h>

#include "core/base/arithmetic.h"
#include "core/tensor/generate.h"

/* Reports an error that is about a member of the tensor under the tensor's own field. */
static bool fail_within(const char *field, Error *error)
{
    return FAIL(error, error->kind, field, "In {%s}: %s", field, error->message);
}

static bool check_regular(const Json *json, const Shape *shape, int axis, const char *field,
                          Error *error)
{
    bool regular = axis == shape->rank
                       ? !json_is_array(json)
                       : json_is_array(json) && json_count(json) == shape->axes[axis];
    if (!regular) {
        return FAIL(
            error, ERROR_INVALID, field,
            "{%s} is ragged at axis %d: its rows differ in length or depth. Make them alike.",
            field, axis);
    }
    for (const Json *item = axis < shape->rank ? json_first(json) : NULL; item;
         item = json_next(item)) {
        if (!check_regular(item, shape, axis + 1, field, error)) {
            return false;
        }
    }
    return true;
}

static bool read_nested_shape(const Json *json, const char *field, Shape *shape, Error *error)
{
    *shape = (Shape){0};
    for (const Json *level = json; json_is_array(level); level = json_first(level)) {
        if (!shape_append(shape, json_count(level), field, error)) {
            return false;
        }
    }
    return check_regular(json, shape, 0, field, error);
}

bool read_tensor_shape(const Json *json, const char *field, Shape *shape, Error *error)
{
    if (!json_is_object(json)) {
        return read_nested_shape(json, field, shape, error);
    }
    const Json *data = json_member(json, "data");
    if (!JSON_ALLOW(json, error, "shape", "data", "seed", "range", "edge_values") ||
        !json_require(json, "shape", "[8, 2048]", error) ||
        !json_get_shape(json, "shape", shape, error)) {
        return fail_within(field, error);
    }
    if (data ? json_count(json) > 2 : !json_member(json, "seed")) {
        return FAIL(error, ERROR_INVALID, field,
                    "Beside its shape, {%s} takes either \"data\", or a \"seed\" to generate from.",
                    field);
    }
    Shape given = {0};
    if (data && !read_nested_shape(data, field, &given, error)) {
        return false;
    }
    char text[SHAPE_TEXT_SIZE];
    return !data || shape_elements(&given) == shape_elements(shape) ||
           FAIL(error, ERROR_INVALID, field, "{%s} has %ju values, but its shape %s needs %ju.",
                field, shape_elements(&given), shape_format(shape, text), shape_elements(shape));
}

static bool read_values(const Json *json, const char *field, Tensor *tensor, uint64_t *index,
                        Error *error)
{
    if (json_is_array(json)) {
        JSON_EACH (item, json) {
            if (!read_values(item, field, tensor, index, error)) {
                return false;
            }
        }
        return true;
    }
    Bits bits = 0;
    if (!json_as_value(json, field, tensor->dtype, &bits, error)) {
        return FAIL(error, error->kind, field, "Element %ju of {%s}: %s", *index, field,
                    error->message);
    }
    assert(*index < shape_elements(&tensor->shape));
    value_store(tensor->data, (*index)++, dtype_size(tensor->dtype), bits);
    return true;
}

static bool is_ordered(Bits low, Bits high, DType dtype)
{
    if (!dtype_is_float(dtype)) {
        return (low ^ value_lowest(dtype)) <= (high ^ value_lowest(dtype));
    }
    double span = value_to_double(high, dtype) - value_to_double(low, dtype);
    return isfinite(span) && span >= 0;
}

static bool read_range(const Json *range, DType dtype, Generator *generator, Error *error)
{
    if (json_text(range) && name_equal(json_text(range), "full")) {
        generator->low = value_lowest(dtype);
        generator->high = value_highest(dtype);
        return true;
    }
    bool is_pair = json_is_array(range) && json_count(range) == 2;
    if (is_pair &&
        (!json_as_value(json_first(range), "range", dtype, &generator->low, error) ||
         !json_as_value(json_next(json_first(range)), "range", dtype, &generator->high, error))) {
        return false;
    }
    return (is_pair && is_ordered(generator->low, generator->high, dtype)) ||
           FAIL(error, ERROR_INVALID, "range",
                "{range} must be \"full\", or two finite values with the lower first, such as [-1, "
                "1].");
}

static bool read_edge_share(const Json *json, double *share, Error *error)
{
    Bits bits = 0;
    bool read = json_as_value(json, "edge_values", DTYPE_FLOAT32, &bits, error);
    *share = value_to_double(bits, DTYPE_FLOAT32);
    /* Enough that every pair of edge values meets within a few thousand elements. */
    *share = json_is_true(json) ? 0.5 : *share;
    return (read && *share >= 0 && *share <= 1) ||
           FAIL(error, ERROR_INVALID, "edge_values",
                "{edge_values} must be true, false, or a share from 0 to 1.");
}

static bool read_generator(const Json *json, DType dtype, Generator *generator, Error *error)
{
    const Json *range = json_member(json, "range"), *edges = json_member(json, "edge_values");
    *generator = generator_default(dtype, 0);
    return json_get_uint(json, "seed", 0, UINT64_MAX, &generator->seed, error) &&
           (!range || read_range(range, dtype, generator, error)) &&
           (!edges || read_edge_share(edges, &generator->edge_share, error));
}

bool read_tensor_data(const Json *json, const char *field, Pool *pool, Tensor *tensor, Error *error)
{
    const Json *values = json_is_object(json) ? json_member(json, "data") : json;
    if (values) {
        return read_values(values, field, tensor, &(uint64_t){0}, error);
    }
    Generator generator;
    if (!read_generator(json, tensor->dtype, &generator, error)) {
        return fail_within(field, error);
    }
    tensor_generate(tensor, &generator, pool);
    return true;
}
