#include "support/launch.h"

using namespace AscendC;

TEST_KERNEL(number_blocks)
{
    GlobalTensor<int32_t> numbers;
    numbers.SetGlobalBuffer(reinterpret_cast<int32_t *>(argument(0)));
    numbers.SetValue(GetBlockIdx() * 16, static_cast<int32_t>(100 * GetBlockNum() + GetBlockIdx()));
}

TEST_KERNEL(leave_ub)
{
    LocalTensor<float> tensor;
    tensor.SetValue(1 << 20, 1);
}

// Sends each 16-bit pattern through a float and back, and rounds the value just above it.
template <typename Short> static void round_trip(GM_ADDR address, float nudge)
{
    GlobalTensor<Short> results;
    results.SetGlobalBuffer(reinterpret_cast<Short *>(address));
    for (uint32_t bits = 0; bits < 0x10000; bits++) {
        Short value;
        value.bits = bits;
        results.SetValue(2 * bits, static_cast<float>(value));
        results.SetValue(2 * bits + 1, static_cast<double>(value) * nudge);
    }
}

TEST_KERNEL(convert_short_floats)
{
    round_trip<half>(argument(0), 1 + 0x1p-11F);
    round_trip<bfloat16_t>(argument(1), 1 + 0x1p-8F);
}
