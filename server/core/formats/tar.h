/* Writing a POSIX ustar archive. The same files always give the same bytes. */
#pragma once

#include "core/base/text.h"

/* Adds `folder`/`path`, each shorter than 100 bytes. Text that starts with #! is executable. */
void tar_add(Text *archive, const char *folder, const char *path, const Text *contents);
void tar_finish(Text *archive);
