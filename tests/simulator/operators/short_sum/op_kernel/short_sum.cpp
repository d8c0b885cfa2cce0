#include "impl/dav_c220/kernel_operator_reg_others_impl.h"

using namespace AscendC;

// Gives the sum twice: from ReduceSum's register, and from a mask that AscendCUtils sets.
extern "C" __global__ __aicore__ void short_sum(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                GM_ADDR tiling)
{
    const int32_t length = TILING_KEY_IS(3) ? 3 : 5;
    GlobalTensor<float> from, to;
    from.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(x));
    to.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(y));
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 3 * GetDataBlockSizeInBytes());
    LocalTensor<float> values = buffer.Get<float>();
    DataCopy(values, from, AscendCUtils::GetC0Count(sizeof(float)));
    PipeBarrier<PIPE_ALL>();
    ReduceSum(values[8], values, values[2 * ONE_BLK_FLOAT_NUM], length);
    const int64_t bits = GetAccVal();
    to.SetValue(0, __builtin_bit_cast(float, static_cast<uint32_t>(bits)));
    AscendCUtils::SetMask<float>(length);
    WholeReduceSum<float, false>(values[8], values, MASK_PLACEHOLDER, 1, 1, 1, 8);
    to.SetValue(1, values.GetValue(8));
}
