/* Runs g++ on a user's files, with Tilescope's headers, and keeps the result in the cache.
 *
 * The cache holds four kinds of entry: the headers, the options that the compiler knows, the
 * precompiled header and object files of each side, and libraries. Only the last kind is made from
 * a user's code. */
#pragma once

#include "simulator/build/toolchain.h"

typedef struct {
    Side side;
    const Project *files; /* all that the compiler may read of the user's */
    Words words;          /* the options of this build */
    const char *const *sources;
    size_t source_count;   /* at least 1 */
    const char *input;     /* the text of a single source that is named "-", or "" */
    const char *fallback;  /* an option for a single source's second try; may be NULL */
    const char *type_name; /* of the variant, for findings; may be NULL */
} Compilation;

BuildResult compile(const Builder *builder, const BuildRequest *request,
                    const Compilation *compilation, BuiltLibrary *library, Error *error);
