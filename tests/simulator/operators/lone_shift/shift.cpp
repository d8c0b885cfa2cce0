// A kernel with no host code. Block i writes shifted[i] = source[i] + amount.
#include "kernel_operator.h"

extern "C" __global__ __aicore__ void shift(GM_ADDR shifted, int32_t amount, GM_ADDR source)
{
    AscendC::GlobalTensor<int32_t> from, to;
    from.SetGlobalBuffer((__gm__ int32_t *)source);
    to.SetGlobalBuffer((__gm__ int32_t *)shifted);
    const int64_t block = AscendC::GetBlockIdx();
    to.SetValue(block, from.GetValue(block) + amount);
}

void shift_do(uint32_t blockDim, void *stream, uint8_t *shifted, int32_t amount, uint8_t *source)
{
    // clang-format off
    shift<<<blockDim, nullptr, stream>>>(shifted, amount, source);
    // clang-format on
}
