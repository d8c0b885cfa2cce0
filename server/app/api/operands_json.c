#include "app/api/operands_json.h"

#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/json/write.h"

static bool read_operand(const Json *json, const char *dtype_text, OperandList *list, Error *error)
{
    int index = list->declared.buffer_count;
    if (!json_is_object(json)) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "It must be an object of {name}, {role} and {dtype}.");
    }
    char numbered[BUFFER_NAME_SIZE];
    snprintf(numbered, sizeof numbered, "operand%d", index);
    const char *name = numbered;
    int role = 0;
    DType dtype = DTYPE_COUNT;
    if (!JSON_ALLOW(json, error, "name", "role", "dtype") ||
        !json_get_string(json, "name", &name, error) ||
        !json_require(json, "role", "\"input\"", error) ||
        !json_get_name(json, "role", operand_roles, COUNT_OF(operand_roles), &role, error) ||
        (!dtype_text && !json_require(json, "dtype", "\"float16\"", error)) ||
        !json_get_string(json, "dtype", &dtype_text, error) ||
        !dtype_parse(dtype_text, DTYPE_COUNT, "dtype", &dtype, error)) {
        return false;
    }
    KernelOperand operand = {.name = name, .role = (Role)role, .dtype = dtype};
    if (!operand_declare(&operand, &list->declared, error)) {
        return false;
    }
    operand.name = list->declared.buffers[index].name;
    list->operands[index] = operand;
    return true;
}

bool refuse_recipe_fields(const Json *body, const char *allowed, Error *error)
{
    static const char *const recipe_fields[] = {"op", "method", "source", "names"};
    for (size_t i = 0; i < COUNT_OF(recipe_fields); i++) {
        if (json_member(body, recipe_fields[i]) && strcmp(recipe_fields[i], allowed) != 0) {
            return FAIL(error, ERROR_INVALID, "operands",
                        "{operands} describes a kernel that has no recipe, so leave out {%s}.",
                        recipe_fields[i]);
        }
    }
    return true;
}

bool read_operand_list(const Json *body, const char *dtype, OperandList *list, Error *error)
{
    const Json *array = json_member(body, "operands");
    list->declared.buffer_count = list->declared.instruction_count = 0;
    JSON_EACH (item, json_is_array(array) ? array : NULL) {
        if (!read_operand(item, dtype, list, error)) {
            return FAIL(error, ERROR_INVALID, "operands", "In {operands}[%d]: %s",
                        list->declared.buffer_count, error->message);
        }
    }
    return true;
}

bool read_operands(const Json *body, KernelDescription *description, OperandList *list,
                   Error *error)
{
    const char *dtype = NULL;
    if (!refuse_recipe_fields(body, "", error) || !json_get_string(body, "dtype", &dtype, error) ||
        !read_operand_list(body, dtype, list, error)) {
        return false;
    }
    description->by = DESCRIBED_BY_OPERANDS;
    description->operands = list->operands;
    description->operand_count = (size_t)list->declared.buffer_count;
    return true;
}

void put_operands(Text *out, const KernelDescription *description)
{
    open_array(out, "operands");
    for (size_t i = 0; i < description->operand_count; i++) {
        const KernelOperand *operand = &description->operands[i];
        open_object(out, NULL);
        put_string(out, "name", operand->name);
        put_string(out, "role", operand_roles[operand->role].name);
        put_string(out, "dtype", dtype_name(operand->dtype));
        close_object(out);
    }
    close_array(out);
}
