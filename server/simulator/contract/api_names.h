/* What belongs to Huawei's API. When a build fails on such a name or header, it is Tilescope that
 * lacks something, and the user has made no mistake. */
#pragma once

#include <stdbool.h>

/* `name` is one identifier, without a namespace. */
bool huawei_api_has(const char *name);

/* `path` is as an #include spells it. */
bool huawei_api_has_header(const char *path);
