#include "core/chip/catalogue.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/base/arithmetic.h"
#include "core/base/asset.h"
#include "core/base/name.h"
#include "core/base/text.h"

enum {
    AUDIENCE_COUNT = 2 * LANGUAGE_COUNT /* with and without marked names */
};

struct Catalogue {
    pthread_rwlock_t lock;
    pthread_mutex_t changing;
    Chip *chips; /* in no order, hidden ones too */
    size_t count;
    ChipProblem *problems[AUDIENCE_COUNT];
    size_t problem_count;
};

static const char *short_name(const char *name)
{
    static const char brand[] = "Ascend";
    name += strspn(name, " ");
    return strncasecmp(name, brand, strlen(brand)) == 0 ? name + strlen(brand) : name;
}

/* The chip of that name with the latest source up to `latest`. */
static Chip *find(const Catalogue *catalogue, const char *name, ChipSource latest)
{
    Chip *found = NULL;
    name = short_name(name);
    for (size_t i = 0; i < catalogue->count; i++) {
        Chip *chip = &catalogue->chips[i];
        if (chip->source <= latest && (!found || chip->source > found->source) &&
            name_equal(short_name(chip->name), name)) {
            found = chip;
        }
    }
    return found;
}

static bool read_bundled(Catalogue *catalogue, Error *error)
{
    size_t count = 0;
    const Asset *files = assets_under("configs/chips/", &count);
    for (size_t i = 0; i < count; i++) {
        Chip chip;
        if (!chip_parse(files[i].data, files[i].size, NULL, CHIP_BUNDLED, &chip, error) ||
            !catalogue_put(catalogue, &chip, error)) {
            return FAIL(error, ERROR_INTERNAL, NULL, "%s: %s", files[i].path, error->message);
        }
    }
    return true;
}

Catalogue *catalogue_create(Error *error)
{
    Catalogue *catalogue = calloc(1, sizeof *catalogue);
    if (!catalogue) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    pthread_rwlock_init(&catalogue->lock, NULL);
    pthread_mutex_init(&catalogue->changing, NULL);
    if (!read_bundled(catalogue, error)) {
        catalogue_destroy(catalogue);
        return NULL;
    }
    return catalogue;
}

void catalogue_destroy(Catalogue *catalogue)
{
    if (catalogue) {
        pthread_mutex_destroy(&catalogue->changing);
        pthread_rwlock_destroy(&catalogue->lock);
        for (int i = 0; i < AUDIENCE_COUNT; i++) {
            free(catalogue->problems[i]);
        }
        free(catalogue->chips);
        free(catalogue);
    }
}

static bool add_problem(Catalogue *catalogue, const char *file, const Error *error)
{
    for (int i = 0; i < AUDIENCE_COUNT; i++) {
        ChipProblem *problems =
            reallocarray(catalogue->problems[i], catalogue->problem_count + 1, sizeof *problems);
        if (!problems) {
            return false;
        }
        catalogue->problems[i] = problems;
        ChipProblem *problem = &problems[catalogue->problem_count];
        snprintf(problem->file, sizeof problem->file, "%s", file);
        problem->error = *error;
    }
    catalogue->problem_count++;
    return true;
}

void catalogue_add_problem(Catalogue *catalogue, const char *file, const Error *error)
{
    add_problem(catalogue, file, error);
}

static ChipProblem *problems_for(const Catalogue *catalogue, Audience audience)
{
    return catalogue->problems[2 * audience.language + audience.marks_names];
}

void catalogue_load(Catalogue *catalogue, const char *file, ChipReader *read, const void *context)
{
    Chip chip;
    Error error;
    if ((read(context, &chip, &error) && catalogue_put(catalogue, &chip, &error)) ||
        !add_problem(catalogue, file, &error)) {
        return;
    }
    Audience before = audience_get();
    for (int i = 0; i < AUDIENCE_COUNT; i++) {
        Audience audience = {(Language)(i / 2), i % 2};
        audience_set(audience);
        read(context, &chip,
             &problems_for(catalogue, audience)[catalogue->problem_count - 1].error);
    }
    audience_set(before);
}

const ChipProblem *catalogue_problems(const Catalogue *catalogue, size_t *count)
{
    *count = catalogue->problem_count;
    return problems_for(catalogue, audience_get());
}

void catalogue_begin_change(Catalogue *catalogue)
{
    pthread_mutex_lock(&catalogue->changing);
}

void catalogue_end_change(Catalogue *catalogue)
{
    pthread_mutex_unlock(&catalogue->changing);
}

bool catalogue_put(Catalogue *catalogue, const Chip *chip, Error *error)
{
    pthread_rwlock_wrlock(&catalogue->lock);
    bool hides = chip->source == CHIP_UPLOADED && find(catalogue, chip->name, CHIP_FROM_CANN);
    Chip *place = find(catalogue, chip->name, chip->source);
    if (!place || place->source != chip->source) {
        Chip *chips = reallocarray(catalogue->chips, catalogue->count + 1, sizeof *chips);
        catalogue->chips = chips ? chips : catalogue->chips;
        place = chips ? &chips[catalogue->count++] : NULL;
    }
    if (place) {
        *place = *chip;
        place->hides = hides;
    }
    pthread_rwlock_unlock(&catalogue->lock);
    return place || FAIL_NO_MEMORY(error);
}

void catalogue_remove_upload(Catalogue *catalogue, const char *name)
{
    pthread_rwlock_wrlock(&catalogue->lock);
    Chip *chip = find(catalogue, name, CHIP_UPLOADED);
    if (chip && chip->source == CHIP_UPLOADED) {
        *chip = catalogue->chips[--catalogue->count];
    }
    pthread_rwlock_unlock(&catalogue->lock);
}

static bool names_family(const char *name, const Family *family)
{
    for (size_t i = 0; i < COUNT_OF(family->nicknames) && family->nicknames[i]; i++) {
        if (name_equal(family->nicknames[i], short_name(name))) {
            return true;
        }
    }
    return family->name && (name_equal(short_name(family->name), short_name(name)) ||
                            name_equal(family->also_called, name));
}

static void explain_unknown(const Catalogue *catalogue, const char *name, const char *field,
                            Error *error)
{
    Nearest nearest = {.wanted = short_name(name)};
    const Chip *suggestion = NULL;
    for (size_t i = 0; i < catalogue->count; i++) {
        const Chip *chip = &catalogue->chips[i];
        if (names_family(name, chip->family)) {
            error_set(error, ERROR_NOT_FOUND, field,
                      "\"%.60s\" is a family, not a chip. Name one of its chips, such as \"%s\"; "
                      "{GET /chips} lists them.",
                      name, chip->name);
            return;
        }
        nearest_offer(&nearest, short_name(chip->name));
        suggestion = nearest.best == short_name(chip->name) ? chip : suggestion;
    }
    error_set(error, ERROR_NOT_FOUND, field, "Unknown chip \"%.60s\".", name);
    if (suggestion && nearest_is_close(&nearest)) {
        error_add(error, "Did you mean \"%s\"?", suggestion->name);
    }
    error_add(error, "{GET /chips} lists the known ones, and {POST /chips} adds one.");
}

bool catalogue_find(Catalogue *catalogue, const char *name, const char *field, Chip *chip,
                    Error *error)
{
    pthread_rwlock_rdlock(&catalogue->lock);
    const Chip *found = find(catalogue, name, CHIP_UPLOADED);
    if (found) {
        *chip = *found;
    } else {
        explain_unknown(catalogue, name, field, error);
    }
    pthread_rwlock_unlock(&catalogue->lock);
    return found != NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const Chip *)a)->name, ((const Chip *)b)->name);
}

Chip *catalogue_list(Catalogue *catalogue, size_t *count, Error *error)
{
    pthread_rwlock_rdlock(&catalogue->lock);
    Chip *list = calloc(catalogue->count + 1, sizeof *list);
    *count = 0;
    for (size_t i = 0; list && i < catalogue->count; i++) {
        const Chip *chip = &catalogue->chips[i];
        if (chip->source == CHIP_UPLOADED || find(catalogue, chip->name, CHIP_UPLOADED) == chip) {
            list[(*count)++] = *chip;
        }
    }
    pthread_rwlock_unlock(&catalogue->lock);
    if (!list) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    qsort(list, *count, sizeof *list, compare_names);
    return list;
}

static int compare_uploads_last(const void *a, const void *b)
{
    int order =
        (((const Chip *)a)->source == CHIP_UPLOADED) - (((const Chip *)b)->source == CHIP_UPLOADED);
    return order ? order : compare_names(a, b);
}

Chip *catalogue_list_uploads_last(Catalogue *catalogue, size_t *count, Error *error)
{
    Chip *list = catalogue_list(catalogue, count, error);
    if (list) {
        qsort(list, *count, sizeof *list, compare_uploads_last);
    }
    return list;
}
