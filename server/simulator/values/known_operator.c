#include "simulator/values/known_operator.h"

#include <ctype.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/name.h"
#include "core/chip/support.h"
#include "core/reference/reference.h"

enum {
    OUTPUT = INPUT_COUNT /* its place among the parameters */
};

/* Max and Min are left out, because they often name reductions. */
static const Name operators[OP_COUNT] = {
    [OP_LESS_EQUAL] = {"less_equal", {"less_or_equal"}},
    [OP_GREATER_EQUAL] = {"greater_equal", {"greater_or_equal"}},
    [OP_LESS] = {"less", {"less_than"}},
    [OP_GREATER] = {"greater", {"greater_than"}},
    [OP_EQUAL] = {"equal", {NULL}},
    [OP_NOT_EQUAL] = {"not_equal", {NULL}},
    [OP_ADD] = {"add", {NULL}},
    [OP_SUB] = {"sub", {"subtract"}},
    [OP_MUL] = {"mul", {"multiply"}},
    [OP_MAXIMUM] = {"maximum", {NULL}},
    [OP_MINIMUM] = {"minimum", {NULL}},
};

/* The length of an ending such as Custom or V2, which says nothing of the meaning; or 0. */
static size_t neutral_ending(const char *name, size_t length)
{
    static const char *const endings[] = {"_", "custom", "template", "sample", "kernel", "op"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t size = strlen(endings[i]);
        if (size < length && strncasecmp(name + length - size, endings[i], size) == 0) {
            return size;
        }
    }
    bool is_version = length > 2 && tolower((unsigned char)name[length - 2]) == 'v' &&
                      isdigit((unsigned char)name[length - 1]);
    return is_version ? 2 : 0;
}

static int find_by_name(const Signature *signature)
{
    char stem[API_NAME_SIZE];
    size_t length = strnlen(signature->name, sizeof stem - 1);
    for (size_t ending = 0; (ending = neutral_ending(signature->name, length)) > 0;) {
        length -= ending;
    }
    memcpy(stem, signature->name, length);
    stem[length] = '\0';
    return name_find(operators, OP_COUNT, stem);
}

/* Two plain inputs and one plain output, which are all laid out alike. */
static bool is_binary(const Signature *signature, size_t variant)
{
    bool plain = signature->input_count == INPUT_COUNT &&
                 signature->parameter_count == INPUT_COUNT + 1 && signature->attribute_count == 0;
    for (size_t i = 0; plain && i < signature->parameter_count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        plain = parameter->presence == PRESENCE_REQUIRED && !parameter->value_dependent &&
                !parameter->length_from_kernel &&
                parameter->dtypes[variant] != DTYPE_NOT_MODELLED &&
                parameter->cann_formats[variant] == signature->parameters[0].cann_formats[variant];
    }
    return plain;
}

static bool types_suit(Operator op, const Parameter *parameters, size_t variant)
{
    DType input = parameters[0].dtypes[variant], output = parameters[OUTPUT].dtypes[variant];
    if (parameters[1].dtypes[variant] != input) {
        return false;
    }
    if (operator_compares(op)) {
        return dtype_size(output) == 1;
    }
    /* NumPy and PyTorch both refuse to subtract bools. */
    return output == input && !(op == OP_SUB && input == DTYPE_BOOL);
}

bool known_operator_by_name(const Signature *signature, Operator *op)
{
    int found = find_by_name(signature);
    *op = found < 0 ? OP_COUNT : (Operator)found;
    return found >= 0;
}

bool known_operator_fits(Operator op, const Signature *signature, size_t variant)
{
    return is_binary(signature, variant) && types_suit(op, signature->parameters, variant);
}

bool known_operator_find(const Signature *signature, size_t variant, Operator *op)
{
    int found = find_by_name(signature);
    if (found < 0 || !known_operator_fits((Operator)found, signature, variant)) {
        return false;
    }
    *op = (Operator)found;
    return true;
}

static ValueRules case_value_rules(const Case *a_case)
{
    const Family *family = a_case->chip.family;
    return support_value_rules(family->generation, family_saturates(family, false));
}

/* Copies unsigned integers into a wider type, or their low bytes into a narrower one. */
static void copy_unsigned(const Tensor *from, Tensor *to)
{
    uint64_t count = shape_elements(&from->shape);
    unsigned size = dtype_size(to->dtype);
    for (uint64_t i = 0; i < count; i++) {
        value_store(to->data, i, size, tensor_get(from, i));
    }
}

/* There are no exact answers for uint16 and uint32, so they are worked out as uint64. */
static bool compute_as_uint64(Problem problem, Tensor *output, Error *error)
{
    Tensor wide[INPUT_COUNT + 1] = {0};
    bool made = tensor_create(operator_output(problem.op, DTYPE_UINT64), &output->shape,
                              &wide[OUTPUT], error);
    for (size_t i = 0; made && i < INPUT_COUNT; i++) {
        made = tensor_create(DTYPE_UINT64, &problem.inputs[i].shape, &wide[i], error);
        if (made) {
            copy_unsigned(&problem.inputs[i], &wide[i]);
        }
    }
    if (made) {
        problem.inputs = wide;
        reference_compute(&problem, &wide[OUTPUT], NULL);
        copy_unsigned(&wide[OUTPUT], output);
    }
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        tensor_free(&wide[i]);
    }
    return made;
}

static bool compute(const Problem *problem, DType dtype, Tensor *output, Error *error)
{
    DType input = problem->inputs[0].dtype;
    if (!tensor_create(operator_output(problem->op, input), &problem->broadcast->output, output,
                       error)) {
        return false;
    }
    if (input < DTYPE_INPUT_COUNT) {
        reference_compute(problem, output, NULL);
    } else if (!compute_as_uint64(*problem, output, error)) {
        tensor_free(output);
        return false;
    }
    output->dtype = dtype; /* A comparison's bytes are the same as bool, int8 and uint8. */
    return true;
}

/* An Equal may give one answer for the whole tensors, and a comparison may pack its bits. */
static bool output_is_reduced(const Case *a_case, const Tensor *inputs)
{
    const CaseTensor *output = &a_case->tensors[OUTPUT];
    uint64_t least = smaller(shape_elements(&inputs[0].shape), shape_elements(&inputs[1].shape));
    return output->present && shape_elements(&output->shape) < least;
}

OracleResult known_operator_answer(Operator op, const Signature *signature, const Case *a_case,
                                   const Tensor *inputs, Tensor *expected, Error *error)
{
    Broadcast broadcast;
    if (!broadcast_shapes(&inputs[0].shape, &inputs[1].shape, NULL, &broadcast, error)) {
        return ORACLE_DECLINED;
    }
    const Parameter *output = &signature->parameters[OUTPUT];
    if (output_is_reduced(a_case, inputs)) {
        error_set(error, ERROR_UNSUPPORTED, NULL,
                  "%s has fewer elements than the inputs, so this is not the %s that Tilescope "
                  "knows.",
                  output->name, operator_name(op));
        return ORACLE_DECLINED;
    }
    const Problem problem = {
        .op = op,
        .saturate = value_rules_saturate(case_value_rules(a_case), inputs[0].dtype),
        .broadcast = &broadcast,
        .inputs = inputs,
    };
    return compute(&problem, output->dtypes[a_case->variant], &expected[OUTPUT], error)
               ? ORACLE_ANSWERED
               : ORACLE_DECLINED;
}
