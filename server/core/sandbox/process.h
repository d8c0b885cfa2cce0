/* The one way to start a child process. Any thread may call it.
 *
 * No shell is involved. The child gets none of the server's open files and leaves no core dump. It
 * dies with the server, and its whole process group is killed before the call returns. It keeps
 * the server's environment and its rights to files and the network. */
#pragma once

#include <stdint.h>

#include "core/base/text.h"
#include "core/base/time_limit.h"

typedef struct {
    /* Ends with NULL. The first is the program: a path, or a name to find on PATH. */
    const char *const *arguments;
    const char *input; /* all of its standard input */
    size_t input_size;
    const TimeLimit *time_limit;
    uint64_t memory_limit; /* bytes of address space, for each process */
    size_t output_limit;   /* bytes */
} Command;

typedef enum {
    PROCESS_EXITED,          /* `code` is its exit status */
    PROCESS_SIGNALLED,       /* `code` is the signal */
    PROCESS_OUT_OF_TIME,     /* it was killed at the deadline, or on being cancelled */
    PROCESS_TOO_MUCH_OUTPUT, /* it was killed, and the output up to the limit is kept */
    PROCESS_NOT_EXECUTED,    /* the program is missing or cannot be run; `code` is the errno */
    PROCESS_NOT_CREATED,     /* the server lacked memory, files or processes; `code` is the errno */
} ProcessEnd;

typedef struct {
    ProcessEnd end;
    int code;
} ProcessResult;

/* Runs a command to its end. Its standard output and standard error are both added to `output`. */
ProcessResult process_run(const Command *command, Text *output);
