#include "kernel_operator.h"

extern "C" __global__ __aicore__ void accumulate(GM_ADDR step, GM_ADDR total, GM_ADDR unused,
                                                 GM_ADDR workspace, GM_ADDR tiling)
{
    GET_TILING_DATA(data, tiling);
    AscendC::GlobalTensor<DTYPE_TOTAL> steps, totals;
    steps.SetGlobalBuffer((__gm__ DTYPE_STEP *)step);
    totals.SetGlobalBuffer((__gm__ DTYPE_TOTAL *)total);
    for (uint32_t i = 0; i < data.length; i++) {
        totals.SetValue(i, totals.GetValue(i) + steps.GetValue(i));
    }
}
