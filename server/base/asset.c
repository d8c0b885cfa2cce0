#include "base/asset.h"

#include <stdlib.h>
#include <string.h>

static int compare_path(const void *path, const void *asset)
{
    return strcmp(path, ((const Asset *)asset)->path);
}

const Asset *asset_find(const char *path)
{
    return bsearch(path, asset_table, asset_count, sizeof(Asset), compare_path);
}

const Asset *assets_under(const char *prefix, size_t *count)
{
    const Asset *first = NULL;
    *count = 0;
    for (const Asset *asset = asset_table; asset < asset_table + asset_count; asset++) {
        if (strncmp(asset->path, prefix, strlen(prefix)) == 0) {
            first = first ? first : asset;
            ++*count;
        }
    }
    return first;
}
