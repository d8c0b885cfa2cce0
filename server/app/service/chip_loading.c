#include "app/service/chip_loading.h"

#include <stdlib.h>
#include <string.h>

#include "app/settings/warning.h"
#include "history/store/chips.h"

/* A folder that the user named must be readable. The one that CANN's set_env.sh names need not be,
 * so its error goes to `ignored`. */
static bool read_cann(Catalogue *chips, const Settings *settings, Error *ignored, Error *error)
{
    if (*settings->cann_dir) {
        return catalogue_read_cann(chips, settings->cann_dir, error);
    }
    const char *toolkit = getenv("ASCEND_HOME_PATH");
    Error problem;
    if (toolkit && *toolkit && !catalogue_read_cann(chips, toolkit, &problem)) {
        *ignored = problem;
    }
    return true;
}

bool service_load_chip_files(Service *service, const Settings *settings, Error *error)
{
    Error ignored = {0};
    service->chips = catalogue_create(error);
    bool read = service->chips && read_cann(service->chips, settings, &ignored, error);
    if (*ignored.message) {
        warning_print(translate("Ignoring ASCEND_HOME_PATH. %s"), ignored.message);
    }
    return read;
}

static void restore_chip(void *catalogue, const char *name, const char *bytes, size_t size)
{
    Chip chip;
    Error error;
    if (!chip_parse(bytes, size, name, CHIP_UPLOADED, &chip, &error) ||
        !catalogue_put(catalogue, &chip, &error)) {
        catalogue_add_problem(catalogue, name, &error);
    }
}

static bool copy_problems(const Catalogue *chips, ChipProblems *copy, Error *error)
{
    size_t count = 0;
    const ChipProblem *problems = catalogue_problems(chips, &count);
    if (count == 0) {
        return true;
    }
    *copy = (ChipProblems){malloc(count * sizeof *problems), count};
    if (!copy->items) {
        return FAIL_NO_MEMORY(error);
    }
    memcpy(copy->items, problems, count * sizeof *problems);
    return true;
}

/* An error is worded when it is found, so the files are read again for each audience. */
static bool word_problems(Service *service, const Settings *settings, Audience audience,
                          Error *error)
{
    Audience before = audience_set(audience);
    Catalogue *chips = catalogue_create(error);
    bool worded =
        chips && read_cann(chips, settings, &(Error){0}, error) &&
        store_each_chip(service->store, restore_chip, chips, error) &&
        copy_problems(chips, &service->chip_problems[audience.language][audience.marks_names],
                      error);
    catalogue_destroy(chips);
    audience_set(before);
    return worded;
}

bool service_load_uploaded_chips(Service *service, const Settings *settings, Error *error)
{
    if (!store_each_chip(service->store, restore_chip, service->chips, error)) {
        return false;
    }
    size_t count = 0;
    const ChipProblem *problems = catalogue_problems(service->chips, &count);
    for (size_t i = 0; i < count; i++) {
        warning_print(translate("Skipping %s: %s"), problems[i].file, problems[i].error.message);
    }
    for (Language language = 0; count > 0 && language < LANGUAGE_COUNT; language++) {
        if (!word_problems(service, settings, (Audience){language, false}, error) ||
            !word_problems(service, settings, (Audience){language, true}, error)) {
            return false;
        }
    }
    return true;
}

void service_unload_chips(Service *service)
{
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        free(service->chip_problems[language][false].items);
        free(service->chip_problems[language][true].items);
    }
    catalogue_destroy(service->chips);
}

const ChipProblems *service_chip_problems(const Service *service)
{
    Audience audience = audience_get();
    return &service->chip_problems[audience.language][audience.marks_names];
}
