/* Expands a broadcast input one range of the output at a time, so that it is never expanded whole.
 *
 * This only moves bytes. It is the only code that the emulator and the exact answers share, so its
 * test checks it against broadcast_source on every pattern of axes. */
#pragma once

#include "core/tensor/broadcast.h"
#include "core/tensor/tensor.h"

/* Writes the elements of input number `index` that are read by the `count` output elements from
 * `first` on. That range must lie within the output. A call does only a few divisions per axis,
 * however short the rows are. */
void gather(const Broadcast *broadcast, int index, const Tensor *input, uint64_t first,
            uint64_t count, void *to);

/* Returns the address of the same elements if they are already contiguous in the input, and
 * otherwise NULL. */
const void *gather_in_place(const Broadcast *broadcast, int index, const Tensor *input,
                            uint64_t first, uint64_t count);

/* Fills `bytes` bytes with copies of one element of `size` bytes. */
void gather_copies(const void *element, size_t size, size_t bytes, void *to);
