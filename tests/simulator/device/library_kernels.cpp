#include "support/launch.h"

using namespace AscendC;

namespace
{

constexpr uint32_t LENGTH = 32;
using Floats = const LocalTensor<float> &;

// Copies 32 floats in, lets `compute` fill 32 others over a background of -1, and copies those out.
template <typename Compute> void around(GM_ADDR input, GM_ADDR output, Compute compute)
{
    GlobalTensor<float> from, to;
    from.SetGlobalBuffer(reinterpret_cast<float *>(input));
    to.SetGlobalBuffer(reinterpret_cast<float *>(output));
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 2 * LENGTH * sizeof(float));
    LocalTensor<float> x = buffer.Get<float>(LENGTH), y = buffer.Get<float>()[LENGTH];
    DataCopy(x, from, LENGTH);
    ArithProgression(y, -1, 0, LENGTH);
    PipeBarrier<PIPE_ALL>();
    compute(y, x);
    PipeBarrier<PIPE_ALL>();
    DataCopy(to, y, LENGTH);
}

} // namespace

TEST_KERNEL(element_functions)
{
    around(argument(0), argument(1), [](Floats y, Floats x) {
        const LocalTensor<uint8_t> scratch;
        Tanh(y, x, 2);
        Round<float, false>(y[8], x[8], scratch, 4);
        Power(y[16], 2.0F, x[16], 2);
        ClampMax(y[24], x[24], 2.5F, 2);
    });
}

TEST_KERNEL(fold_rows_and_columns)
{
    around(argument(0), argument(1), [](Floats y, Floats x) {
        const uint32_t shape[] = {4, 3};
        Sum(y, x, SumParams{4, 8, 3});
        ReduceMax<float, Pattern::Reduce::RA>(y[8], x, shape, true);
        ReduceMean<float, Pattern::Reduce::AR>(y[16], x, shape, false);
    });
}

TEST_KERNEL(sum_into_any_element)
{
    around(argument(0), argument(1), [](Floats y, Floats x) { Sum(y[3], x, SumParams{2, 8, 3}); });
}

TEST_KERNEL(softmax_of_padded_rows)
{
    around(argument(0), argument(1), [](Floats y, Floats x) {
        SoftMax<float>(y, y[16], y[24], x, SoftMaxTiling{}, {1, 8, 1, 2});
    });
}

TEST_KERNEL(broadcast_and_pad)
{
    around(argument(0), argument(1), [](Floats y, Floats x) {
        const uint32_t wide[] = {2, 4}, column[] = {2, 1}, tall[] = {2, 8}, row[] = {1, 8};
        Broadcast<float, 2, 1>(y, x[8], wide, column);
        BroadCast<float, 2, 0>(y[8], x, tall, row);
        Pad(y[24], x, PadParams(1, 2, 9), PadTiling{1, 5, 5, {}});
    });
}
