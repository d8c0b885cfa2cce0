#include "planner/codegen/interface_part.h"

#include <ctype.h>

#include "core/chip/soc.h"

#define INDENT "        "

const char *msopgen_type_name(DType dtype)
{
    return dtype == DTYPE_FLOAT32 ? "float" : dtype == DTYPE_BFLOAT16 ? "bf16" : dtype_name(dtype);
}

void write_cann_type(DType dtype, Text *out)
{
    text_add_in_case(out, msopgen_type_name(dtype), toupper);
}

static const char *format_name(const Interface *interface, size_t variant)
{
    return *interface->formats[variant] ? interface->formats[variant] : "ND";
}

static void write_json_tensor(const Interface *interface, const DeclaredTensor *tensor, Text *out)
{
    text_printf(out, "%s" INDENT "    {\"name\": \"%s\", \"param_type\": \"required\",\n",
                out->length > 0 ? ",\n" : "", tensor->name);
    for (size_t i = 0; i < interface->variant_count; i++) {
        text_printf(out, "%s\"%s\"", i ? ", " : INDENT "     \"format\": [",
                    format_name(interface, i));
    }
    for (size_t i = 0; i < interface->variant_count; i++) {
        text_printf(out, "%s\"%s\"", i ? ", " : "],\n" INDENT "     \"type\": [",
                    msopgen_type_name(tensor->dtypes[i]));
    }
    text_add(out, "]}");
}

static const struct {
    const char *json_name, *setter;
} attribute_kinds[] = {[DECLARED_BOOL] = {"bool", "Bool"},
                       [DECLARED_INT] = {"int", "Int"},
                       [DECLARED_LIST_INT] = {"list_int", "ListInt"}};

/* `brackets` are the two characters around a list. */
static void write_default(const DeclaredAttribute *attribute, const char *brackets, Text *out)
{
    if (attribute->kind == DECLARED_BOOL) {
        text_add(out, attribute->values[0] ? "true" : "false");
    } else if (attribute->kind == DECLARED_INT) {
        text_printf(out, "%jd", attribute->values[0]);
    } else {
        text_append(out, brackets, 1);
        for (size_t i = 0; i < attribute->count; i++) {
            text_printf(out, "%s%jd", i ? ", " : "", attribute->values[i]);
        }
        text_add(out, brackets + 1);
    }
}

static void bind_attributes(const Interface *interface, Bindings *bindings)
{
    Text *json = binding(bindings, "json_attributes");
    for (size_t i = 0; i < interface->attribute_count; i++) {
        const DeclaredAttribute *attribute = &interface->attributes[i];
        text_printf(json,
                    "%s" INDENT "    {\"name\": \"%s\", \"param_type\": \"optional\", "
                    "\"type\": \"%s\", \"default_value\": ",
                    i ? ",\n" : "", attribute->name, attribute_kinds[attribute->kind].json_name);
        write_default(attribute, "[]", json);
        text_add(json, "}");

        Text *code = binding_line(bindings, "declarations");
        text_printf(code, INDENT "this->Attr(\"%s\").AttrType(OPTIONAL).%s(", attribute->name,
                    attribute_kinds[attribute->kind].setter);
        write_default(attribute, "{}", code);
        text_add(code, ");");
    }
}

/* Declares a tensor with the variants that `chip` serves, or with all if that is NULL. */
static void write_declaration(const Interface *interface, size_t index, const Chip *chip, Text *out)
{
    const DeclaredTensor *tensor = &interface->tensors[index];
    text_printf(out, INDENT "%s%s(\"%s\").ParamType(REQUIRED)", chip ? "older." : "this->",
                index < interface->input_count ? "Input" : "Output", tensor->name);
    static const char *const lists[] = {"DataType", "Format", "UnknownShapeFormat"};
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++) {
        text_printf(out, "\n" INDENT "    .%s({", lists[list]);
        for (size_t variant = 0, listed = 0; variant < interface->variant_count; variant++) {
            if (chip && !interface_serves(interface, chip, variant)) {
                continue;
            }
            text_add(out, listed == 0 ? "" : listed % 6 ? ", " : ",\n" INDENT INDENT);
            listed++;
            if (list == 0) {
                text_add(out, "ge::DT_");
                write_cann_type(tensor->dtypes[variant], out);
            } else {
                text_printf(out, "ge::FORMAT_%s", format_name(interface, variant));
            }
        }
        text_add(out, "})");
    }
    text_add(out, ";");
}

static bool serves_all(const Interface *interface, const Chip *chip)
{
    bool all = true;
    for (size_t variant = 0; variant < interface->variant_count; variant++) {
        all &= interface_serves(interface, chip, variant);
    }
    return all;
}

static void bind_chips(const Interface *interface, Bindings *bindings)
{
    const Chip *older = NULL;
    for (size_t i = 0; i < interface->chip_count; i++) {
        const Chip *chip = &interface->chips[i];
        bool has_all = serves_all(interface, chip);
        Text *config = binding_line(bindings, "configs");
        text_add(config, INDENT "this->AICore().AddConfig(\"");
        text_add_in_case(config, soc_build_name(chip), tolower);
        text_add(config, has_all ? "\");" : "\", older);");
        text_printf(binding(bindings, "msopgen_socs"), "%sai_core-%s", i ? "," : "",
                    soc_msopgen_name(chip));
        older = has_all ? older : chip;
    }
    binding(bindings, "fewer_declarations");
    for (size_t i = 0; older && i < interface->tensor_count; i++) {
        write_declaration(interface, i, older, binding_line(bindings, "fewer_declarations"));
    }
}

void bind_interface(const Interface *interface, Bindings *bindings)
{
    bind_string(bindings, "Name", interface->name.camel);
    bind_string(bindings, "name", interface->name.snake);
    bind_string(bindings, "UPPER", interface->name.upper);
    bind_string(bindings, "chip", interface->chips[0].name);
    bind_number(bindings, "input_count", interface->input_count);
    bind_number(bindings, "tensor_count", interface->tensor_count);
    for (size_t i = 0; i < interface->tensor_count; i++) {
        const char *list = i < interface->input_count ? "json_inputs" : "json_outputs";
        write_json_tensor(interface, &interface->tensors[i], binding(bindings, list));
        write_declaration(interface, i, NULL, binding_line(bindings, "declarations"));
        text_printf(binding(bindings, "kernel_parameters"), "%sGM_ADDR %s", i ? ", " : "",
                    interface_argument(interface, i).text);
    }
    bind_attributes(interface, bindings);
    bind_chips(interface, bindings);
    bind_template(bindings, "definition", "definition.cpp.in");
}

void bind_copies(Bindings *bindings, const Interface *interface, bool force_plain)
{
    bool plain = force_plain || !interface_has_copy_pad(interface), pad = false;
    for (size_t i = 0; !force_plain && i < interface->chip_count; i++) {
        pad |= interface->chips[i].family->has_copy_pad;
    }
    bind_flag(bindings, "plain", plain);
    bind_flag(bindings, "pad_copies", pad);
    bind_flag(bindings, "mixed_copies", plain && pad);
}
