/* Puts a command line together. */
#pragma once

#include "core/base/text.h"
#include "simulator/project/project.h"

/* A command's words, each followed by its NUL. Zeroed, it is empty. */
typedef struct {
    Text text;
} Words;

void words_add(Words *words, const char *format, ...) PRINTF_LIKE(2);

/* `list` ends with NULL. */
void words_add_all(Words *words, const char *const *list);

/* Lets the compiler find headers in `first`, and then in any folder of the project. */
void words_add_project_folders(Words *words, const Project *project, const char *first);

/* The caller frees the array, which ends with NULL. */
const char **words_list(const Words *words);
