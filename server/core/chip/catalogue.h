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

/* Adds the chip that `read` gives. If it fails, the file becomes a problem, and `read` is called
 * again for each audience so that every reader gets the reason in their own language. */
typedef bool ChipReader(const void *context, Chip *chip, Error *error);
void catalogue_load(Catalogue *catalogue, const char *file, ChipReader *read, const void *context);

/* Records a problem whose message is the same for every audience. */
void catalogue_add_problem(Catalogue *catalogue, const char *file, const Error *error);

/* The problems, worded for the calling thread's audience. They must all be recorded before other
 * threads start. */
const ChipProblem *catalogue_problems(const Catalogue *catalogue, size_t *count);

/* Call these around a change of several steps. Other changes wait, but lookups do not. */
void catalogue_begin_change(Catalogue *catalogue);
void catalogue_end_change(Catalogue *catalogue);

/* Replaces any chip of the same name and source. Uploads come last, so that they know what they
 * hide. */
bool catalogue_put(Catalogue *catalogue, const Chip *chip, Error *error);

/* Removes an uploaded chip, so that a chip of that name from another source is found again. */
void catalogue_remove_upload(Catalogue *catalogue, const char *name);

/* Case and the prefix Ascend are ignored. Fails with ERROR_NOT_FOUND and the nearest name. */
bool catalogue_find(Catalogue *catalogue, const char *name, const char *field, Chip *chip,
                    Error *error);

/* Every chip that is not hidden, by name. The caller frees the array. */
Chip *catalogue_list(Catalogue *catalogue, size_t *count, Error *error);

/* The same, for choosing a chip to stand for its family. One user's upload must not become that. */
Chip *catalogue_list_uploads_last(Catalogue *catalogue, size_t *count, Error *error);
