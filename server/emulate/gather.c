#include "emulate/gather.h"

#include "base/arithmetic.h"

void gather(const Broadcast *broadcast, int index, const Tensor *input, Range tile, uint8_t *to)
{
    unsigned size = dtype_size(input->dtype);
    int last = broadcast->rank - 1;
    uint64_t row = broadcast->axes[last];
    for (uint64_t done = 0, length = 0; done < tile.length; done += length) {
        uint64_t source = broadcast_source(broadcast, index, tile.offset + done);
        length = smaller(row - (tile.offset + done) % row, tile.length - done);
        if (broadcast->strides[index][last]) {
            memcpy(to + done * size, (const uint8_t *)input->data + source * size, length * size);
            continue;
        }
        for (uint64_t i = 0; i < length; i++) {
            value_store(to, done + i, size, tensor_get(input, source));
        }
    }
}
