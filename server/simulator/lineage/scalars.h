/* Follows the values that the kernel's own code reads.
 *
 * A value that a relay reads is held until the call on the same line writes it. Any other value
 * steers the kernel, unless it is the same whatever the inputs hold. */
#pragma once

#include "simulator/lineage/shadow.h"

typedef struct {
    const Relays *relays;
    TsSite site;        /* of the latest read */
    const Relay *relay; /* at that site, or NULL */
    size_t count;       /* of the values that are held */
    struct {
        DType dtype;
        Bits bits;
    } held[MAX_HELD];
    bool is_writing; /* the latest call is the relay's own, and takes the held values */
} Scalars;

/* Hears every event first. Gives true for a step that it has followed. */
bool scalars_hear(Scalars *scalars, Shadow *shadow, const Event *event);
