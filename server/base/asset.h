/* The files of www/, configs/ and db/, embedded at build time and named by those paths. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path;
    const char *data; /* followed by a NUL that `size` does not count */
    size_t size;
} Asset;

/* Sorted by path. Written by cmake/embed.cmake. */
extern const Asset asset_table[];
extern const size_t asset_count;

const Asset *asset_find(const char *path);

/* The adjacent assets whose paths start with `prefix`. */
const Asset *assets_under(const char *prefix, size_t *count);
