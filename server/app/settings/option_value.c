#include "app/settings/option_value.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/settings/process.h"
#include "app/settings/token.h"
#include "core/base/arithmetic.h"

/* Reads digits, which Ki, Mi or Gi may follow. */
static bool parse_number(const char *text, uint64_t *number)
{
    static const char *const suffixes[] = {"", "Ki", "Mi", "Gi"};
    char *end = NULL;
    uint64_t digits = strtoull(text, &end, 10);
    for (size_t i = 0; isdigit((unsigned char)*text) && i < COUNT_OF(suffixes); i++) {
        if (strcasecmp(end + strspn(end, " "), suffixes[i]) == 0) {
            return checked_multiply(digits, UINT64_C(1) << (10 * i), number);
        }
    }
    return false;
}

/* Expands ~/, and starts a relative path from the folder of the file `beside`. False if too long.
 */
static bool resolve_path(const char *text, const char *beside, char path[PATH_MAX])
{
    if (strncmp(text, "~/", 2) == 0 && *process_home_folder()) {
        return snprintf(path, PATH_MAX, "%s%s", process_home_folder(), text + 1) < PATH_MAX;
    }
    const char *slash = *text == '/' ? NULL : strrchr(beside, '/');
    int folder_length = slash ? (int)(slash + 1 - beside) : 0;
    return snprintf(path, PATH_MAX, "%.*s%s", folder_length, beside, text) < PATH_MAX;
}

static bool parse_switch(const char *text, bool *on)
{
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *on = i % 2;
            return true;
        }
    }
    return false;
}

/* `choices` has bars between its words. */
static bool parse_choice(const char *text, const char *choices, uint64_t *index)
{
    for (*index = 0; *choices; ++*index) {
        size_t length = strcspn(choices, "|");
        if (strlen(text) == length && strncasecmp(text, choices, length) == 0) {
            return true;
        }
        choices += length + (choices[length] == '|');
    }
    return false;
}

bool option_parse(const Option *option, OptionSource source, const char *text,
                  const char *config_file, Settings *settings, Error *error)
{
    char name[SPELLING_SIZE];
    option_spell(option, source, name);
    void *member = (char *)settings + option->offset;
    if (option->kind == OPTION_SECRET && source == SOURCE_FLAG) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "Other users could read a token given as a flag. Set TILESCOPE_TOKEN, or name "
                    "a file with {--token-file}.");
    }
    if (!*text && option->kind == OPTION_SWITCH) {
        return FAIL(error, ERROR_INVALID, NULL, "%s needs a value: true or false.", name);
    }
    if (!*text) {
        return FAIL(error, ERROR_INVALID, NULL, "%s needs a value: %s.", name, option->placeholder);
    }
    uint64_t *number = member;
    const char *beside = option->kind == OPTION_PATH && source == SOURCE_FILE ? config_file : "";
    switch (option->kind) {
    case OPTION_NUMBER:
        return (parse_number(text, number) && *number >= option->low && *number <= option->high) ||
               FAIL(error, ERROR_INVALID, NULL,
                    "%s must be a whole number from %ju to %ju, not \"%.60s\".", name, option->low,
                    option->high, text);
    case OPTION_CHOICE:
        return parse_choice(text, option->placeholder, number) ||
               FAIL(error, ERROR_INVALID, NULL, "%s must be one of %s, not \"%.60s\".", name,
                    option->placeholder, text);
    case OPTION_SWITCH:
        return parse_switch(text, member) ||
               FAIL(error, ERROR_INVALID, NULL, "%s must be true or false, not \"%.60s\".", name,
                    text);
    case OPTION_SECRET:
        snprintf(member, PATH_MAX, "%s", text);
        return token_clean(member, error);
    case OPTION_TEXT:
    case OPTION_PATH:
        break;
    }
    return resolve_path(text, beside, member) ||
           FAIL(error, ERROR_INVALID, NULL, "%s is longer than %d bytes.", name, PATH_MAX - 1);
}
