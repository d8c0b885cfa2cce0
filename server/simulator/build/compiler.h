/* Runs g++ on a user's files, with Tilescope's headers, and keeps the result in the cache.
 *
 * The cache holds four kinds of entry: the headers, the options that the compiler knows, the
 * precompiled header and object files of each side, and libraries. Only the last kind is made from
 * a user's code. */
#pragma once

#include "simulator/build/builder.h"
#include "simulator/build/cache.h"

#define HEADER_ASSETS "server/simulator/include/"

/* The project's folder in a library's line tables. */
#define DEBUG_ROOT "/project"

struct Builder {
    char compiler[PATH_MAX], cache_folder[PATH_MAX];
    uint64_t cache_bytes;
    bool confined;
    void (*announce_wait)(void);
    CacheKey headers_key;
};

typedef enum {
    SIDE_HOST,
    SIDE_KERNEL,
} Side;

/* A command's words, each followed by its NUL. Zeroed, it is empty. */
typedef struct {
    Text text;
} Words;

void words_add(Words *words, const char *format, ...) PRINTF_LIKE(2);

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

CacheKey compiler_headers_key(void);

BuildResult compile(const Builder *builder, const BuildRequest *request,
                    const Compilation *compilation, BuiltLibrary *library, Error *error);

/* Lets the compiler find headers in `first`, and then in any folder of the project. */
void words_add_project_folders(Words *words, const Project *project, const char *first);
