/* The chips that the server knows. Safe to use from any thread: lookups hand out copies. */
#pragma once

#include "core/chip/chip.h"

typedef struct Catalogue Catalogue;

/* A file that could not be read as a chip. */
typedef struct {
    char file[256];
    Error error;
} ChipProblem;

/* Starts with the bundled chips. */
Catalogue *catalogue_create(Error *error);
void catalogue_destroy(Catalogue *catalogue);

/* Adds the chip files of a platform_config folder, or of the one inside a CANN toolkit. Fails only
 * if there is no such folder: a bad file becomes a problem, and the rest are read. */
bool catalogue_read_cann(Catalogue *catalogue, const char *folder, Error *error);

/* Problems are recorded before threads start, and stay as they are from then on. */
void catalogue_add_problem(Catalogue *catalogue, const char *file, const Error *error);
const ChipProblem *catalogue_problems(const Catalogue *catalogue, size_t *count);

/* Bracket a change that takes several steps, so that no other runs between them. Lookups go on. */
void catalogue_begin_change(Catalogue *catalogue);
void catalogue_end_change(Catalogue *catalogue);

/* Replaces any chip of the same name and source. */
bool catalogue_put(Catalogue *catalogue, const Chip *chip, Error *error);

/* Removes an uploaded chip, which uncovers any that it hid. */
void catalogue_remove_upload(Catalogue *catalogue, const char *name);

/* Case and the word Ascend do not count. Fails with ERROR_NOT_FOUND and the nearest name. */
bool catalogue_find(Catalogue *catalogue, const char *name, const char *field, Chip *chip,
                    Error *error);

/* Every chip that is not hidden, by name. The caller frees the array. */
Chip *catalogue_list(Catalogue *catalogue, size_t *count, Error *error);
