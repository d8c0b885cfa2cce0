#include "core/tensor/operator.h"

#include "core/base/name.h"

static const Name names[OP_COUNT] = {
    [OP_LESS_EQUAL] = {"less_equal", {"le", "<=", "leq", "lte", "less_or_equal"}},
    [OP_GREATER_EQUAL] = {"greater_equal", {"ge", ">=", "geq", "gte", "greater_or_equal"}},
    [OP_LESS] = {"less", {"lt", "<", "less_than"}},
    [OP_GREATER] = {"greater", {"gt", ">", "greater_than"}},
    [OP_EQUAL] = {"equal", {"eq", "=="}},
    [OP_NOT_EQUAL] = {"not_equal", {"ne", "!=", "neq"}},
    [OP_ADD] = {"add", {"+"}},
    [OP_SUB] = {"sub", {"subtract"}},
    [OP_MUL] = {"mul", {"multiply", "*"}},
    [OP_MAXIMUM] = {"maximum", {"max"}},
    [OP_MINIMUM] = {"minimum", {"min"}},
};

const char *operator_name(Operator op)
{
    return names[op].name;
}

bool operator_parse(const char *name, const char *field, Operator *op, Error *error)
{
    int index = 0;
    if (!name_parse(names, OP_COUNT, name, field, &index, error)) {
        return false;
    }
    *op = (Operator)index;
    return true;
}

const char *comparison_sign(Operator op)
{
    static const char *const signs[OP_COMPARISON_COUNT] = {
        [OP_LESS_EQUAL] = "<=", [OP_GREATER_EQUAL] = ">=", [OP_LESS] = "<",
        [OP_GREATER] = ">",     [OP_EQUAL] = "==",         [OP_NOT_EQUAL] = "!="};
    return signs[op];
}
