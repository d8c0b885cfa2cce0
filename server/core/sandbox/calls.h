/* Which system calls confined code may make. Any other fails with ENOSYS, as on an older kernel,
 * so that the C library falls back on a call that is allowed. */
#pragma once

#include <linux/filter.h>

#include "core/sandbox/confinement.h"

/* Builds the filter, whose steps the caller frees. On failure errno says why. */
bool calls_prepare(SandboxProfile profile, bool may_execute, struct sock_fprog *filter);

/* Writes the id of the calling process into the filter, and applies it. This does not allocate. */
bool calls_restrict(struct sock_fprog *filter);
