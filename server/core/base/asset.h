/* Files that are embedded at build time. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path;
    const char *data; /* followed by a NUL that `size` does not count */
    size_t size;
} Asset;

/* Sorted by path. server/cmake/embed.cmake writes each table. */
typedef struct {
    const Asset *assets;
    size_t count;
} AssetTable;

/* The page, the configs, the migrations and the code templates, by their paths in the project. */
extern const AssetTable project_assets;

/* The message catalogues, by their file names. */
extern const AssetTable message_assets;

/* Both give NULL if there is no such file. The second looks among the project's assets. */
const Asset *asset_in(const AssetTable *table, const char *path);
const Asset *asset_find(const char *path);

/* The project's assets whose paths start with `prefix`. They are adjacent. */
const Asset *assets_under(const char *prefix, size_t *count);
