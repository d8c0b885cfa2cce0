/* Finds g++, readies Tilescope's headers for it, and runs it in the sandbox. */
#pragma once

#include "simulator/build/builder.h"
#include "simulator/build/cache.h"
#include "simulator/build/words.h"

#define SCRATCH_LIMIT (256 * MIB)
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

typedef struct {
    const Builder *builder;
    const TimeLimit *time_limit;
    Side side;
    Cache cache;
    char program[PATH_MAX];
    CacheKey key;    /* of the headers, the compiler and the options */
    unsigned worker; /* Each has a copy of this struct, and a scratch folder of its own. */
    bool traps_missing_return;
    bool is_first_build; /* of this side, with these headers and this compiler */
    char headers[PATH_MAX], precompiled[PATH_MAX]; /* entries; empty until they are made */
    Text messages;                                 /* of the last run */
} Toolchain;

/* Where a command's output file is kept. */
typedef struct {
    const char *folder, *name;
    uint64_t limit;
} Product;

CacheKey compiler_headers_key(void);

/* Finds the compiler, sets `key` and opens the cache. It runs nothing. */
bool toolchain_open(Toolchain *tools, Error *error);

/* Writes the headers and probes the compiler, unless the cache has both. Call it before a run. */
bool toolchain_prepare(Toolchain *tools, Error *error);

bool toolchain_precompile(Toolchain *tools, Error *error);

/* The start of a command that compiles a user's source. */
Words toolchain_start_command(const Toolchain *tools, const CacheSlot *slot, const Words *options,
                              bool is_first_source);

/* Adds the runtime's object files, if they are precompiled. */
void toolchain_add_runtime(const Toolchain *tools, Words *words);

void toolchain_add_link_options(Words *words);

/* Runs a command and frees it. Without a product, what it makes is dropped. */
BuildResult toolchain_run(Toolchain *tools, const CacheSlot *slot, Words *words, const char *input,
                          const Product *product, Error *error);
