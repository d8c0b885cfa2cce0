/* The memory that holds one case's tensors. The parent and the child both map it, so nothing is
 * copied between them. It starts as zeros, and a page that nobody touches takes no memory. */
#pragma once

#include "simulator/launch/protocol.h"

typedef struct {
    int file;
    uint64_t size;
    size_t count;
    struct {
        void *bytes;
        Extent extent;
    } parts[MAX_REGIONS];
} TensorMemory;

/* It must be closed even if this fails. */
bool tensor_memory_open(TensorMemory *memory, Error *error);
void tensor_memory_close(TensorMemory *memory);

/* Adds a part, and gives the parent's view of it, or NULL. */
void *tensor_memory_add(TensorMemory *memory, uint64_t size, Extent *extent, Error *error);

/* The memory can never shrink. After this call it cannot grow either. */
bool tensor_memory_seal(TensorMemory *memory, Error *error);
