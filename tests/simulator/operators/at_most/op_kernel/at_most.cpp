// Right and wrong ways to compare, for the proofs to tell apart.
#include "kernel_operator.h"

using namespace AscendC;

enum Way {
    PLAIN,
    WRONG_TAIL,
    NEIGHBOUR,
    GARBAGE,
    SCALAR_TAIL,
    SCALAR_TAIL_SLIP,
    OVERRUN,
    DIVIDED,
    RARE_SLIP,
    SWAPPED_BROADCAST,
    NO_BARRIER,
    LOW_HALVES,
    RAW_POINTERS,
    KEPT_ELEMENT,
    REGISTER,
    RELAYED,
    RELAYED_STRICTLY,
    RELAYED_UNSIGNED,
    CLAMPED,
    NARROWED,
    THROUGH_FLOAT,
    IN_A_VARIABLE,
    IN_A_CONDITION,
    IN_AN_INDEX,
    TWO_ON_A_LINE,
    BY_A_MACRO,
    BY_A_WRAPPER,
    FILLED,
    GATHERED,
    GATHERED_BY_VALUE,
};

constexpr uint32_t TILE = 256;
constexpr uint32_t ROOM = 2 * TILE * sizeof(int64_t);

struct Tile {
    uint32_t way;
    bool isTail;
    LocalTensor<uint8_t> mask, otherMask;
    LocalTensor<half> a, b, unwritten;
};

__aicore__ inline void MakeMask(const Tile &t, LocalTensor<half> x, LocalTensor<half> y)
{
    if (t.way == WRONG_TAIL && t.isTail) {
        Compare(t.mask, x, y, CMPMODE::LT, TILE);
        return;
    }
    if (t.way == REGISTER) { // x is the smaller of the two, and y is not a NaN.
        for (uint32_t i = 0; i < TILE; i += 128) {
            Compare(x[i], y[i], CMPMODE::GT, uint64_t(128), BinaryRepeatParams{});
            Select<half, SELMODE::VSEL_CMPMASK_SPR>(t.a[i], y[i], x[i], 1, BinaryRepeatParams{});
        }
        Compare(t.mask, t.a, x, CMPMODE::EQ, TILE);
        Compare(t.otherMask, y, y, CMPMODE::EQ, TILE);
        LocalTensor<uint16_t> both = t.mask.ReinterpretCast<uint16_t>();
        And(both, both, t.otherMask.ReinterpretCast<uint16_t>(), TILE / 16);
        return;
    }
    if (t.way == NEIGHBOUR) { // It compares the next block's x with itself, and then ignores that.
        Compare(t.otherMask, x[16], x[16], CMPMODE::LT, TILE);
        Select(y, t.otherMask, x, y, SELMODE::VSEL_TENSOR_TENSOR_MODE, TILE);
    } else if (t.way == GARBAGE) {
        Compare(t.otherMask, x, x, CMPMODE::LT, TILE); // which is never true
        Select(y, t.otherMask, t.unwritten, y, SELMODE::VSEL_TENSOR_TENSOR_MODE, TILE);
    } else if (t.way == KEPT_ELEMENT) {
        Duplicate(t.a, half(0), TILE);
        auto kept = t.a(0);
        Duplicate(t.a, half(1), TILE);
        Adds(x, x, half(kept), TILE);
    } else if (t.way == DIVIDED) {
        Duplicate(t.a, half(1), TILE);
        Div(x, x, t.a, TILE);
    }
    Compare(t.mask, y, x, CMPMODE::GT, TILE);
    Compare(t.otherMask, x, y, CMPMODE::EQ, TILE);
    LocalTensor<uint16_t> words = t.mask.ReinterpretCast<uint16_t>();
    Or(words, words, t.otherMask.ReinterpretCast<uint16_t>(), TILE / 16);
}

__aicore__ inline void MakeMask(const Tile &t, LocalTensor<bfloat16_t> x, LocalTensor<bfloat16_t> y)
{
    Compare(t.mask, x.ReinterpretCast<half>(), y.ReinterpretCast<half>(), CMPMODE::LE, TILE);
}

__aicore__ inline void MakeMask(const Tile &t, LocalTensor<int8_t> x, LocalTensor<int8_t> y)
{
    Cast(t.a, x, RoundMode::CAST_NONE, TILE);
    Cast(t.b, y, RoundMode::CAST_NONE, TILE);
    Compare(t.mask, t.a, t.b, CMPMODE::LE, TILE);
}

__aicore__ inline void MakeMask(const Tile &t, LocalTensor<int32_t> x, LocalTensor<int32_t> y)
{
    if (t.way == RARE_SLIP) {
        Min(y, x, y, TILE);
        Compare(t.mask, x, y, CMPMODE::EQ, TILE);
        CompareScalar(t.otherMask, x, 123456789, CMPMODE::EQ, TILE);
        LocalTensor<uint16_t> words = t.mask.ReinterpretCast<uint16_t>();
        Or(words, words, t.otherMask.ReinterpretCast<uint16_t>(), TILE / 16);
        return;
    }
    LocalTensor<float> left = t.a.ReinterpretCast<float>(), right = t.b.ReinterpretCast<float>();
    Cast(left, x, RoundMode::CAST_RINT, TILE);
    Cast(right, y, RoundMode::CAST_RINT, TILE);
    Compare(t.mask, left, right, CMPMODE::LE, TILE);
}

// This one is x == y. Each half gives a flag of 16 bits, and two flags are read as one int32.
__aicore__ inline void MakeMask(const Tile &t, LocalTensor<int64_t> x, LocalTensor<int64_t> y)
{
    Compare(t.otherMask, x.ReinterpretCast<int32_t>(), y.ReinterpretCast<int32_t>(), CMPMODE::EQ,
            2 * TILE);
    Duplicate(t.a, half(1), 2 * TILE);
    Select(t.a, t.otherMask, t.a, half(0), SELMODE::VSEL_TENSOR_SCALAR_MODE, 2 * TILE);
    LocalTensor<int32_t> flags = t.a.ReinterpretCast<int32_t>();
    if (t.way == LOW_HALVES) {
        ShiftLeft(flags, flags, 16, TILE);
    }
    CompareScalar(t.mask, flags, t.way == LOW_HALVES ? 0x3C000000 : 0x3C003C00, CMPMODE::EQ, TILE);
}

template <typename T>
__aicore__ inline void Load(LocalTensor<T> to, GM_ADDR address, uint32_t first, uint32_t count,
                            bool isOne)
{
    GlobalTensor<T> from;
    from.SetGlobalBuffer((__gm__ T *)address);
    Duplicate(to.template ReinterpretCast<uint16_t>(), uint16_t(0), ROOM / sizeof(uint16_t));
    PipeBarrier<PIPE_ALL>();
    const DataCopyPadExtParams<T> noPadding{false, 0, 0, 0};
    if (isOne) {
        DataCopyPad(to[TILE], from, DataCopyExtParams{1, sizeof(T), 0, 0, 0}, noPadding);
        PipeBarrier<PIPE_ALL>();
        if constexpr (std::is_same_v<T, half>) {
            const uint32_t whole[] = {1, TILE}, single[] = {1, 1};
            Broadcast<T, 2, 1>(to, to[TILE], whole, single);
        }
    } else {
        DataCopyPad(to, from[first], DataCopyExtParams{1, uint32_t(count * sizeof(T)), 0, 0, 0},
                    noPadding);
    }
    PipeBarrier<PIPE_ALL>();
}

template <typename T>
__aicore__ inline void CompareOneByOne(uint32_t way, LocalTensor<int8_t> z, LocalTensor<T> x,
                                       LocalTensor<T> y, uint32_t count)
{
    if constexpr (sizeof(T) != sizeof(bfloat16_t) || std::is_same_v<T, half>) {
        for (uint32_t i = 0; i < count; i++) {
            const float left = x.GetValue(i), right = y.GetValue(i);
            const bool slips = way == SCALAR_TAIL_SLIP && left == 77 && right == -93;
            z.SetValue(i, left <= right || slips);
        }
    }
}

// Some of these ways go wrong for this value alone, which no sample has.
constexpr int32_t RARE = 123456789;

#define AND_MORE 0) % (RARE

struct Nudging {
    LocalTensor<int32_t> tensor;
    __aicore__ inline void SetValue(uint32_t index, int32_t value) const
    {
        tensor.SetValue(index, value - (value == RARE));
    }
};

__aicore__ inline uint32_t PlaceOf(LocalTensor<int32_t> x, uint32_t i)
{
    return x.GetValue(i) == RARE ? 0 : i;
}

__aicore__ inline void MoveOne(const Tile &t, LocalTensor<int32_t> to, LocalTensor<int32_t> kept,
                               uint32_t i)
{
    if (t.way == CLAMPED) {
        to.SetValue(i, kept.GetValue(i) == RARE ? 0 : kept.GetValue(i));
    } else if (t.way == NARROWED) {
        LocalTensor<int16_t> narrow = t.b.ReinterpretCast<int16_t>();
        narrow.SetValue(0, kept.GetValue(i));
        to.SetValue(i, narrow.GetValue(0));
    } else if (t.way == THROUGH_FLOAT) {
        LocalTensor<float> rounded = t.b.ReinterpretCast<float>();
        rounded.SetValue(0, kept.GetValue(i));
        to.SetValue(i, rounded.GetValue(0));
    } else if (t.way == IN_A_VARIABLE) {
        const int32_t value = kept.GetValue(i);
        to.SetValue(i, value - (value == RARE));
    } else if (t.way == IN_AN_INDEX) {
        to.SetValue(i, kept.GetValue(PlaceOf(kept, i)));
    } else if (t.way == TWO_ON_A_LINE) {
        // clang-format off
        const int32_t value = kept.GetValue(i); to.SetValue(i, value - (value == RARE));
        // clang-format on
    } else if (t.way == BY_A_MACRO) {
        to.SetValue(i, kept.GetValue(i + AND_MORE));
    } else if (t.way == BY_A_WRAPPER) {
        const Nudging nudging{to};
        nudging.SetValue(i, kept.GetValue(i));
    } else if (t.way == FILLED) {
        LocalTensor<uint32_t> words = t.b.ReinterpretCast<uint32_t>();
        Duplicate(words, kept.ReinterpretCast<uint32_t>().GetValue(i), 8);
        to.SetValue(i, words.GetValue(i % 8));
    } else if (t.way != IN_A_CONDITION || kept.GetValue(i) != RARE) {
        to.SetValue(i, kept.GetValue(i));
    }
}

__aicore__ inline void GatherEach(const Tile &t, LocalTensor<int32_t> to, LocalTensor<int32_t> x)
{
    LocalTensor<int32_t> offsets = t.b.ReinterpretCast<int32_t>();
    CreateVecIndex(offsets, 0, TILE);
    Muls(offsets, offsets, int32_t(sizeof(int32_t)), TILE);
    if (t.way == GATHERED_BY_VALUE) {
        Muls(to, x, 0, TILE);
        Add(offsets, offsets, to, TILE);
    }
    Gather(to, x, offsets.ReinterpretCast<uint32_t>(), 0, TILE);
}

// Moves x, and then compares on the scalar unit.
__aicore__ inline void Relay(const Tile &t, LocalTensor<int8_t> z, LocalTensor<int32_t> x,
                             LocalTensor<int32_t> y, uint32_t count)
{
    LocalTensor<int32_t> moved = t.a.ReinterpretCast<int32_t>();
    if (t.way >= GATHERED) {
        GatherEach(t, moved, x);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (t.way < GATHERED) {
            MoveOne(t, moved, x, i);
        }
        if (t.way == RELAYED_STRICTLY) {
            z.SetValue(i, moved.GetValue(i) < y.GetValue(i));
        } else if (t.way == RELAYED_UNSIGNED) {
            z.SetValue(i, moved.GetValue(i) <= y.ReinterpretCast<uint32_t>().GetValue(i));
        } else {
            z.SetValue(i, static_cast<int8_t>(y.GetValue(i) >= moved.GetValue(i)));
        }
    }
}

extern "C" __global__ __aicore__ void at_most(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR workspace,
                                              GM_ADDR tiling)
{
    GET_TILING_DATA(data, tiling);
    const uint32_t way = data.way;
    if (way == RAW_POINTERS) { // for int8
        for (uint32_t i = 0; i < data.length; i++) {
            z[i] = int8_t(x[i]) <= int8_t(y[i]);
        }
        return;
    }
    GlobalTensor<int8_t> zGm;
    zGm.SetGlobalBuffer((__gm__ int8_t *)z);
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffers[9];
    for (auto &buffer : buffers) {
        pipe.InitBuffer(buffer, ROOM);
    }
    LocalTensor<DTYPE_X> xLocal = buffers[0].Get<DTYPE_X>(), yLocal = buffers[1].Get<DTYPE_X>();
    LocalTensor<int8_t> zLocal = buffers[2].Get<int8_t>();
    LocalTensor<half> ones = buffers[3].Get<half>();
    Tile t{way,
           false,
           buffers[4].Get<uint8_t>(),
           buffers[5].Get<uint8_t>(),
           buffers[6].Get<half>(),
           buffers[7].Get<half>(),
           buffers[8].Get<half>()};
    Duplicate(ones, half(1), TILE);

    for (uint32_t done = 0; done < data.length; done += TILE) {
        const uint32_t count = data.length - done < TILE ? data.length - done : TILE;
        t.isTail = done > 0 && count < TILE;
        Load(xLocal, x, done, count, data.xIsOne);
        Load(yLocal, y, done, count, data.yIsOne);
        if (way >= RELAYED) { // for int32
            Relay(t, zLocal, xLocal.ReinterpretCast<int32_t>(), yLocal.ReinterpretCast<int32_t>(),
                  count);
        } else if (t.isTail && (way == SCALAR_TAIL || way == SCALAR_TAIL_SLIP)) {
            CompareOneByOne(way, zLocal, xLocal, yLocal, count);
        } else {
            const bool swaps = way == SWAPPED_BROADCAST && data.xIsOne;
            MakeMask(t, swaps ? yLocal : xLocal, swaps ? xLocal : yLocal);
            Select(t.a, t.mask, ones, half(0), SELMODE::VSEL_TENSOR_SCALAR_MODE, TILE);
            Cast(zLocal, t.a, RoundMode::CAST_NONE, TILE);
        }
        if (way != NO_BARRIER) {
            PipeBarrier<PIPE_ALL>();
        }
        DataCopyPad(zGm[done], zLocal,
                    DataCopyExtParams{1, way == OVERRUN ? TILE : count, 0, 0, 0});
        PipeBarrier<PIPE_ALL>();
    }
}
