/* The process that runs a user's code. It is this executable, started with CHILD_VERB. */
#pragma once

#define CHILD_VERB "internal-operator"

/* Reads a request, confines the process, and answers. */
_Noreturn void child_main(void);
