#include "simulator/build/builder.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/sandbox/process.h"
#include "simulator/build/compiler.h"
#include "simulator/build/diagnostics.h"

enum {
    LOCATE_MILLISECONDS = 10000
};

Builder *builder_create(const BuilderOptions *options, Error *error)
{
    Builder *builder = malloc(sizeof *builder);
    if (!builder) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    *builder = (Builder){.cache_bytes = options->cache_bytes,
                         .confined = options->confined,
                         .announce_wait = options->announce_wait,
                         .headers_key = compiler_headers_key()};
    snprintf(builder->compiler, PATH_MAX, "%s", options->compiler);
    snprintf(builder->cache_folder, PATH_MAX, "%s", options->cache_folder);
    return builder;
}

void builder_destroy(Builder *builder)
{
    free(builder);
}

static SourceLine first_project_line(const char *lines)
{
    const size_t root = strlen(DEBUG_ROOT "/");
    for (; *lines; lines += *lines == '\n') {
        size_t length = strcspn(lines, "\n");
        SourceLine at;
        if (strncmp(lines, DEBUG_ROOT "/", root) == 0 && lines[root] != '<' &&
            source_line_parse(lines + root, length - root, &at) && at.line > 0) {
            return source_line(at.file, at.line);
        }
        lines += length;
    }
    return (SourceLine){0};
}

SourceLine builder_locate(Builder *builder, const BuiltLibrary *library, const uint64_t *offsets,
                          size_t count)
{
    Text addresses = {0}, lines = {0};
    for (size_t i = 0; i < count; i++) {
        /* All but the first are return addresses, which may belong to the line after the call. */
        text_printf(&addresses, "%jx\n", (uintmax_t)(offsets[i] - (i > 0)));
    }
    const Confinement confinement = {.profile = SANDBOX_COMPILER,
                                     .readable = (const char *const[]){library->path, NULL}};
    const Command command = {
        .arguments = (const char *const[]){"addr2line", "-i", "-e", library->path, NULL},
        .input = text_string(&addresses),
        .input_size = addresses.length,
        .time_limit = &(TimeLimit){.deadline_ms = clock_wall_ms() + LOCATE_MILLISECONDS},
        .memory_limit = GIB,
        .output_limit = MIB,
        .confinement = builder->confined ? &confinement : NULL,
    };
    process_run(&command, &lines);
    SourceLine at = first_project_line(text_string(&lines));
    text_free(&addresses);
    text_free(&lines);
    return at;
}
