/* Which files confined code may use. Landlock enforces it. */
#pragma once

#include "core/sandbox/confinement.h"

/* The kernel's newest version of Landlock, or -1 with errno. */
int files_landlock_version(void);

/* Returns a Landlock ruleset, or -1 with errno. `program` may be executed, and may be NULL. */
int files_ruleset(const Confinement *confinement, const char *program);
