#include "simulator/host/variants.h"

#include <assert.h>
#include <string.h>

/* A variant has two values for each parameter: its type and then its format. */
enum {
    MAX_LISTS = 2 * MAX_PARAMETERS
};

typedef struct {
    size_t count;
    const TsChoices *lists[MAX_LISTS];
    size_t
        source[MAX_LISTS]; /* the list that gives each one its value: itself, unless it follows */
    size_t columns, combinations;
} Table;

static DType dtype_of(int32_t cann_type)
{
    static const int32_t cann_types[] = {
        [DTYPE_FLOAT16] = 1, [DTYPE_BFLOAT16] = 27, [DTYPE_FLOAT32] = 0, [DTYPE_INT8] = 2,
        [DTYPE_UINT8] = 4,   [DTYPE_INT16] = 6,     [DTYPE_INT32] = 3,   [DTYPE_INT64] = 9,
        [DTYPE_UINT64] = 10, [DTYPE_BOOL] = 12,     [DTYPE_UINT16] = 7,  [DTYPE_UINT32] = 8,
    };
    _Static_assert(sizeof cann_types / sizeof *cann_types == DTYPE_COUNT, "a type is missing");
    DType dtype = 0;
    while (dtype < DTYPE_COUNT && cann_types[dtype] != cann_type) {
        dtype++;
    }
    return dtype;
}

const TsParameter *definition_find(const TsDefinition *definition, const char *name, bool is_output,
                                   const char *soc)
{
    for (size_t i = 0; i < definition->parameter_count; i++) {
        const TsParameter *item = &definition->parameters[i];
        bool same_soc = item->soc && soc ? strcmp(item->soc, soc) == 0 : item->soc == soc;
        if (same_soc && item->is_output == is_output && strcmp(item->name, name) == 0) {
            return item;
        }
    }
    return NULL;
}

static const TsChoices *choices_for(const TsDefinition *definition, const Parameter *parameter,
                                    const char *soc, bool formats)
{
    const TsParameter *own =
        definition_find(definition, parameter->name, parameter->is_output, soc);
    if (own) {
        const TsChoices *choices = formats ? &own->formats : &own->types;
        if (!soc || choices->count > 0 || choices->follows) {
            return choices;
        }
    }
    own = definition_find(definition, parameter->name, parameter->is_output, NULL);
    assert(own); /* the signature lists exactly the parameters that name no SoC */
    return formats ? &own->formats : &own->types;
}

static bool read_table(const TsDefinition *definition, const Signature *signature, const char *soc,
                       Table *table, Error *error)
{
    *table = (Table){.count = 2 * signature->parameter_count, .combinations = 1};
    for (size_t i = 0; i < table->count; i++) {
        const Parameter *parameter = &signature->parameters[i / 2];
        bool is_format = i % 2;
        const TsChoices *list = table->lists[i] =
            choices_for(definition, parameter, soc, is_format);
        table->source[i] = i;
        for (size_t input = 0; list->follows && input < signature->input_count && input < i / 2;
             input++) {
            if (strcmp(signature->parameters[input].name, list->follows) == 0) {
                table->source[i] = table->source[2 * input + is_format];
            }
        }
        if (table->source[i] != i || (is_format && (!list->combines || list->count == 0))) {
            continue;
        }
        if (list->count == 0 ||
            (!list->combines && table->columns && table->columns != list->count)) {
            return FAIL(error, ERROR_INVALID, NULL,
                        "The DataType list of %s has %zu types. Every input and output needs a "
                        "list of the same length, which is not empty.",
                        parameter->name, list->count);
        }
        if (!list->combines) {
            table->columns = list->count;
        } else if (table->combinations <= MAX_VARIANTS) {
            table->combinations *= list->count;
        }
    }
    table->columns = table->columns ? table->columns : 1;
    return true;
}

static void pick(const Table *table, size_t number, int32_t values[MAX_LISTS])
{
    size_t column = number / table->combinations, rest = number % table->combinations;
    for (size_t i = 0; i < table->count; i++) {
        const TsChoices *list = table->lists[i];
        if (table->source[i] != i) {
            values[i] = values[table->source[i]];
        } else if (list->count == 0) {
            values[i] = TS_HOST_FORMAT_ND;
        } else if (list->combines) {
            values[i] = list->values[rest % list->count];
            rest /= list->count;
        } else {
            values[i] = list->values[column % list->count];
        }
    }
}

static bool variant_is(const Signature *signature, size_t variant, const int32_t *values)
{
    for (size_t i = 0; i < signature->parameter_count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        if (parameter->cann_dtypes[variant] != values[2 * i] ||
            parameter->cann_formats[variant] != values[2 * i + 1]) {
            return false;
        }
    }
    return true;
}

static bool add_variants(const Table *table, Signature *signature, bool *allows, Error *error)
{
    for (size_t number = 0; number < table->columns * table->combinations; number++) {
        int32_t values[MAX_LISTS] = {0};
        pick(table, number, values);
        size_t variant = 0;
        while (variant < signature->variant_count && !variant_is(signature, variant, values)) {
            variant++;
        }
        if (variant == MAX_VARIANTS || table->combinations > MAX_VARIANTS) {
            return FAIL(error, ERROR_TOO_LARGE, NULL,
                        "The operator goes past Tilescope's limit of %zu for %s.",
                        (size_t)MAX_VARIANTS, "DataType");
        }
        signature->variant_count += variant == signature->variant_count;
        allows[variant] = true;
        for (size_t i = 0; i < signature->parameter_count; i++) {
            Parameter *parameter = &signature->parameters[i];
            parameter->dtypes[variant] = dtype_of(values[2 * i]);
            parameter->cann_dtypes[variant] = (uint8_t)values[2 * i];
            parameter->cann_formats[variant] = (uint8_t)values[2 * i + 1];
        }
    }
    return true;
}

bool variants_read(const TsDefinition *definition, Signature *signature, SocVariants *variants,
                   Error *error)
{
    memset(variants, 0, sizeof *variants);
    for (size_t i = 0; i <= signature->soc_count; i++) {
        /* The variants that have no override come first. */
        size_t row = i == 0 ? MAX_DECLARED_SOCS : i - 1;
        Table table;
        if (!read_table(definition, signature, i == 0 ? NULL : signature->socs[row], &table,
                        error) ||
            !add_variants(&table, signature, variants->allows[row], error)) {
            return false;
        }
    }
    return true;
}
