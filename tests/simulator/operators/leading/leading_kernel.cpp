#include "kernel_operator.h"
#include "leading_tiling.h"

#ifdef __CCE_KT_TEST__
template <int MODE>
#else
extern "C"
#endif
__global__ __aicore__ void leading(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)
{
    REGISTER_TILING_DEFAULT(LeadingTiling);
    GET_TILING_DATA(plan, tiling);
    AscendC::GlobalTensor<int32_t> from, to;
    from.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t *>(x));
    to.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t *>(y));
    AscendC::GlobalTensor<int32_t> signal;
    signal.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t *>(workspace));
    if (AscendC::GetBlockIdx() == 1) {
        signal.SetValue(0, 7);
        return;
    }
    while (AscendC::GetBlockNum() > 1 && signal.GetValue(0) != 7) {
    }
    for (int64_t i = plan.first; i < plan.first + plan.count; i++) {
        to.SetValue(i, from.GetValue(i));
    }
}
