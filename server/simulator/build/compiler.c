#include "simulator/build/compiler.h"

#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/base/cpu.h"
#include "core/base/pool.h"
#include "simulator/build/diagnostics.h"
#include "simulator/build/folder.h"

#define LIBRARY_NAME "library.so"
#define OBJECTS_FOLDER ".objects"
#define LIBRARY_LIMIT (64 * MIB)

enum {
    MAX_COMPILERS = 2,       /* that one build runs at once */
    MAX_UNAIDED_SOURCES = 4, /* With more, even one build gains from a precompiled header. */
};

typedef struct {
    Toolchain tools;
    size_t source; /* the last one that it compiled */
    BuildResult result;
    Error error;
} Worker;

typedef struct {
    const CacheSlot *slot;
    const Compilation *compilation;
    Audience audience;
    Worker workers[MAX_COMPILERS];
} ObjectBuild;

static void compile_object(void *context, unsigned index, size_t source)
{
    ObjectBuild *build = context;
    const Compilation *compilation = build->compilation;
    Worker *worker = &build->workers[index];
    if (worker->result != BUILD_DONE) {
        return;
    }
    audience_set(build->audience);
    char name[64];
    snprintf(name, sizeof name, OBJECTS_FOLDER "/%zu.o", source);
    const Product object = {build->slot->inputs, name, SCRATCH_LIMIT / compilation->source_count};
    Words words =
        toolchain_start_command(&worker->tools, build->slot, &compilation->words, source == 0);
    words_add_all(&words, (const char *const[]){"-c", compilation->sources[source], NULL});
    worker->source = source;
    worker->result =
        toolchain_run(&worker->tools, build->slot, &words, "", &object, &worker->error);
}

/* Compiles the sources side by side. The earliest one that fails gives the result. */
static BuildResult compile_objects(Toolchain *tools, const CacheSlot *slot,
                                   const Compilation *compilation, Error *error)
{
    char objects[PATH_MAX];
    if (folder_join(objects, slot->inputs, OBJECTS_FOLDER)) {
        folder_remove(objects);
    }
    text_free(&tools->messages);
    ObjectBuild build = {.slot = slot, .compilation = compilation, .audience = audience_get()};
    for (unsigned i = 0; i < MAX_COMPILERS; i++) {
        build.workers[i] = (Worker){.tools = *tools, .result = BUILD_DONE};
        build.workers[i].tools.worker = i;
    }
    Pool *pool = pool_create((unsigned)smaller(cpu_count(), MAX_COMPILERS));
    pool_run(pool, compilation->source_count, compile_object, &build);
    pool_destroy(pool);

    Worker *failed = NULL;
    for (Worker *worker = build.workers; worker < build.workers + MAX_COMPILERS; worker++) {
        if (worker->result != BUILD_DONE && (!failed || worker->source < failed->source)) {
            failed = worker;
        }
    }
    if (failed) {
        text_append(&tools->messages, text_string(&failed->tools.messages),
                    failed->tools.messages.length);
        *error = failed->error;
    }
    for (unsigned i = 0; i < MAX_COMPILERS; i++) {
        text_free(&build.workers[i].tools.messages);
    }
    return failed ? failed->result : BUILD_DONE;
}

/* A single source is compiled by the command that links it. */
static BuildResult link_library(Toolchain *tools, const CacheSlot *slot,
                                const Compilation *compilation, const char *option, Error *error)
{
    bool has_objects = compilation->source_count > 1;
    BuildResult result =
        has_objects ? compile_objects(tools, slot, compilation, error) : BUILD_DONE;
    if (result != BUILD_DONE) {
        return result;
    }
    Words words = toolchain_start_command(tools, slot, &compilation->words, true);
    toolchain_add_runtime(tools, &words);
    for (size_t i = 0; has_objects && i < compilation->source_count; i++) {
        words_add(&words, OBJECTS_FOLDER "/%zu.o", i);
    }
    if (!has_objects) {
        words_add_all(&words,
                      (const char *const[]){"-xc++", compilation->sources[0], option, NULL});
    }
    toolchain_add_link_options(&words);
    const Product library = {slot->draft, LIBRARY_NAME, LIBRARY_LIMIT};
    return toolchain_run(tools, slot, &words, compilation->input, &library, error);
}

/* Precompiling the headers takes twice as long as reading them once, so the first build does
 * without it. The runtime's names may then clash with the user's, so a failure of that try is not
 * reported. */
static BuildResult compile_sources(Toolchain *tools, const CacheSlot *slot,
                                   const Compilation *compilation, Error *error)
{
    BuildResult result = tools->is_first_build && compilation->source_count <= MAX_UNAIDED_SOURCES
                             ? link_library(tools, slot, compilation, NULL, error)
                             : BUILD_REFUSED;
    if (result != BUILD_REFUSED) {
        return result;
    }
    if (!toolchain_precompile(tools, error)) {
        return BUILD_ERROR;
    }
    result = link_library(tools, slot, compilation, NULL, error);
    if (result == BUILD_REFUSED && compilation->fallback) {
        result = link_library(tools, slot, compilation, compilation->fallback, error);
    }
    return result;
}

static BuildResult make_library(Toolchain *tools, const CacheSlot *slot,
                                const Compilation *compilation, OperatorFindings *findings,
                                Error *error)
{
    const Project *project = compilation->files;
    for (const ProjectFile *file = project->files; file < project->files + project->file_count;
         file++) {
        if (!folder_write(slot->inputs, file->path, file->bytes, file->size)) {
            cache_fail(&tools->cache, error);
            return BUILD_ERROR;
        }
    }
    if (!toolchain_prepare(tools, error)) {
        return BUILD_ERROR;
    }
    BuildResult result = compile_sources(tools, slot, compilation, error);
    if (result == BUILD_REFUSED) {
        const CompilerMessages messages = {.text = text_string(&tools->messages),
                                           .project = project,
                                           .headers = tools->headers,
                                           .type_name = compilation->type_name};
        diagnostics_report(&messages, findings);
    }
    return result == BUILD_DONE && !cache_publish(&tools->cache, slot, error) ? BUILD_ERROR
                                                                              : result;
}

static CacheKey library_key(const Toolchain *tools, const Compilation *compilation)
{
    CacheKey key = tools->key;
    cache_key_add(&key, text_string(&compilation->words.text), compilation->words.text.length);
    for (size_t i = 0; i < compilation->source_count; i++) {
        cache_key_add_string(&key, compilation->sources[i]);
    }
    cache_key_add_string(&key, compilation->input);
    for (size_t i = 0; i < compilation->files->file_count; i++) {
        const ProjectFile *file = &compilation->files->files[i];
        cache_key_add_string(&key, file->path);
        cache_key_add(&key, file->bytes, file->size);
    }
    return key;
}

BuildResult compile(const Builder *builder, const BuildRequest *request,
                    const Compilation *compilation, BuiltLibrary *library, Error *error)
{
    Toolchain tools = {
        .builder = builder, .time_limit = request->time_limit, .side = compilation->side};
    if (!(!compilation->words.text.failed || FAIL_NO_MEMORY(error)) ||
        !toolchain_open(&tools, error)) {
        return BUILD_ERROR;
    }
    CacheSlot slot;
    CacheLookup lookup = cache_claim(&tools.cache, library_key(&tools, compilation),
                                     request->time_limit, &slot, error);
    BuildResult result = lookup == CACHE_FOUND ? BUILD_DONE : BUILD_ERROR;
    if (lookup == CACHE_CLAIMED) {
        result = make_library(&tools, &slot, compilation, request->findings, error);
        cache_release(&slot);
    }
    text_free(&tools.messages);
    library->was_cached = lookup == CACHE_FOUND;
    if (result == BUILD_DONE && !folder_join(library->path, slot.entry, LIBRARY_NAME)) {
        cache_fail(&tools.cache, error);
        return BUILD_ERROR;
    }
    return result;
}
