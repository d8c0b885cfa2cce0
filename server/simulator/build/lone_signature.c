#include "simulator/build/lone_signature.h"

#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/tensor/value.h"

static const char *const output_words[] = {"out", "dst", "result"};
/* These mark an input although its name has a word for an output, as dstOffset and dout do. */
static const char *const input_words[] = {"offset", "layout", "dout", "gradout", "grad_out"};
static const char *const helper_words[] = {"workspace", "tiling", "sync"};

static bool has_word(const char *name, const char *const *words, size_t count)
{
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found |= strcasestr(name, words[i]) != NULL;
    }
    return found;
}

/* The type of a GM_ADDR, if the file always casts a pointer of that name to the same type, as in
 * `(__gm__ half *)x` or `reinterpret_cast<__gm__ half *>(x)`. */
static DType type_from_casts(const Source *source, const char *name)
{
    DType found = DTYPE_NOT_MODELLED;
    for (const Token *token = source->tokens; token->length; token++) {
        if (!token_is(token, "__gm__") || !token[1].length || !token_is(token + 2, "*") ||
            !token_among(token + 3, ")>") ||
            !token_is(token + 4 + token_is(token + 4, "("), name)) {
            continue;
        }
        char type[API_NAME_SIZE];
        snprintf(type, sizeof type, "%.*s", TOKEN_TEXT(token + 1));
        DType dtype;
        if (strlen(type) < 4 || !dtype_find(type, &dtype) ||
            (found != DTYPE_NOT_MODELLED && found != dtype)) {
            return DTYPE_NOT_MODELLED;
        }
        found = dtype;
    }
    return found;
}

static bool add_attribute(const TsLayoutRecord *record, LoneKernel *kernel)
{
    Signature *signature = &kernel->signature;
    DType dtype = (DType)record->type;
    if (signature->attribute_count == MAX_ATTRIBUTES || record->count > MAX_ATTRIBUTE_VALUES ||
        dtype == DTYPE_NOT_MODELLED ||
        record->whole_size != kernel->arguments[record->argument].size) {
        return false;
    }
    size_t index = signature->attribute_count++;
    Attribute *attribute = &signature->attributes[index];
    memcpy(attribute->name, record->name, sizeof attribute->name);
    bool is_list = record->kind == TS_LAYOUT_ARRAY;
    if (dtype == DTYPE_BOOL) {
        attribute->kind = is_list ? ATTRIBUTE_LIST_BOOL : ATTRIBUTE_BOOL;
    } else if (dtype_is_float(dtype)) {
        attribute->kind = is_list ? ATTRIBUTE_LIST_FLOAT : ATTRIBUTE_FLOAT;
    } else {
        attribute->kind = is_list ? ATTRIBUTE_LIST_INT : ATTRIBUTE_INT;
    }
    attribute->required = true;
    kernel->places[index].argument = record->argument;
    kernel->places[index].offset = record->offset;
    kernel->places[index].count = record->count;
    kernel->places[index].dtype = dtype;
    return true;
}

/* Adds the attributes of the next argument, and gives its first record, or NULL on failure. */
static const TsLayoutRecord *add_argument(const LayoutRecords *records, LoneKernel *kernel)
{
    size_t argument = kernel->argument_count++, field_count = 0;
    const TsLayoutRecord *whole = NULL;
    for (const TsLayoutRecord *record = records->items; record < records->items + records->count;
         record++) {
        if (record->argument == argument && !whole) {
            whole = record;
            kernel->arguments[argument].size = whole->whole_size;
        } else if (record->argument == argument) {
            field_count++;
            if (!add_attribute(record, kernel)) {
                return NULL;
            }
        }
    }
    if (!whole || field_count > 0) {
        return whole;
    }
    kernel->arguments[argument].is_tensor = whole->kind == TS_LAYOUT_POINTER;
    return kernel->arguments[argument].is_tensor || add_attribute(whole, kernel) ? whole : NULL;
}

/* Gives a bit for each argument. If no name says so, the last ordinary tensor is the output. */
static uint64_t guess_outputs(const LoneKernel *kernel, const TsLayoutRecord *const *wholes,
                              size_t count)
{
    uint64_t named = 0, last = 0;
    for (size_t i = 0; i < count; i++) {
        const char *name = wholes[i]->name;
        if (kernel->arguments[i].is_tensor &&
            !has_word(name, helper_words, COUNT_OF(helper_words))) {
            last = UINT64_C(1) << i;
            bool is_named = has_word(name, output_words, COUNT_OF(output_words)) &&
                            !has_word(name, input_words, COUNT_OF(input_words));
            named |= is_named ? last : 0;
        }
    }
    return named ? named : last;
}

static void add_tensors(const KernelEntry *entry, const TsLayoutRecord *const *wholes, size_t count,
                        uint64_t chosen, bool are_outputs, LoneKernel *kernel)
{
    Signature *signature = &kernel->signature;
    for (size_t i = 0; i < count; i++) {
        if (kernel->arguments[i].is_tensor && (chosen >> i & 1)) {
            kernel->arguments[i].parameter = signature->parameter_count;
            Parameter *parameter = &signature->parameters[signature->parameter_count++];
            memcpy(parameter->name, wholes[i]->name, sizeof parameter->name);
            parameter->is_output = are_outputs;
            DType dtype = (DType)wholes[i]->type;
            parameter->dtypes[0] =
                dtype == DTYPE_UINT8 ? type_from_casts(entry->source, parameter->name) : dtype;
        }
    }
}

const Token *lone_signature_make(const KernelEntry *entry, const LayoutRecords *records,
                                 LoneKernel *kernel)
{
    ListItem parameters[MAX_LIST_ITEMS];
    const TsLayoutRecord *wholes[MAX_PARAMETERS];
    size_t count = list_split(entry->name + 1, parameters);
    for (size_t i = 0; i < count; i++) {
        if (i == MAX_PARAMETERS || !(wholes[i] = add_argument(records, kernel))) {
            return declared_name(parameters[i]);
        }
    }
    Signature *signature = &kernel->signature;
    snprintf(signature->name, sizeof signature->name, "%.*s", TOKEN_TEXT(entry->name));
    signature->variant_count = 1;
    uint64_t outputs = guess_outputs(kernel, wholes, count);
    add_tensors(entry, wholes, count, ~outputs, false, kernel);
    signature->input_count = signature->parameter_count;
    add_tensors(entry, wholes, count, outputs, true, kernel);
    return NULL;
}

static bool pack_element(const Attribute *attribute, const AttributeValue *value, size_t index,
                         DType dtype, void *elements, Error *error)
{
    char text[VALUE_TEXT_SIZE];
    Bits bits = value->integers[index] != 0;
    if (dtype_is_float(dtype)) {
        double_format(value->floats[index], text);
    } else {
        snprintf(text, sizeof text, "%jd", (intmax_t)value->integers[index]);
    }
    if (dtype != DTYPE_BOOL && !value_parse(text, dtype, attribute->name, &bits, error)) {
        return false;
    }
    value_store(elements, index, dtype_size(dtype), bits);
    return true;
}

bool lone_kernel_pack(const LoneKernel *kernel, size_t argument, const AttributeValue *attributes,
                      void *bytes, Error *error)
{
    memset(bytes, 0, kernel->arguments[argument].size);
    for (size_t i = 0; i < kernel->signature.attribute_count; i++) {
        const Attribute *attribute = &kernel->signature.attributes[i];
        if (kernel->places[i].argument != argument || !attributes[i].is_set) {
            continue;
        }
        size_t count = attribute->kind >= ATTRIBUTE_LIST_BOOL ? attributes[i].count : 1;
        if (count > kernel->places[i].count) {
            return FAIL(error, ERROR_INVALID, attribute->name,
                        "%s has %u elements, but %zu were given.", attribute->name,
                        kernel->places[i].count, count);
        }
        for (size_t index = 0; index < count; index++) {
            if (!pack_element(attribute, &attributes[i], index, kernel->places[i].dtype,
                              (char *)bytes + kernel->places[i].offset, error)) {
                return false;
            }
        }
    }
    return true;
}
