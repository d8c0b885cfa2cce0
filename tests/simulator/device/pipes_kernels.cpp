#include "support/launch.h"

#include <cstdio>

using namespace AscendC;

template <typename T> static GlobalTensor<T> global(GM_ADDR address)
{
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<T *>(address));
    return tensor;
}

// Copies 40 tiles of 8 through two buffers. The count of 11 is rounded down.
TEST_KERNEL(copy_tiles)
{
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 2, 32);
    for (int tile = 0; tile < 40; tile++) {
        LocalTensor<int32_t> local = queue.AllocTensor<int32_t>();
        DataCopy(local, global<int32_t>(argument(0))[tile * 8], 11);
        queue.EnQue(local);
        local = queue.DeQue<int32_t>();
        DataCopy(global<int32_t>(argument(1))[tile * 8], local, {1, 1, 0, 0});
        queue.FreeTensor(local);
    }
}

// Brings in two rows of three halves, and shows the 64 B that they fill.
static void pad_rows(GM_ADDR input, GM_ADDR output, const DataCopyPadExtParams<half> &padding)
{
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 64);
    DataCopyPad(buffer.Get<half>(), global<half>(input), {2, 3 * sizeof(half), 2, 0, 0}, padding);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global<half>(output), buffer.Get<half>(), 32);
}

TEST_KERNEL(pad_copies)
{
    pad_rows(argument(0), argument(1), {true, 1, 2, -2});
    pad_rows(argument(0), argument(2), {});
}

// Each block adds its number to five sums, and then reads the total.
TEST_KERNEL(sum_across_blocks)
{
    LocalMemAllocator<> allocator;
    LocalTensor<int32_t> local = allocator.Alloc<int32_t, 8>();
    for (int i = 0; i < 5; i++) {
        local(i) = block_idx;
        local(i) *= i;
    }
    SetAtomicAdd<int32_t>();
    DataCopyPad(global<int32_t>(argument(0)), local, {1, 20, 0, 0});
    SetAtomicNone();
    SyncAll();
    global<int32_t>(argument(1))(GetBlockIdx() * 16) = global<int32_t>(argument(0))(4);
}

// Fills 16 elements, and then moves 8 of them through two queues to the other output.
TEST_KERNEL(fill_and_forward)
{
    TPipe pipe;
    TQue<TPosition::VECIN, 0> in;
    TQue<TPosition::VECOUT, 2> out;
    pipe.InitBuffer(in, 1, 32);
    pipe.InitBuffer(out, 2, 32);
    LocalTensor<int32_t> source, target = out.AllocTensor<int32_t>();
    InitGlobalMemory(global<int32_t>(argument(0)), 16, -5);
    SyncAll();
    in.AllocTensor(source);
    DataCopy(source, global<int32_t>(argument(0))[8], 8);
    in.EnQue(source);
    in.DeQue(source);
    DataCopy(target, source, 8);
    in.FreeTensor(source);
    out.EnQue(target);
    DataCopy(global<int32_t>(argument(1)), out.DeQue<int32_t>(), 8);
    out.FreeTensor(target);
}

TEST_KERNEL(reuse_ub)
{
    TPipe pipe;
    for (int round = 0; round < 2000; round++) {
        TBufPool<TPosition::VECCALC> pool;
        TQue<TPosition::VECIN, 1> queue;
        pipe.InitBufPool(pool, 64);
        pool.InitBuffer(queue, 2, 20);
        queue.FreeTensor(queue.AllocTensor<half>());
        pool.Reset();
        pipe.Reset();
    }
}

// Makes the slip that its first argument numbers.
TEST_KERNEL(misuse)
{
    TPipe pipe;
    TQue<TPosition::VECIN, 1> queue;
    TBuf<TPosition::A1> cube_buffer;
    pipe.InitBuffer(queue, 1, 32);
    LocalTensor<float> local = queue.AllocTensor<float>();
    switch (global<int32_t>(argument(0)).GetValue(0)) {
    case 0:
        queue.AllocTensor<float>();
        break;
    case 1:
        queue.DeQue<float>();
        break;
    case 2:
        queue.FreeTensor(local);
        queue.FreeTensor(local);
        break;
    case 3:
        WaitFlag<HardEvent::V_S>(EVENT_ID0);
        break;
    case 4:
        SetFlag<HardEvent::V_S>(EVENT_ID1);
        SetFlag<HardEvent::V_S>(EVENT_ID1);
        break;
    case 5:
        queue.EnQue(local);
        break;
    case 6:
        for (int i = 0; i < 9; i++) {
            GetTPipePtr()->AllocEventID<HardEvent::MTE2_V>();
        }
        break;
    case 7:
        pipe.InitBuffer(queue, 64, 32);
        break;
    case 8:
        pipe.InitBuffer(cube_buffer, 32);
        break;
    case 9:
        ASSERT(false && "A device build leaves this out.");
        ascendc_assert(local.GetSize() == 9, "%d", 9);
        break;
    case 10:
        SetFlag<HardEvent::V_S>(EVENT_ID1);
        SetFlag<HardEvent::V_S>(EVENT_ID1);
        WaitFlag<HardEvent::V_S>(EVENT_ID1);
        WaitFlag<HardEvent::V_S>(EVENT_ID1);
        break;
    default:
        SetAtomicMax<int64_t>();
    }
}

TEST_KERNEL(print_values)
{
    LocalTensor<half> local(TPosition::VECCALC, 64, 16);
    local(0) = 1.5;
    auto kept = local(0);
    local(0) += 1;
    half value = local(0);
    local(1) = ++value;
    printf("%d %u %x %.2f %f %s 100%% %n %d\n", -3, -1, 255, kept, max(value, half(2)), "text");
    printf("%d %d %d\n", ScalarCast<float, int32_t, RoundMode::CAST_ROUND>(2.5F),
           ScalarCast<float, int32_t, RoundMode::CAST_RINT>(2.5F),
           ScalarCast<float, int32_t, RoundMode::CAST_FLOOR>(-2.5F));
    printf("[%4d|%-4d|%04d|%6.1f|%3s]", 7, 7, -7, 2.5F, "a");
    printf("\n");
    DumpTensor(local, 7, 2);
}
