/* The paths of an upload's files, and what each file is for.
 *
 * A clean path is relative, is UTF-8, and has single slashes and no "." or "..". The top folder's
 * path is "". */
#pragma once

#include "core/base/error.h"

enum {
    PROJECT_PATH_SIZE = 1024
};

typedef enum {
    ROLE_NONE, /* data, binaries, documents: never read */
    ROLE_SOURCE,
    ROLE_HEADER,
    ROLE_BUILD,
    ROLE_SUPPORT, /* test cases, references and settings, which are kept if they are small */
} FileRole;

/* Cleans a name from an upload, and refuses one that leaves the upload. A backslash separates
 * folders too. A byte that is not printable UTF-8 is written as in %CB, since names do not say what
 * encoding they have. So is a double quote, which no #include could name. */
bool path_clean(const char *name, char path[PROJECT_PATH_SIZE], Error *error);

/* Gives the clean path of what `name` means in `folder`. False if that is outside the upload. */
bool path_resolve(const char *folder, const char *name, char path[PROJECT_PATH_SIZE]);

void path_folder(const char *path, char folder[PROJECT_PATH_SIZE]);
const char *path_base(const char *path);

/* The rest of the path below the folder, or NULL if it is not there. */
const char *path_below(const char *folder, const char *path);

/* Whether any part of it is hidden, or is a folder that tools generate, such as build_out. */
bool path_is_skipped(const char *path);

FileRole path_role(const char *path);

static inline bool role_is_code(FileRole role)
{
    return role == ROLE_SOURCE || role == ROLE_HEADER;
}
