/* The language of the command line. */
#pragma once

#include "core/base/message.h"

/* Follows gettext's rules. The locale is the first of LC_ALL, LC_MESSAGES and LANG that is set.
 * Unless that is C or POSIX, the list in LANGUAGE is used in its place.
 *
 * Only the variables are read. The locale need not be installed, and numbers keep C's format. */
Language environment_language(void);
