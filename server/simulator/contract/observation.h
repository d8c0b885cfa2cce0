/* A request to follow a launch's events for some purpose besides checking. The launch only carries
 * the question to the observer in the child, and the observer's answer back. */
#pragma once

#include <stddef.h>

enum {
    MAX_QUESTION_BYTES = 16 * 1024,
    MAX_OBSERVED_BYTES = 32 << 20,
};

typedef enum {
    OBSERVER_NONE,
    OBSERVER_TIMING,
    OBSERVER_LINEAGE,   /* contract/lineage.h */
    OBSERVER_FOOTPRINT, /* footprint/footprint.h */
    OBSERVER_COUNT,
} ObserverKind;

/* Zeroed, it asks nothing. The question is copied to another process, so it holds no pointer. */
typedef struct {
    ObserverKind kind;
    const void *question;
    size_t size;
} ObserverRequest;
