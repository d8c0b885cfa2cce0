#include "core/base/asset.h"

#include <stdlib.h>
#include <string.h>

static int compare_path(const void *path, const void *asset)
{
    return strcmp(path, ((const Asset *)asset)->path);
}

const Asset *asset_in(const AssetTable *table, const char *path)
{
    return bsearch(path, table->assets, table->count, sizeof(Asset), compare_path);
}

const Asset *asset_find(const char *path)
{
    return asset_in(&project_assets, path);
}

const Asset *assets_under(const char *prefix, size_t *count)
{
    const Asset *first = NULL;
    *count = 0;
    for (size_t i = 0; i < project_assets.count; i++) {
        const Asset *asset = &project_assets.assets[i];
        if (strncmp(asset->path, prefix, strlen(prefix)) == 0) {
            first = first ? first : asset;
            ++*count;
        }
    }
    return first;
}
