/* The few things that the builder does with files. On failure errno says why. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool folder_join(char path[PATH_MAX], const char *folder, const char *name);

/* Writes a new file below `folder`, and makes the folders in `name`. */
bool folder_write(const char *folder, const char *name, const void *bytes, size_t size);

/* The same, with the contents of a file that is not trusted. That must be a plain file with one
 * name and at most `limit` bytes. */
bool folder_copy_in(const char *folder, const char *name, const char *from, uint64_t limit);

/* Neither follows links. */
uint64_t folder_size(const char *folder);
void folder_remove(const char *folder);
