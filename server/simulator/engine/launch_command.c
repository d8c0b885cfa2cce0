#include "simulator/engine/launch_command.h"

#include <stdio.h>

#include "core/base/arithmetic.h"

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:"

void add_shell_word(Text *out, const char *word)
{
    if (*word && !word[strspn(word, PLAIN_CHARACTERS)]) {
        text_printf(out, " %s", word);
        return;
    }
    text_add(out, " '");
    for (; *word; word++) {
        text_append(out, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    }
    text_add(out, "'");
}

/* `name` may be NULL. */
static void add_option(Text *out, const char *flag, const char *name, const char *value)
{
    Text word = {0};
    text_printf(&word, "%s%s%s", name ? name : "", name ? "=" : "", value);
    text_printf(out, " %s", flag);
    add_shell_word(out, text_string(&word));
    out->failed |= word.failed;
    text_free(&word);
}

static void add_shape(Text *out, const char *name, const Shape *shape)
{
    char text[SHAPE_TEXT_SIZE] = "()";
    for (int axis = 0, length = 0; axis < shape->rank; axis++) {
        length += snprintf(text + length, sizeof text - (size_t)length, "%s%ju", axis ? "," : "",
                           shape->axes[axis]);
    }
    add_option(out, "--shape", name, text);
}

static void add_pair(Text *out, const char *flag, const char *name, double first, double second)
{
    char text[2 * VALUE_TEXT_SIZE], words[2][VALUE_TEXT_SIZE];
    const double numbers[] = {first, second};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (__builtin_isfinite(numbers[i])) {
            double_format(numbers[i], words[i]);
        } else {
            snprintf(words[i], VALUE_TEXT_SIZE, "%g", numbers[i]);
        }
    }
    snprintf(text, sizeof text, "%s,%s", words[0], words[1]);
    add_option(out, flag, name, text);
}

static void add_tensor(Text *out, const TensorRequest *tensor)
{
    if (tensor->dtype && *tensor->dtype != DTYPE_NOT_MODELLED) {
        add_option(out, "--dtype", tensor->name, dtype_name(*tensor->dtype));
    }
    if (tensor->shape) {
        add_shape(out, tensor->name, tensor->shape);
    }
    if (tensor->elements) {
        add_option(out, "--elements", tensor->name, tensor->elements);
    }
    if (tensor->range) {
        add_pair(out, "--range", tensor->name, tensor->range->low, tensor->range->high);
    }
    if (tensor->file || tensor->golden_file) {
        add_option(out, tensor->file ? "--input" : "--golden", tensor->name, tensor->filename);
    }
}

static void add_reference(Text *out, const LaunchRequest *request, const LaunchReport *example)
{
    const Signature *signature = &example->signature;
    for (size_t i = 0; i < request->expectation_count; i++) {
        add_option(out, "--expect", request->expectations[i].output, request->expectations[i].text);
    }
    for (size_t i = signature->input_count; request->tolerances && i < signature->parameter_count;
         i++) {
        DType dtype = signature->parameters[i].dtypes[example->a_case.variant];
        const Tolerance *tolerance = dtype < DTYPE_COUNT ? &request->tolerances->of[dtype] : NULL;
        if (tolerance && tolerance->is_set) {
            add_pair(out, "--tolerance", NULL, tolerance->absolute, tolerance->relative);
            break;
        }
    }
}

static void add_number(Text *out, const char *flag, uint64_t number)
{
    if (number > 0) {
        text_printf(out, " %s %ju", flag, number);
    }
}

void add_launch_command(Text *out, const char *folder, const char *chip_word,
                        const LaunchRequest *request, const LaunchReport *example)
{
    text_add(out, "tilescope run");
    add_shell_word(out, folder ? folder : ".");
    add_option(out, "--chip", NULL, chip_word ? chip_word : request->chip->name);
    if (request->dtype && *request->dtype != DTYPE_NOT_MODELLED) {
        add_option(out, "--dtype", NULL, dtype_name(*request->dtype));
    }
    if (request->shape) {
        add_shape(out, NULL, request->shape);
    }
    if (request->range) {
        add_pair(out, "--range", NULL, request->range->low, request->range->high);
    }
    for (size_t i = 0; i < request->tensor_count; i++) {
        add_tensor(out, &request->tensors[i]);
    }
    for (size_t i = 0; i < request->attribute_count; i++) {
        add_option(out, "--attr", request->attributes[i].name, request->attributes[i].value);
    }
    if (request->values != VALUES_ORDINARY) {
        add_option(out, "--values", NULL, value_kind_names[request->values].name);
    }
    add_reference(out, request, example);
    add_number(out, "--block-dim", request->block_dim);
    add_number(out, "--other-cores", request->other_cores);
    add_number(out, "--seed", request->seed);
    text_add(out, request->addresses_only ? " --addresses-only" : "");
}
