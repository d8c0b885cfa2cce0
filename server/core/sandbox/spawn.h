/* Forks, prepares and executes a command. It is private to this layer. */
#pragma once

#include <sys/types.h>

#include "core/sandbox/process.h"
#include "core/sandbox/rules.h"

/* What the parent and the child share. A descriptor that is not open is -1. */
typedef struct {
    int input;              /* a file in memory, so that neither side can block the other */
    int output[2];          /* a pipe */
    int forks[2];           /* sockets, over which a compiler hands in its fork listener */
    int turns[2];           /* sockets, over which the two sides give each other the turn */
    int lifeline[2];        /* a pipe, whose closing kills the child's process group */
    ProcessResult *failure; /* shared memory, where the child says why it did not run the program */
    Rules rules;
} Channels;

/* Gives the child's id, or -1 and errno. The channels must be closed in either case. */
pid_t spawn(const Command *command, bool takes_turns, Channels *channels);

void close_channels(Channels *channels);
void close_file(int *file);
