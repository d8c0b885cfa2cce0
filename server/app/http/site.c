#include "app/http/site.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/arithmetic.h"

#define ROOT "www"

static const char *content_type_of(const char *path)
{
    static const struct {
        const char *extension, *type;
    } types[] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".cpp", "text/plain; charset=utf-8"},
        {".h", "text/plain; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".ico", "image/x-icon"},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(types); i++) {
        if (strcmp(extension, types[i].extension) == 0) {
            return types[i].type;
        }
    }
    return "application/octet-stream";
}

/* FNV-1a. */
static uint64_t content_hash(const Asset *asset)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < asset->size; i++) {
        hash = (hash ^ (unsigned char)asset->data[i]) * UINT64_C(0x100000001B3);
    }
    return hash;
}

bool site_load(Site *site, Error *error)
{
    size_t count = 0;
    const Asset *assets = assets_under(ROOT "/", &count);
    SiteFile *files = calloc(larger(count, 1), sizeof *files);
    if (!files) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        files[i].asset = &assets[i];
        files[i].content_type = content_type_of(assets[i].path);
        snprintf(files[i].etag, sizeof files[i].etag, "\"%016jx\"", content_hash(&assets[i]));
    }
    *site = (Site){files, count};
    return true;
}

void site_free(Site *site)
{
    free(site->files);
    *site = (Site){0};
}

static int order_by_path(const void *path, const void *file)
{
    return strcmp(path, ((const SiteFile *)file)->asset->path + strlen(ROOT));
}

const SiteFile *site_find(const Site *site, const Url *url)
{
    char path[256] = "/index.html";
    if (url->segment_count > 0 &&
        (strcmp(url->segments[0], "api") == 0 || !url_path(url, path, sizeof path))) {
        return NULL;
    }
    return bsearch(path, site->files, site->count, sizeof *site->files, order_by_path);
}
