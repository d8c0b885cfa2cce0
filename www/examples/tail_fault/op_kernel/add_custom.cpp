// z = x + y, for inputs of one shape.
// z = x + y，两个输入的形状相同。
#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;

// Tells DataCopyPad to copy this many elements, even if that is not a multiple of 32 bytes.
// 让 DataCopyPad 恰好搬运这么多元素，即使不是 32 字节的整数倍。
__aicore__ inline DataCopyExtParams Exactly(uint32_t count)
{
    return {1, uint32_t(count * sizeof(half)), 0, 0, 0};
}

class KernelAdd
{
  public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, GM_ADDR z, const TilingData &tiling)
    {
        // The last block may be shorter than the others.
        // 最后一个核分到的数据可能比其他核少。
        const uint64_t start = GetBlockIdx() * tiling.blockLength;
        const uint64_t rest = tiling.totalLength - start;
        length = rest < tiling.blockLength ? rest : tiling.blockLength;
        tileLength = tiling.tileLength;
        xGm.SetGlobalBuffer((__gm__ half *)x + start, length);
        yGm.SetGlobalBuffer((__gm__ half *)y + start, length);
        zGm.SetGlobalBuffer((__gm__ half *)z + start, length);
        pipe.InitBuffer(xQueue, BUFFER_NUM, tileLength * sizeof(half));
        pipe.InitBuffer(yQueue, BUFFER_NUM, tileLength * sizeof(half));
        pipe.InitBuffer(zQueue, BUFFER_NUM, tileLength * sizeof(half));
    }

    __aicore__ inline void Process()
    {
        for (uint64_t done = 0; done < length; done += tileLength) {
            const uint32_t count = length - done < tileLength ? length - done : tileLength;
            CopyIn(done, count);
            Compute(count);
            CopyOut(done, count);
        }
    }

  private:
    __aicore__ inline void CopyIn(uint64_t offset, uint32_t count)
    {
        const DataCopyPadExtParams<half> noPadding{false, 0, 0, 0};
        LocalTensor<half> xLocal = xQueue.AllocTensor<half>();
        LocalTensor<half> yLocal = yQueue.AllocTensor<half>();
        DataCopyPad(xLocal, xGm[offset], Exactly(count), noPadding);
        DataCopyPad(yLocal, yGm[offset], Exactly(count), noPadding);
        xQueue.EnQue(xLocal);
        yQueue.EnQue(yLocal);
    }

    __aicore__ inline void Compute(uint32_t count)
    {
        LocalTensor<half> xLocal = xQueue.DeQue<half>();
        LocalTensor<half> yLocal = yQueue.DeQue<half>();
        LocalTensor<half> zLocal = zQueue.AllocTensor<half>();
        Add(zLocal, xLocal, yLocal, count);
        zQueue.EnQue(zLocal);
        xQueue.FreeTensor(xLocal);
        yQueue.FreeTensor(yLocal);
    }

    __aicore__ inline void CopyOut(uint64_t offset, uint32_t count)
    {
        LocalTensor<half> zLocal = zQueue.DeQue<half>();
        DataCopy(zGm[offset], zLocal, count);
        zQueue.FreeTensor(zLocal);
    }

    TPipe pipe;
    TQue<QuePosition::VECIN, BUFFER_NUM> xQueue, yQueue;
    TQue<QuePosition::VECOUT, BUFFER_NUM> zQueue;
    GlobalTensor<half> xGm, yGm, zGm;
    uint64_t length;
    uint32_t tileLength;
};

extern "C" __global__ __aicore__ void add_custom(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR workspace,
                                                 GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelAdd kernel;
    kernel.Init(x, y, z, tilingData);
    kernel.Process();
}
