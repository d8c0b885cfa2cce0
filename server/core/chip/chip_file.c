/* Reads a CANN platform file. As in CANN, keys belong to their section, the first of two equal
 * keys wins, and an empty value is no value. */
#include "core/chip/chip.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/base/arithmetic.h"
#include "core/base/encoding.h"
#include "core/chip/ini_text.h"
#include "core/chip/soc.h"

typedef enum {
    KEY_WORD,
    KEY_CORE_TYPES,
    KEY_COUNT,
    KEY_RATE,
} KeyKind;

typedef struct {
    const char *section, *name;
    KeyKind kind;
    size_t offset;
    uint64_t most;
} Key;

static const Key keys[] = {
    {"version", "SoC_version", KEY_WORD, offsetof(Chip, soc_name), 0},
    {"version", "Short_SoC_version", KEY_WORD, offsetof(Chip, family_name), 0},
    {"version", "NpuArch", KEY_WORD, offsetof(Chip, architecture), 0},
    {"SoCInfo", "core_type_list", KEY_CORE_TYPES, offsetof(Chip, split), 0},
    {"SoCInfo", "ai_core_cnt", KEY_COUNT, offsetof(Chip, ai_cores), MAX_BLOCK_DIM},
    {"SoCInfo", "cube_core_cnt", KEY_COUNT, offsetof(Chip, cube_cores), MAX_BLOCK_DIM},
    {"SoCInfo", "vector_core_cnt", KEY_COUNT, offsetof(Chip, vector_cores), MAX_BLOCK_DIM},
    {"SoCInfo", "l2_size", KEY_COUNT, offsetof(Chip, l2), GIB *MIB},
    {"SoCInfo", "memory_size", KEY_COUNT, offsetof(Chip, hbm), GIB *MIB},
    {"AICoreSpec", "cube_freq", KEY_COUNT, offsetof(Chip, frequency_mhz), 1000000},
    {"AICoreSpec", "ub_size", KEY_COUNT, offsetof(Chip, ub), GIB},
    {"AICoreSpec", "l1_size", KEY_COUNT, offsetof(Chip, l1), GIB *MIB},
    {"AICoreSpec", "l0_a_size", KEY_COUNT, offsetof(Chip, l0a), GIB *MIB},
    {"AICoreSpec", "l0_b_size", KEY_COUNT, offsetof(Chip, l0b), GIB *MIB},
    {"AICoreSpec", "l0_c_size", KEY_COUNT, offsetof(Chip, l0c), GIB *MIB},
    {"AICoreMemoryRates", "l2_rate", KEY_RATE, offsetof(Chip, l2_rate), GIB},
    {"AICoreMemoryRates", "ddr_rate", KEY_RATE, offsetof(Chip, hbm_rate), GIB},
};

typedef struct {
    Chip chip;
    bool seen[COUNT_OF(keys)];
} Reading;

static bool read_number(const Key *key, const char *value, void *member, Error *error)
{
    char *end = NULL;
    double number = strtod(value, &end); /* exact: every limit is below 2^53 */
    bool valid = !*end && !value[strspn(value, "0123456789.")] && number <= (double)key->most;
    if (!valid || (key->kind == KEY_COUNT && strchr(value, '.'))) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "%s is \"%.40s\", but must be a plain number from 0 to %ju, with no unit.",
                    key->name, value, key->most);
    }
    if (key->kind == KEY_RATE) {
        *(double *)member = number;
    } else {
        *(uint64_t *)member = (uint64_t)number;
    }
    return true;
}

static bool read_value(const Key *key, const char *value, Chip *chip, Error *error)
{
    void *member = (char *)chip + key->offset;
    switch (key->kind) {
    case KEY_WORD:
        return snprintf(member, CHIP_NAME_SIZE, "%s", value) < CHIP_NAME_SIZE ||
               FAIL(error, ERROR_INVALID, NULL, "%s is longer than %d bytes. Shorten it.",
                    key->name, CHIP_NAME_SIZE - 1);
    case KEY_CORE_TYPES:
        chip->split = strcmp(value, "CubeCore,VectorCore") == 0;
        return true;
    case KEY_COUNT:
    case KEY_RATE:
        break;
    }
    return read_number(key, value, member, error);
}

static bool read_entry(void *context, const IniEntry *entry, Error *error)
{
    Reading *reading = context;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!reading->seen[i] && strcasecmp(keys[i].name, entry->key) == 0 &&
            strcasecmp(keys[i].section, entry->section) == 0) {
            reading->seen[i] = true;
            return !*entry->value || read_value(&keys[i], entry->value, &reading->chip, error);
        }
    }
    return true;
}

static Chip blank_chip(ChipSource source)
{
    Chip chip = {.source = source, .l2_rate = NAN, .hbm_rate = NAN};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].kind == KEY_COUNT) {
            *(uint64_t *)((char *)&chip + keys[i].offset) = UNSTATED;
        }
    }
    return chip;
}

static bool check_figures(const Chip *chip, Error *error)
{
    if (chip_core_num(chip) == UNSTATED || chip_core_num(chip) == 0) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "The file gives no cores: [SoCInfo] needs %s of 1 or more. Chip files are in "
                    "CANN's platform_config folder.",
                    chip->split ? "vector_core_cnt" : "ai_core_cnt");
    }
    if (chip->ub == UNSTATED || chip_usable_ub(chip) < COPY_UNIT) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "The file gives no Unified Buffer: [AICoreSpec] needs ub_size of %u or more.",
                    chip->family->api_reserve + COPY_UNIT);
    }
    return true;
}

static bool set_name(Chip *chip, const char *name, Error *error)
{
    if (!name && !chip->soc_name[0]) {
        return FAIL(error, ERROR_INVALID, "name",
                    "The file has no SoC_version. Give the chip a {name}, as in ?name=MyChip.");
    }
    const char *chosen = name ? name : chip->soc_name;
    bool valid = isalnum((unsigned char)*chosen) && strlen(chosen) < CHIP_NAME_SIZE;
    for (const char *at = chosen; valid && *at; at++) {
        valid = isalnum((unsigned char)*at) || strchr("_-.", *at);
    }
    if (!valid) {
        return FAIL(error, ERROR_INVALID, "name",
                    "\"%.70s\" cannot name a chip. Use up to %d letters, digits, dots, hyphens and "
                    "underscores, starting with a letter or a digit.",
                    chosen, CHIP_NAME_SIZE - 1);
    }
    memcpy(chip->name, chosen, strlen(chosen) + 1);
    return true;
}

bool chip_parse(const char *bytes, size_t size, const char *name, ChipSource source, Chip *chip,
                Error *error)
{
    Reading reading = {.chip = blank_chip(source)};
    Text text = {0};
    bool read = encoding_decode(bytes, size, NULL, NULL, &text, error) &&
                ini_visit(text_string(&text), read_entry, &reading, error);
    text_free(&text);

    reading.chip.family = soc_family(&reading.chip);
    if (!read || !check_figures(&reading.chip, error) || !set_name(&reading.chip, name, error)) {
        return false;
    }
    *chip = reading.chip;
    return true;
}
