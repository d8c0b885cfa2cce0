/* The few things that are looked for in source and build files, outside their comments. Private to
 * this layer. The text is bytes in any encoding that extends ASCII. */
#pragma once

#include "core/base/text.h"
#include "simulator/project/path.h"

enum {
    OPERATOR_NAME_SIZE = 64
};

typedef struct {
    const char *at, *end;
} SourceCursor;

/* An #include with quotes. */
typedef struct {
    char name[PROJECT_PATH_SIZE];
    const char *start, *end; /* of the name, in the text */
} Include;

SourceCursor source_cursor(const Text *text);

/* Each moves to the next of its kind, and gives false at the end. An operator is an OP_ADD. */
bool source_next_include(SourceCursor *cursor, Include *include);
bool source_next_operator(SourceCursor *cursor, char name[OPERATOR_NAME_SIZE]);

/* Whether it has the body of a __global__ function, rather than only a declaration. */
bool source_defines_kernel(const Text *text);

/* Whether it launches a kernel itself, with <<<>>> or ACLRT_LAUNCH_KERNEL. */
bool source_launches_kernel(const Text *text);

bool build_file_turns_auto_sync_off(const Text *text);
