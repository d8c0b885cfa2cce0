#include "app/api/operands_json.h"

#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/json/write.h"

static const Name roles[] = {
    [ROLE_INPUT] = {"input", {"in", "VECIN"}},
    [ROLE_OUTPUT] = {"output", {"out", "VECOUT"}},
    [ROLE_TEMPORARY] = {"temp", {"temporary", "tmp", "VECCALC"}},
};

static bool read_operand(const Json *json, const char *dtype_text, Program *program, Error *error)
{
    if (!json_is_object(json)) {
        return FAIL(error, ERROR_INVALID, NULL, "It must be an object of name, role and dtype.");
    }
    char numbered[BUFFER_NAME_SIZE];
    snprintf(numbered, sizeof numbered, "operand%d", program->buffer_count);
    const char *name = numbered;
    int role = 0;
    DType dtype = DTYPE_COUNT;
    Slot slot = NO_SLOT;
    if (!JSON_ALLOW(json, error, "name", "role", "dtype") ||
        !json_get_string(json, "name", &name, error) ||
        !json_require(json, "role", "\"input\"", error) ||
        !json_get_name(json, "role", roles, COUNT_OF(roles), &role, error) ||
        (!dtype_text && !json_require(json, "dtype", "\"float16\"", error)) ||
        !json_get_string(json, "dtype", &dtype_text, error) ||
        !dtype_parse(dtype_text, DTYPE_COUNT, "dtype", &dtype, error)) {
        return false;
    }
    if (!*name || program_find_buffer(program, name) != NO_SLOT) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "\"%.60s\" is empty or taken. Give it another name.", name);
    }
    return program_add_buffer(program, name, (Role)role, dtype, NULL, &slot, error);
}

bool read_operands(const Json *body, Program *program, Error *error)
{
    static const char *const recipe_fields[] = {"op", "method", "source", "names"};
    for (size_t i = 0; i < COUNT_OF(recipe_fields); i++) {
        if (json_member(body, recipe_fields[i])) {
            return FAIL(error, ERROR_INVALID, "operands",
                        "operands describes a kernel that has no recipe, so leave out %s.",
                        recipe_fields[i]);
        }
    }
    const char *dtype = NULL;
    if (!json_get_string(body, "dtype", &dtype, error)) {
        return false;
    }
    const Json *list = json_member(body, "operands");
    program->buffer_count = program->instruction_count = 0;
    bool copies_something = false;
    JSON_EACH (item, json_is_array(list) ? list : NULL) {
        if (!read_operand(item, dtype, program, error)) {
            return FAIL(error, ERROR_INVALID, "operands", "In operands[%d]: %s",
                        program->buffer_count, error->message);
        }
        copies_something |= program->buffers[program->buffer_count - 1].role != ROLE_TEMPORARY;
    }
    return copies_something ||
           FAIL(error, ERROR_INVALID, "operands",
                "operands must be an array with an input or an output, such as [{\"name\": \"x\", "
                "\"role\": \"input\", \"dtype\": \"float16\"}].");
}

void put_operands(Text *out, const Program *program)
{
    open_array(out, "operands");
    for (int slot = 0; slot < program->buffer_count; slot++) {
        const Buffer *buffer = &program->buffers[slot];
        open_object(out, NULL);
        put_string(out, "name", buffer->name);
        put_string(out, "role", roles[buffer->role].name);
        put_string(out, "dtype", dtype_name(buffer->dtype));
        close_object(out);
    }
    close_array(out);
}
