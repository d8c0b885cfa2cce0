/* An input as the output sees it, a stretch at a time, so that the input is never expanded whole.
 *
 * This only moves bytes. It is the one piece of work that the emulator and the exact answers
 * share, and its test holds it to broadcast_source on every pattern of axes. */
#pragma once

#include "core/tensor/broadcast.h"
#include "core/tensor/tensor.h"

/* Writes what the output's `count` elements from `first` on read of input number `index`. They lie
 * within the output. A call divides a few times per axis, however short the rows are. */
void gather(const Broadcast *broadcast, int index, const Tensor *input, uint64_t first,
            uint64_t count, void *to);

/* Where those same elements already stand side by side in the input; NULL if they do not. */
const void *gather_in_place(const Broadcast *broadcast, int index, const Tensor *input,
                            uint64_t first, uint64_t count);

/* Fills `bytes` bytes with copies of one element of `size` bytes. */
void gather_copies(const void *element, size_t size, size_t bytes, void *to);
