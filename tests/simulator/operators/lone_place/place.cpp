// A kernel with no host code, whose tiling is behind a pointer. It sets dst[dstOffset[i]] = src[i].
#include "kernel_operator.h"

struct PlaceTiling {
    int32_t length;
};

extern "C" __global__ __aicore__ void place(GM_ADDR src, GM_ADDR dstOffset, GM_ADDR dst,
                                            GM_ADDR tiling)
{
    AscendC::GlobalTensor<int32_t> from, offsets, to;
    from.SetGlobalBuffer((__gm__ int32_t *)src);
    offsets.SetGlobalBuffer((__gm__ int32_t *)dstOffset);
    to.SetGlobalBuffer((__gm__ int32_t *)dst);
    for (int32_t i = 0; i < ((__gm__ PlaceTiling *)tiling)->length; i++) {
        to.SetValue(offsets.GetValue(i), from.GetValue(i));
    }
}
