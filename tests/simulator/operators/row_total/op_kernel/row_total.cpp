#include "adv_api/math/sign.h"
#include "op_kernel/math_util.h"
#include "row_total_tiling_data.h"

extern "C" __global__ __aicore__ void row_total(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                GM_ADDR tiling)
{
    REGISTER_TILING_DEFAULT(RowTotalTiling);
    GET_TILING_DATA(plan, tiling);
    AscendC::GlobalTensor<int32_t> values;
    AscendC::GlobalTensor<DTYPE_Y> totals;
    values.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t *>(x));
    totals.SetGlobalBuffer(reinterpret_cast<__gm__ DTYPE_Y *>(y));
    DTYPE_Y total = 0;
    for (int64_t done = 1; done <= plan.rows * plan.columns; done++) {
        total += values.GetValue(done - 1);
        if (done == Ops::Base::CeilAlign(done, plan.columns)) {
            totals.SetValue(Ops::Base::CeilDiv(done, plan.columns) - 1, total);
            total = 0;
        }
    }
}
