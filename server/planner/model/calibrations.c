#include "planner/model/calibrations.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

typedef struct Entry {
    struct Entry *next;
    char chip[CHIP_NAME_SIZE];
    Calibration calibration;
} Entry;

struct Calibrations {
    Model model;
    pthread_mutex_t lock;
    Entry *entries;
};

Calibrations *calibrations_create(Error *error)
{
    Calibrations *calibrations = calloc(1, sizeof *calibrations);
    if (!(calibrations ? model_load(&calibrations->model, error) : FAIL_NO_MEMORY(error))) {
        free(calibrations);
        return NULL;
    }
    pthread_mutex_init(&calibrations->lock, NULL);
    return calibrations;
}

void calibrations_destroy(Calibrations *calibrations)
{
    if (!calibrations) {
        return;
    }
    for (Entry *entry = calibrations->entries, *next; entry; entry = next) {
        next = entry->next;
        free(entry);
    }
    pthread_mutex_destroy(&calibrations->lock);
    free(calibrations);
}

/* The link that points at the chip's entry, or else the NULL at the end of the list. */
static Entry **find(Calibrations *calibrations, const char *chip)
{
    Entry **link = &calibrations->entries;
    while (*link && strcasecmp((*link)->chip, chip) != 0) {
        link = &(*link)->next;
    }
    return link;
}

bool calibrations_set(Calibrations *calibrations, const char *chip, Calibration calibration,
                      Error *error)
{
    pthread_mutex_lock(&calibrations->lock);
    Entry **link = find(calibrations, chip);
    if (!*link && calibration.active && (*link = calloc(1, sizeof(Entry)))) {
        snprintf((*link)->chip, sizeof(*link)->chip, "%s", chip);
    }
    bool set = *link || !calibration.active;
    if (*link) {
        (*link)->calibration = calibration;
    }
    pthread_mutex_unlock(&calibrations->lock);
    return set || FAIL_NO_MEMORY(error);
}

Costs calibrations_costs(Calibrations *calibrations, const Chip *chip)
{
    Costs costs = model_costs(&calibrations->model, chip);
    pthread_mutex_lock(&calibrations->lock);
    const Entry *entry = *find(calibrations, chip->name);
    costs.calibration = entry ? entry->calibration : costs.calibration;
    pthread_mutex_unlock(&calibrations->lock);
    return costs;
}
