#include "simulator/host/definition.h"

#include <stdio.h>
#include <string.h>

#include "simulator/host/variants.h"

_Static_assert((int)TS_ATTRIBUTE_OTHER == (int)ATTRIBUTE_KIND_COUNT, "the kinds must match");
_Static_assert((int)TS_HOST_MAX_VALUES == (int)MAX_ATTRIBUTE_VALUES, "the lists must match");

const char *cann_type_name(int32_t type)
{
#define TYPE_NAME(name, number, bits) [number] = "DT_" #name,
    static const char *const names[] = {TS_EACH_CANN_TYPE(TYPE_NAME)};
    bool known = type >= 0 && (size_t)type < sizeof names / sizeof *names && names[type];
    return names[known ? type : TS_HOST_UNDEFINED_TYPE];
}

const char *cann_format_name(uint8_t format)
{
#define FORMAT_NAME(name, number) [number] = #name,
    static const char *const names[UINT8_MAX + 1] = {TS_EACH_CANN_FORMAT(FORMAT_NAME)};
    return names[format];
}

static bool within(size_t count, size_t limit, const char *name, Error *error)
{
    return count <= limit ||
           FAIL(error, ERROR_TOO_LARGE, NULL,
                "The operator goes past Tilescope's limit of %zu for %s.", limit, name);
}

static bool copy_name(char to[API_NAME_SIZE], const char *name, Error *error)
{
    name = name ? name : "";
    return within((size_t)snprintf(to, API_NAME_SIZE, "%s", name), API_NAME_SIZE - 1, name, error);
}

static bool read_parameters(const TsDefinition *definition, bool outputs, Signature *signature,
                            Error *error)
{
    for (size_t i = 0; i < definition->parameter_count; i++) {
        const TsParameter *from = &definition->parameters[i];
        if (from->soc || from->is_output != outputs) {
            continue;
        }
        size_t index = signature->parameter_count;
        if (!within(index + 1, MAX_PARAMETERS, "Input, Output", error)) {
            return false;
        }
        bool listed = !outputs && (definition->value_dependent_inputs >> index & 1);
        Parameter *to = &signature->parameters[signature->parameter_count++];
        to->is_output = outputs;
        to->presence = from->is_optional ? PRESENCE_OPTIONAL : PRESENCE_REQUIRED;
        if (from->is_dynamic) {
            to->presence = PRESENCE_DYNAMIC;
        }
        to->value_dependent = from->value_dependent || listed;
        to->has_initial_value = from->has_initial_value;
        to->initial_value = from->initial_value;
        to->length_from_kernel = from->length_from_kernel;
        signature->input_count += !outputs;
        signature->has_shape_inference |= outputs && from->shape_follows;
        if (!copy_name(to->name, from->name, error)) {
            return false;
        }
    }
    return true;
}

static bool read_attribute(const TsAttribute *from, Attribute *to, Error *error)
{
    if (from->kind == TS_ATTRIBUTE_OTHER) {
        return FAIL(error, ERROR_UNSUPPORTED, NULL,
                    "Tilescope does not model the type of attribute %s.", from->name);
    }
    const char *text = from->text ? from->text : "";
    to->kind = (AttributeKind)from->kind;
    to->required = from->required;
    to->fallback.is_set = from->has_default;
    to->fallback.count = from->count;
    memcpy(to->fallback.integers, from->integers, sizeof from->integers);
    memcpy(to->fallback.floats, from->floats, sizeof from->floats);
    snprintf(to->fallback.text, sizeof to->fallback.text, "%s", text);
    return copy_name(to->name, from->name, error) &&
           within(from->count, MAX_ATTRIBUTE_VALUES, from->name, error) &&
           within(strlen(text), ATTRIBUTE_TEXT_SIZE - 1, from->name, error);
}

static DType field_dtype(const TsField *field)
{
    if (field->is_bool) {
        return DTYPE_BOOL;
    }
    for (DType dtype = 0; !field->is_struct && dtype < DTYPE_COUNT; dtype++) {
        if (dtype_size(dtype) == field->element_size && dtype_is_float(dtype) == field->is_float &&
            (field->is_float || dtype_is_signed(dtype) == field->is_signed)) {
            return dtype;
        }
    }
    return DTYPE_NOT_MODELLED;
}

static bool read_struct(const TsStruct *from, TilingStructs *all, Error *error)
{
    if (!within(all->struct_count + 1, MAX_TILING_STRUCTS, "BEGIN_TILING_DATA_DEF", error) ||
        !within(all->field_count + from->field_count, MAX_STRUCT_FIELDS, "TILING_DATA_FIELD_DEF",
                error)) {
        return false;
    }
    TilingStruct *to = &all->structs[all->struct_count++];
    *to = (TilingStruct){
        .size = from->size, .first_field = all->field_count, .field_count = from->field_count};
    bool ok = copy_name(to->name, from->name, error) &&
              copy_name(to->registered_for, from->registered_for, error);
    for (size_t i = 0; ok && i < from->field_count; i++) {
        const TsField *given = &from->fields[i];
        StructField *field = &all->fields[all->field_count++];
        *field = (StructField){
            .dtype = field_dtype(given),
            .is_struct = given->is_struct,
            .is_array = given->is_array,
            .offset = given->offset,
            .element_size = given->element_size,
            .count = given->count,
        };
        ok = copy_name(field->name, given->name, error) &&
             copy_name(field->type_name, given->type_name, error);
    }
    return ok;
}

static void imply_outputs(Signature *signature)
{
    signature->outputs_are_implied = true;
    for (size_t i = 0; i < signature->input_count && signature->parameter_count < MAX_PARAMETERS;
         i++) {
        if (signature->parameters[i].presence == PRESENCE_REQUIRED) {
            Parameter *output = &signature->parameters[signature->parameter_count++];
            *output = signature->parameters[i];
            output->is_output = true;
            output->value_dependent = false;
        }
    }
}

bool definition_read(const TsDefinition *definition, Signature *signature, SocVariants *variants,
                     Error *error)
{
    if (definition->operator_count == 0) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "The host code defines no operator. Add a class that is derived from OpDef, "
                    "and register it with OP_ADD.");
    }
    if (definition->operator_count > 1) {
        return FAIL(error, ERROR_UNSUPPORTED, NULL,
                    "The host code defines %zu operators. Give Tilescope one at a time.",
                    definition->operator_count);
    }
    memset(signature, 0, sizeof *signature);
    signature->has_tiling = definition->has_tiling;
    signature->has_shape_inference = definition->has_shape_inference;
    bool ok = copy_name(signature->name, definition->name, error) &&
              copy_name(signature->kernel_file, definition->kernel_file, error) &&
              copy_name(signature->kernel_entry, definition->kernel_entry, error) &&
              read_parameters(definition, false, signature, error) &&
              read_parameters(definition, true, signature, error) &&
              within(definition->attribute_count, MAX_ATTRIBUTES, "Attr", error) &&
              within(definition->soc_count, MAX_DECLARED_SOCS, "AddConfig", error);
    for (size_t i = 0; ok && i < definition->attribute_count; i++) {
        ok = read_attribute(&definition->attributes[i],
                            &signature->attributes[signature->attribute_count++], error);
    }
    for (size_t i = 0; ok && i < definition->soc_count; i++) {
        ok = copy_name(signature->socs[signature->soc_count++], definition->socs[i], error);
    }
    for (size_t i = 0; ok && i < definition->struct_count; i++) {
        ok = read_struct(&definition->structs[i], &signature->tiling_structs, error);
    }
    ok = ok && variants_read(definition, signature, variants, error);
    if (ok && signature->parameter_count == signature->input_count) {
        imply_outputs(signature);
    }
    return ok;
}
