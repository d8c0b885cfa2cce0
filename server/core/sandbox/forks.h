/* Limits how many processes a compiler starts. RLIMIT_NPROC cannot do that: it counts all of a
 * user's processes, and does not bind root. So the kernel asks the parent about each fork. */
#pragma once

#include <stdbool.h>

enum {
    MAX_FORKS = 32, /* g++ needs two for each source file, and two to link. */
};

typedef struct {
    int *source; /* first the socket, and then the listener that came over it */
    bool listening;
    int count;
} Forks;

/* In the child: makes each fork wait for the parent, and sends the parent the listener. */
bool forks_hand_over(int socket);

/* In the parent, when the source is readable. Returns false if nothing more will come from it. */
bool forks_serve(Forks *forks);
