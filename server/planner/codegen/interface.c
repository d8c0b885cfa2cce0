#include "planner/codegen/interface.h"

#include <stdio.h>
#include <strings.h>

bool interface_serves(const Interface *interface, const Chip *chip, size_t variant)
{
    bool serves = true;
    for (size_t i = 0; i < interface->tensor_count; i++) {
        serves &=
            interface->tensors[i].dtypes[variant] != DTYPE_BFLOAT16 || chip->family->has_bfloat16;
    }
    return serves;
}

static bool check_names(const Interface *interface, Error *error)
{
    for (size_t i = 0; i < interface->tensor_count; i++) {
        const char *name = interface->tensors[i].name;
        if (!is_identifier(name)) {
            return FAIL(error, ERROR_INVALID, "operands",
                        "\"%.60s\" cannot name a tensor. Use a letter, and then letters, digits "
                        "and underscores.",
                        name);
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (strcasecmp(interface->tensors[earlier].name, name) == 0) {
                return FAIL(error, ERROR_INVALID, "operands",
                            "CANN names a tensor's type in capitals, so it cannot tell %s from %s. "
                            "Rename one of them.",
                            interface->tensors[earlier].name, name);
            }
        }
    }
    return true;
}

bool interface_check(const Interface *interface, Error *error)
{
    bool served[MAX_EXPORT_VARIANTS] = {0};
    const Chip *lacking = NULL;
    for (const Chip *chip = interface->chips; chip < interface->chips + interface->chip_count;
         chip++) {
        bool serves_any = false;
        for (size_t variant = 0; variant < interface->variant_count; variant++) {
            bool serves = interface_serves(interface, chip, variant);
            served[variant] |= serves;
            serves_any |= serves;
        }
        lacking = serves_any ? lacking : chip;
    }
    for (size_t variant = 0; variant < interface->variant_count; variant++) {
        lacking = served[variant] ? lacking : interface->chips;
    }
    if (lacking) {
        return FAIL(error, ERROR_UNSUPPORTED, "dtype",
                    "%s has no bfloat16. Export another type for it, or bfloat16 for another chip.",
                    lacking->name);
    }
    return check_names(interface, error);
}

bool interface_has_bfloat16(const Interface *interface)
{
    bool has = false;
    for (size_t i = 0; i < interface->chip_count; i++) {
        has |= interface->chips[i].family->has_bfloat16;
    }
    return has;
}

bool interface_has_copy_pad(const Interface *interface)
{
    bool has = true;
    for (size_t i = 0; i < interface->chip_count; i++) {
        has &= interface->chips[i].family->has_copy_pad;
    }
    return has;
}

ArgumentName interface_argument(const Interface *interface, size_t tensor)
{
    ArgumentName argument;
    const char *name = interface->tensors[tensor].name;
    if (tensor_name_is_safe(name)) {
        snprintf(argument.text, sizeof argument.text, "%s", name);
    } else {
        snprintf(argument.text, sizeof argument.text, "Tensor%zu", tensor);
    }
    return argument;
}
