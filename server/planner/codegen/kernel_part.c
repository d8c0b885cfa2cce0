#include "planner/codegen/kernel_part.h"

#include <ctype.h>
#include <stdio.h>

#include "planner/codegen/elementwise_kernel.h"
#include "planner/codegen/method_text.h"

/* A set of Generations, one bit each. */
typedef unsigned GenerationSet;

void method_list_add(MethodList *methods, const Draft *draft, const Kernel *kernel, DType dtype)
{
    Text code = {0};
    write_method(draft, kernel, &code);
    size_t i = 0;
    while (i < methods->count &&
           (code.failed || strcmp(text_string(&methods->items[i].code), text_string(&code)) != 0 ||
            strcmp(methods->items[i].name, kernel->method) != 0)) {
        i++;
    }
    if (i == methods->count) {
        methods->items[methods->count++].code = code;
        snprintf(methods->items[i].name, METHOD_NAME_SIZE, "%s", kernel->method);
    } else {
        text_free(&code);
    }
    methods->items[i].types[kernel->chip.family->generation] |= DTYPE_BIT(dtype);
}

void method_list_free(MethodList *methods)
{
    for (size_t i = 0; i < methods->count; i++) {
        text_free(&methods->items[i].code);
    }
}

/* Some types, on each of some generations. No generations stands for all that have the types. */
typedef struct {
    DTypeSet types;
    GenerationSet generations;
} Scope;

static GenerationSet generations_with(const DTypeSet types[GENERATION_COUNT], DType dtype)
{
    GenerationSet set = 0;
    for (Generation generation = 0; generation < GENERATION_COUNT; generation++) {
        set |= types[generation] & DTYPE_BIT(dtype) ? 1U << generation : 0;
    }
    return set;
}

/* Says in the fewest scopes where a method is used, among `all` that the operator serves. */
static size_t find_scopes(const DTypeSet *own, const DTypeSet *all, Scope scopes[DTYPE_COUNT])
{
    size_t count = 0;
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        GenerationSet set = generations_with(own, dtype);
        if (set == 0) {
            continue;
        }
        set = set == generations_with(all, dtype) ? 0 : set;
        size_t i = 0;
        while (i < count && scopes[i].generations != set) {
            i++;
        }
        if (i == count) {
            scopes[count++] = (Scope){.generations = set};
        }
        scopes[i].types |= DTYPE_BIT(dtype);
    }
    return count;
}

static void write_condition(const Interface *interface, Scope scope, const char *lead, Text *out)
{
    const char *joint = "(";
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (scope.types & DTYPE_BIT(dtype)) {
            text_printf(out, "%sORIG_DTYPE_%s == DT_", joint, lead);
            write_cann_type(dtype, out);
            joint = " || ";
        }
    }
    joint = ") && (";
    for (size_t i = 0; i < interface->chip_count; i++) {
        const Family *family = interface->chips[i].family;
        if (scope.generations & 1U << family->generation) {
            text_printf(out, "%s__CCE_AICORE__ == %u", joint,
                        family_compiler_macros(family)->aicore);
            scope.generations &= ~(1U << family->generation);
            joint = " || ";
        }
    }
    text_add(out, ")");
}

/* Writes names alone, which need no translation: "int8, uint8 (Ascend310P)". */
static void write_scope(const Interface *interface, Scope scope, Text *out)
{
    const char *joint = "";
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (scope.types & DTYPE_BIT(dtype)) {
            text_printf(out, "%s%s", joint, dtype_name(dtype));
            joint = ", ";
        }
    }
    joint = " (";
    for (size_t i = 0; i < interface->chip_count; i++) {
        const Family *family = interface->chips[i].family;
        if (scope.generations & 1U << family->generation) {
            text_printf(out, "%s%s", joint, family->name);
            joint = ", ";
        }
    }
    text_add(out, scope.generations ? ")" : "");
}

static void bind_method(Draft *draft, const MethodList *methods, size_t index, const DTypeSet *all)
{
    const Interface *interface = &draft->export->interface;
    const char *lead = text_string(binding(&draft->bindings, "LEAD"));
    const char *name = methods->items[index].name;
    Scope scopes[DTYPE_COUNT];
    size_t count = find_scopes(methods->items[index].types, all, scopes);
    Text *code = binding(&draft->bindings, "methods"), places = {0};
    for (size_t i = 0; i < count; i++) {
        if (methods->count > 1) {
            text_add(code, i > 0 ? " || \\\n    " : index > 0 ? "#elif " : "#if ");
            write_condition(interface, scopes[i], lead, code);
            text_add(code, i + 1 == count ? "\n" : "");
        }
        text_add(&places, i > 0 ? "; " : "");
        write_scope(interface, scopes[i], &places);
    }
    if (*name) {
        text_printf(code, "// %s \"%s\": %s\n",
                    template_words(&draft->bindings, TRANSLATABLE("The method")), name,
                    text_string(&places));
        text_printf(binding_line(&draft->bindings, "method_rows"), "| `%s` | %s |", name,
                    text_string(&places));
    }
    text_add(code, text_string(&methods->items[index].code));
    code->failed |= places.failed || methods->items[index].code.failed;
    text_free(&places);
}

static void bind_methods(Draft *draft, const MethodList *methods)
{
    DTypeSet all[GENERATION_COUNT] = {0};
    for (size_t i = 0; i < methods->count; i++) {
        for (Generation generation = 0; generation < GENERATION_COUNT; generation++) {
            all[generation] |= methods->items[i].types[generation];
        }
    }
    binding(&draft->bindings, "method_rows");
    for (size_t i = 0; i < methods->count; i++) {
        bind_method(draft, methods, i, all);
    }
    bind_string(&draft->bindings, "methods", methods->count > 1 ? "#endif\n" : "");
}

static void bind_tensor(Draft *draft, size_t index)
{
    const ExportRequest *request = draft->request;
    const Interface *interface = &draft->export->interface;
    Bindings *bindings = &draft->bindings;
    ArgumentName argument = interface_argument(interface, index);
    const char *name = argument.text;
    bool is_input = index < interface->input_count;
    Text *open = binding_line(bindings, "open_tensors");
    text_add(open, is_input ? "    Input<" : "    Output<");
    if (!is_input && request->kind == EXPORT_RECIPE && operator_compares(request->kernel.op)) {
        text_add(open, "bool"); /* It may be declared as int8 too. */
    } else {
        text_add(open, "DTYPE_");
        text_add_in_case(open, interface->tensors[index].name, toupper);
    }
    text_printf(open, "> %s_(tiles, %s, tilingData", name, name);
    text_printf(binding(bindings, "tiles"), "%s%s_.Tile()", index > 0 ? ", " : "", name);
    if (is_input) {
        text_printf(open, ", %zu);", index);
        text_printf(binding_line(bindings, "copy_in"), "        %s_.CopyIn(%s);", name,
                    export_broadcasts(request, interface) ? "Method::KEEPS_INPUTS" : "");
    } else {
        text_printf(open, ".tileBytes[%zu]);", index);
        text_printf(binding_line(bindings, "copy_out"), "        %s_.CopyOut();", name);
    }
}

void bind_kernel(Draft *draft, const MethodList *methods)
{
    const Interface *interface = &draft->export->interface;
    const char *lead = interface->tensors[elementwise_lead(draft)].name;
    text_add_in_case(binding(&draft->bindings, "LEAD"), lead, toupper);
    bind_methods(draft, methods);
    for (size_t i = 0; i < interface->tensor_count; i++) {
        bind_tensor(draft, i);
    }
}
