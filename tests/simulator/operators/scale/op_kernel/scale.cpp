#include "kernel_operator.h"

using namespace AscendC;

enum Fault {
    DIVIDE = 1,
    NULL_POINTER,
    LOOP,
    RAW_READ,
    GARBAGE_USED,
    GARBAGE_UNUSED,
    PRINT,
    WORKSPACE_PADDING,
    PAST_WORKSPACE_PADDING,
    SLOW,
    GARBAGE_BOUND,
};

// Gives a number to add to the block's count of visits.
__aicore__ inline int32_t GoWrong(int32_t fault, GM_ADDR x, GM_ADDR bias, TPipe &pipe)
{
    const int32_t block = GetBlockIdx();
    if (fault == DIVIDE) {
        return 8 / (block - 2); // kernel divide
    }
    if (fault == NULL_POINTER) {
        return *reinterpret_cast<__gm__ int32_t *>(bias); // kernel null
    }
    for (uint8_t i = 0; fault == LOOP && i < 256; i++) { // kernel loop
    }
    for (volatile int i = 0; fault == SLOW && i < 10000000; i = i + 1) {
    }
    if (fault == RAW_READ) {
        return *reinterpret_cast<__gm__ int32_t *>(x) == 1;
    }
    if (fault == GARBAGE_USED || fault == GARBAGE_UNUSED || fault == GARBAGE_BOUND) {
        TBuf<TPosition::VECCALC> buffer;
        pipe.InitBuffer(buffer, 32);
        const int32_t garbage = buffer.Get<int32_t>().GetValue(0); // kernel garbage
        for (int32_t i = 0; fault == GARBAGE_BOUND && i < garbage; i++) {
            PipeBarrier<PIPE_V>();
        }
        return fault == GARBAGE_USED ? garbage : 0;
    }
    if (fault == PRINT) {
        printf("block %d\n", block);
    }
    return 0;
}

extern "C" __global__ __aicore__ void scale(GM_ADDR x, GM_ADDR visits, GM_ADDR bias, GM_ADDR y,
                                            GM_ADDR visitsOut, GM_ADDR filled, GM_ADDR workspace,
                                            GM_ADDR tiling)
{
    GET_TILING_DATA(data, tiling);
    if (data.fault == WORKSPACE_PADDING || data.fault == PAST_WORKSPACE_PADDING) {
        GlobalTensor<int32_t> spare;
        spare.SetGlobalBuffer((__gm__ int32_t *)workspace);
        spare.SetValue(data.fault == WORKSPACE_PADDING ? 7 : 8, 0);
    }
    const uint32_t count = data.perBlock, start = GetBlockIdx() * count;
    TPipe pipe;
    TQue<QuePosition::VECIN, 1> in;
    TQue<QuePosition::VECOUT, 1> out;
    pipe.InitBuffer(in, 1, count * sizeof(DTYPE_X));
    pipe.InitBuffer(out, 1, count * sizeof(DTYPE_X));
    GlobalTensor<DTYPE_X> xGm, biasGm, yGm;
    GlobalTensor<int32_t> visitsGm, visitsOutGm;
    xGm.SetGlobalBuffer((__gm__ DTYPE_X *)x + start, count);
    yGm.SetGlobalBuffer((__gm__ DTYPE_X *)y + start, count);
    visitsGm.SetGlobalBuffer((__gm__ int32_t *)visits + start, count);
    visitsOutGm.SetGlobalBuffer((__gm__ int32_t *)visitsOut + start, count);

    LocalTensor<DTYPE_X> xLocal = in.AllocTensor<DTYPE_X>(), yLocal = out.AllocTensor<DTYPE_X>();
    DataCopy(xLocal, xGm, count);
    in.EnQue(xLocal);
    xLocal = in.DeQue<DTYPE_X>();
    Muls(yLocal, xLocal, static_cast<DTYPE_X>(data.factor), count);
    if (bias != nullptr) {
        biasGm.SetGlobalBuffer((__gm__ DTYPE_X *)bias, 1);
        Adds(yLocal, yLocal, biasGm.GetValue(0), count);
    }
    in.FreeTensor(xLocal);
    out.EnQue(yLocal);
    yLocal = out.DeQue<DTYPE_X>();
    DataCopy(yGm, yLocal, count);
    out.FreeTensor(yLocal);
    visitsOutGm.SetValue(0, visitsGm.GetValue(0) + 1 + GoWrong(data.fault, x, bias, pipe));
}
