/* The dashboard's files: the embedded assets under www/, and no others. */
#pragma once

#include "app/http/url.h"
#include "core/base/asset.h"

typedef struct {
    const Asset *asset;
    const char *content_type;
    char etag[20]; /* quoted, as it goes in the header */
} SiteFile;

/* Zeroed, it owns nothing and may be freed. It does not change once loaded. */
typedef struct {
    SiteFile *files;
    size_t count;
} Site;

bool site_load(Site *site, Error *error);
void site_free(Site *site);

/* NULL if the path names no file. The root is index.html. */
const SiteFile *site_find(const Site *site, const Url *url);
