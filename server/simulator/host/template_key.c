#include "simulator/host/template_key.h"

#include <string.h>

static bool lists(const TsTemplateValues *list, uint64_t value)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->values[i] == value) {
            return true;
        }
    }
    return false;
}

/* The declarations come first in the definition, and then each selection in turn. */
static bool is_selected(const TsDefinition *definition, const KernelChoice *choice)
{
    const TsTemplateValues *all = definition->template_values;
    size_t count = definition->template_value_count;
    bool matches = true;
    for (size_t i = choice->template_argument_count; i < count; i++) {
        for (size_t argument = 0; argument < choice->template_argument_count; argument++) {
            if (strcmp(all[argument].name, all[i].name) == 0) {
                matches &= lists(&all[i], choice->template_arguments[argument].value);
            }
        }
        if (i + 1 < count && all[i + 1].selection != all[i].selection) {
            if (matches) {
                return true;
            }
            matches = true;
        }
    }
    return matches;
}

bool template_key_decode(const TsDefinition *definition, KernelChoice *choice)
{
    uint64_t rest = choice->tiling_key;
    size_t count = 0;
    for (; count < definition->template_value_count; count++) {
        const TsTemplateValues *declared = &definition->template_values[count];
        if (declared->selection != 0) {
            break;
        }
        uint64_t value = declared->bits < 64 ? rest & ((UINT64_C(1) << declared->bits) - 1) : rest;
        rest = declared->bits < 64 ? rest >> declared->bits : 0;
        if (count == MAX_TEMPLATE_ARGUMENTS || (declared->by_index && value >= declared->count)) {
            return false;
        }
        choice->template_arguments[count].is_type = declared->is_type;
        choice->template_arguments[count].value =
            declared->by_index ? declared->values[value] : value;
    }
    choice->template_argument_count = count;
    return count == 0 || (rest == 0 && is_selected(definition, choice));
}
