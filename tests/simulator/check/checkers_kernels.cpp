// Each kernel has an input x, an output y, a workspace, and a knob that makes it right or wrong.
// The test names a line by the number that a #line gives it.
#include "support/launch.h"

using namespace AscendC;

namespace
{

constexpr uint32_t LENGTH = 256;

template <HardEvent event> void order()
{
    SetFlag<event>(0);
    WaitFlag<event>(0);
}

struct Bench {
    template <typename Argument>
    explicit Bench(Argument argument) : block(static_cast<uint32_t>(GetBlockIdx()))
    {
        GlobalTensor<uint32_t> knobs;
        x.SetGlobalBuffer(reinterpret_cast<float *>(argument(0)));
        y.SetGlobalBuffer(reinterpret_cast<float *>(argument(1)));
        workspace.SetGlobalBuffer(reinterpret_cast<float *>(argument(2)));
        knobs.SetGlobalBuffer(reinterpret_cast<uint32_t *>(argument(3)));
        knob = knobs.GetValue(0);
    }

    LocalTensor<float> buffer(uint32_t length = LENGTH)
    {
        TBuf<TPosition::VECCALC> memory;
#line 9000
        pipe.InitBuffer(memory, length * sizeof(float));
        return memory.Get<float>();
    }

    LocalTensor<float> load()
    {
        LocalTensor<float> tensor = buffer();
        DataCopy(tensor, x, LENGTH);
        PipeBarrier<PIPE_ALL>();
        return tensor;
    }

    void store(const LocalTensor<float> &tensor)
    {
        PipeBarrier<PIPE_ALL>();
#line 9100
        DataCopy(y, tensor, LENGTH);
        PipeBarrier<PIPE_ALL>();
    }

    TPipe pipe;
    GlobalTensor<float> x, y, workspace;
    uint32_t block, knob;
};

} // namespace

// The knob is the size of each buffer in the queues.
TEST_KERNEL(queued_tiles)
{
    Bench b(argument);
    TQue<TPosition::VECIN, 2> inputs;
    TQue<TPosition::VECOUT, 2> outputs;
#line 100
    b.pipe.InitBuffer(inputs, 2, b.knob);
    b.pipe.InitBuffer(outputs, 2, b.knob);
    for (uint32_t start = 0; start < LENGTH; start += 64) {
        LocalTensor<float> in = inputs.AllocTensor<float>();
        DataCopy(in, b.x[start], 64);
        inputs.EnQue(in);
        in = inputs.DeQue<float>();
        LocalTensor<float> out = outputs.AllocTensor<float>();
        Adds(out, in, 1.0F, 64);
        outputs.EnQue(out);
        inputs.FreeTensor(in);
        out = outputs.DeQue<float>();
        DataCopy(b.y[start], out, 64);
        outputs.FreeTensor(out);
    }
}

TEST_KERNEL(spare_buffer)
{
    Bench b(argument);
    LocalTensor<float> values = b.load();
    TBuf<TPosition::VECCALC> spare;
#line 130
    b.pipe.InitBuffer(spare, b.knob * sizeof(float));
    b.store(values);
}

TEST_KERNEL(select_beside_buffer)
{
    Bench b(argument);
    LocalTensor<float> values = b.load();
    LocalTensor<uint8_t> mask = b.buffer(8).ReinterpretCast<uint8_t>();
    b.buffer(b.knob);
    Compare(mask, values, values, CMPMODE::EQ, LENGTH);
#line 150
    Select(values, mask, values, values, SELMODE::VSEL_TENSOR_TENSOR_MODE, LENGTH);
    b.store(values);
}

// The buffer before the values is 8 too short. With the knob at 0, the values come later.
TEST_KERNEL(write_into_neighbour)
{
    Bench b(argument);
    LocalTensor<float> scratch = b.buffer(8), values = b.load();
#line 200
    Duplicate(scratch, 0.0F, 16);
    if (b.knob == 0) {
        Duplicate(values, 1.0F, LENGTH);
    }
    b.store(values);
}

// The first copy also reads the start of `second`, and that part of y is then written again.
TEST_KERNEL(read_into_neighbour)
{
    Bench b(argument);
    LocalTensor<float> first = b.buffer(LENGTH - 8), second = b.buffer(8);
    Duplicate(first, 1.0F, LENGTH - 8);
    Duplicate(second, 2.0F, 8);
    order<HardEvent::V_MTE3>();
#line 220
    DataCopy(b.y, first, LENGTH);
    Adds(second, second, 1.0F, 8);
    PipeBarrier<PIPE_ALL>();
    DataCopy(b.y[LENGTH - 8], second, 8);
}

TEST_KERNEL(read_input_from)
{
    Bench b(argument);
    LocalTensor<float> values = b.buffer(LENGTH + 8);
#line 250
    DataCopy(values, b.x[b.knob], LENGTH + 8);
    b.store(values);
}

TEST_KERNEL(write_output_length)
{
    Bench b(argument);
    LocalTensor<float> values = b.buffer(2 * LENGTH);
    Duplicate(values, 1.0F, 2 * LENGTH);
    order<HardEvent::V_MTE3>();
#line 300
    DataCopy(b.y, values, b.knob);
}

TEST_KERNEL(write_elsewhere)
{
    Bench b(argument);
    LocalTensor<float> values = b.load();
#line 350
    DataCopy(b.knob == 0 ? b.x : b.workspace[b.knob], values, 64);
    b.store(values);
}

TEST_KERNEL(add_from)
{
    Bench b(argument);
    LocalTensor<float> values = b.load();
#line 400
    Add(values[b.knob], values[b.knob], values[b.knob], 8);
    b.store(values);
}

// The source starts at element 8, and the destination at the knob.
TEST_KERNEL(shift_in_place)
{
    Bench b(argument);
    LocalTensor<float> values = b.load();
#line 450
    Adds(values[b.knob], values[8], 1.0F, 128);
    b.store(values);
}

TEST_KERNEL(cast_in_place)
{
    Bench b(argument);
    LocalTensor<float> values = b.load();
    Cast(values.ReinterpretCast<half>(), values, RoundMode::CAST_NONE, LENGTH);
#line 500
    Cast(values, values.ReinterpretCast<half>(), RoundMode::CAST_NONE, b.knob);
    b.store(values);
}

// Only 100 of the ones are filled in, and Select takes the first `knob` of them.
TEST_KERNEL(select_partly_filled)
{
    Bench b(argument);
    LocalTensor<float> values = b.load(), ones = b.buffer();
    LocalTensor<uint8_t> mask = b.buffer(8).ReinterpretCast<uint8_t>();
    Duplicate(ones, 1.0F, 100);
    CompareScalar(mask, values, static_cast<float>(b.knob), CMPMODE::LT, 128);
#line 550
    Select(values, mask, ones, values, SELMODE::VSEL_TENSOR_TENSOR_MODE, 128);
    b.store(values);
}

// The mask is garbage from bit 100 on, and Select uses the first `knob` bits.
TEST_KERNEL(compare_padded_tail)
{
    Bench b(argument);
    LocalTensor<float> values = b.load(), limits = b.buffer();
    LocalTensor<uint8_t> mask = b.buffer(8).ReinterpretCast<uint8_t>();
    Duplicate(limits, 50.0F, 100);
#line 600
    Compare(mask, values, limits, CMPMODE::LT, 128);
    Select(values, mask, values, 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, b.knob);
    b.store(values);
}

TEST_KERNEL(and_with_garbage)
{
    Bench b(argument);
    LocalTensor<float> values = b.buffer();
    LocalTensor<uint16_t> bits = values.ReinterpretCast<uint16_t>();
    LocalTensor<uint16_t> kept = b.buffer().ReinterpretCast<uint16_t>();
    Duplicate(kept, static_cast<uint16_t>(b.knob), 2 * LENGTH);
#line 650
    And(bits, bits, kept, 2 * LENGTH);
    b.store(values);
}

TEST_KERNEL(scale_garbage)
{
    Bench b(argument);
    LocalTensor<float> values = b.buffer();
#line 670
    Muls(values, values, static_cast<float>(b.knob), LENGTH);
    b.store(values);
}

TEST_KERNEL(get_value_at)
{
    Bench b(argument);
    LocalTensor<float> values = b.buffer();
    Duplicate(values, 1.0F, 100);
#line 700
    const float value = values.GetValue(b.knob);
    Duplicate(values, value, LENGTH);
    b.store(values);
}

// The knob is the number of offsets that are set.
TEST_KERNEL(gather_by_offsets)
{
    Bench b(argument);
    LocalTensor<float> values = b.load(), result = b.buffer();
    LocalTensor<uint32_t> offsets = b.buffer().ReinterpretCast<uint32_t>();
    Duplicate(offsets, 4U, b.knob);
#line 720
    Gather(result, values, offsets, 0U, LENGTH);
    b.store(values);
}

TEST_KERNEL(compare_into_register)
{
    Bench b(argument);
    LocalTensor<float> values = b.load(), garbage = b.buffer();
    Compare(values, garbage, CMPMODE::LT, uint64_t{64}, BinaryRepeatParams());
    b.store(values);
}

// The row has 3 elements, and the copy leaves the rest of its 32 B unknown.
TEST_KERNEL(use_padded_row)
{
    Bench b(argument);
    LocalTensor<float> values = b.load(), row = b.buffer(8);
#line 730
    DataCopyPad(row, b.x, DataCopyExtParams{1, 12, 0, 0, 0},
                DataCopyPadExtParams<float>{false, 0, 5, 0});
    order<HardEvent::MTE2_V>();
    ReduceSum(values, row, b.buffer(), static_cast<int32_t>(b.knob));
    b.store(values);
}

TEST_KERNEL(fill_through_pointer)
{
    Bench b(argument);
    LocalTensor<float> values = b.buffer();
#line 740
    float *pointer = reinterpret_cast<float *>(values.GetPhyAddr());
    for (uint32_t i = 0; i < LENGTH; i++) {
        pointer[i] = 1;
    }
    b.store(values);
}

// With the knob at 1 block 0 clears the output first, and at 2 the others wait for that.
TEST_KERNEL(add_atomically)
{
    Bench b(argument);
    LocalTensor<float> values = b.load(), zeros = b.buffer();
    if (b.knob > 0 && b.block == 0) {
        Duplicate(zeros, 0.0F, LENGTH);
        b.store(zeros);
    }
    if (b.knob > 1) {
        SyncAll();
    }
    SetAtomicAdd<float>();
#line 750
    DataCopy(b.y, values, LENGTH);
    SetAtomicNone();
}

// Each of two blocks writes 136 elements. With the knob at 1, they write their own numbers.
TEST_KERNEL(write_ragged_halves)
{
    Bench b(argument);
    LocalTensor<float> values = b.buffer();
    Duplicate(values, static_cast<float>(static_cast<int32_t>(b.knob * b.block)), 136);
    order<HardEvent::V_MTE3>();
#line 800
    DataCopy(b.y[b.block * 120], values, 136);
}

// Every block writes all of y twice. The first values differ by block, and the last do so if the
// knob is 1.
TEST_KERNEL(write_twice)
{
    Bench b(argument);
    LocalTensor<float> values = b.buffer();
    for (uint32_t value : {7 + b.block, b.knob * b.block}) {
        Duplicate(values, static_cast<float>(static_cast<int32_t>(value)), LENGTH);
        b.store(values);
    }
}

// The first block sets as many elements as the knob says, and the second sets the rest.
TEST_KERNEL(set_values)
{
    Bench b(argument);
    for (uint32_t i = b.block * b.knob; i < (b.block == 0 ? b.knob : LENGTH); i++) {
#line 850
        b.y.SetValue(i, 1);
    }
}

// The block with the knob's number passes x to the other. From 2 on, there is a SyncAll between.
TEST_KERNEL(pass_through_workspace)
{
    Bench b(argument);
    LocalTensor<float> values = b.load();
    const bool sends = b.block == b.knob % 2;
    if (sends) {
#line 900
        DataCopy(b.workspace, values, LENGTH);
    }
    if (b.knob >= 2) {
        SyncAll();
    }
    if (!sends) {
#line 910
        DataCopy(values, b.workspace, LENGTH);
        b.store(values);
    }
}

// Every block clears the start of the workspace. The sync's flags are at the knob's element.
TEST_KERNEL(clear_sync_flags)
{
    Bench b(argument);
    LocalTensor<float> zeros = b.buffer();
    Duplicate(zeros, 0.0F, LENGTH);
    PipeBarrier<PIPE_ALL>();
#line 930
    DataCopy(b.workspace, zeros, 32);
    GlobalTensor<int32_t> flags;
    flags.SetGlobalBuffer(reinterpret_cast<int32_t *>(argument(2)) + b.knob);
    SyncAll(flags, b.buffer().ReinterpretCast<int32_t>());
    if (b.block == 0) {
        b.store(zeros);
    }
}

// With the knob at 1 each tile waits for the copy before it, and at 2 all tiles are equal.
TEST_KERNEL(reuse_buffer)
{
    Bench b(argument);
    LocalTensor<float> values = b.load(), result = b.buffer(64);
    for (uint32_t start = 0; start < LENGTH; start += 64) {
#line 950
        Adds(result, values[b.knob == 2 ? 0 : start], 1.0F, 64);
        order<HardEvent::V_MTE3>();
        DataCopy(b.y[start], result, 64);
        if (b.knob == 1) {
            order<HardEvent::MTE3_V>();
        }
    }
}

// The knob picks what orders the copy and the sum. At 4 nothing does, but the sum is not used.
TEST_KERNEL(compute_after_copy)
{
    Bench b(argument);
    LocalTensor<float> sum = b.buffer(), values = b.buffer();
#line 1000
    DataCopy(values, b.x, LENGTH);
    if (b.knob == 1) {
        order<HardEvent::MTE2_V>();
    } else if (b.knob == 2) {
        order<HardEvent::MTE2_S>();
    } else if (b.knob == 3) {
        values.GetValue(0);
    }
#line 1010
    Adds(sum, values, 1.0F, LENGTH);
    b.store(b.knob == 4 ? values : sum);
}

// SetValue writes the last element: of the same buffer if the knob is 0, or else of another one.
TEST_KERNEL(finish_with_set_value)
{
    Bench b(argument);
    LocalTensor<float> values = b.load(), other = b.buffer();
#line 1030
    Duplicate(values, 1.0F, LENGTH - 1);
    (b.knob == 0 ? values : other).SetValue(LENGTH - 1, 2.0F);
    DataCopy(b.y, values, LENGTH);
}

TEST_KERNEL(compute_twice)
{
    Bench b(argument);
    LocalTensor<float> values = b.load();
#line 1050
    Adds(values, values, 1.0F, LENGTH);
    if (b.knob == 1) {
        PipeBarrier<PIPE_V>();
    }
    Muls(values, values, 2.0F, LENGTH);
    b.store(values);
}

TEST_KERNEL(copy_out_twice)
{
    Bench b(argument);
    LocalTensor<float> values = b.load();
#line 1100
    DataCopy(b.y, values, LENGTH);
    if (b.knob == 1) {
        PipeBarrier<PIPE_MTE3>();
    }
    DataCopy(b.y, values[8], 8);
}

TEST_KERNEL(stop_early)
{
    const TsSite site = {tilescope::device, __FILE__, 1150};
    ts_not_modelled(&site, "Mmad");
}

// The second tile is half as long as the first, in the same buffer. The knob picks what follows: a
// sum of its real length, a sum or a maximum of the whole buffer, or that sum with zeros filled in.
TEST_KERNEL(reduce_short_tile)
{
    Bench b(argument);
    LocalTensor<float> values = b.load(), work = b.buffer();
    TQue<TPosition::VECIN, 1> inputs;
#line 1200
    b.pipe.InitBuffer(inputs, 1, 128 * sizeof(float));
    for (int32_t length : {128, 64}) {
        LocalTensor<float> tile = inputs.AllocTensor<float>();
        DataCopy(tile, b.x, length);
        inputs.EnQue(tile);
        tile = inputs.DeQue<float>();
        if (b.knob == 3 && length < 128) {
            Duplicate(tile[length], 0.0F, 128 - length);
        }
#line 1210
        Abs(work, tile, b.knob == 0 ? length : 128);
        if (b.knob == 2) {
            ReduceMax(values, work, b.buffer(), 128);
        } else {
            ReduceSum(values, work, b.buffer(), b.knob == 0 ? length : 128);
        }
        inputs.FreeTensor(tile);
    }
    b.store(values);
}

// The buffer is cleared once. After that, the kernel loads only its first half.
TEST_KERNEL(keep_padding_in_queue)
{
    Bench b(argument);
    LocalTensor<float> values = b.buffer();
    TQue<TPosition::VECIN, 1> inputs;
    b.pipe.InitBuffer(inputs, 1, LENGTH * sizeof(float));
    LocalTensor<float> tile = inputs.AllocTensor<float>();
    Duplicate(tile, 0.0F, LENGTH);
    inputs.FreeTensor(tile);
    for (int i = 0; i < 2; i++) {
        tile = inputs.AllocTensor<float>();
        DataCopy(tile, b.x, LENGTH / 2);
        inputs.EnQue(tile);
        tile = inputs.DeQue<float>();
        Abs(values, tile, LENGTH);
        inputs.FreeTensor(tile);
    }
    b.store(values);
}

// Three rows of 32 elements, 48 apart, move from element 48 to the knob.
TEST_KERNEL(shift_rows_in_place)
{
    Bench b(argument);
    LocalTensor<float> values = b.load();
#line 1250
    Abs(values[b.knob], values[48], uint64_t{32}, 3, UnaryRepeatParams(1, 1, 6, 6));
    b.store(values);
}

// Every later repeat is added to the first one, which the reference allows.
TEST_KERNEL(add_up_repeats)
{
    Bench b(argument);
    LocalTensor<float> values = b.load();
    Add(values, values[64], values, uint64_t{64}, 3, BinaryRepeatParams(1, 1, 1, 0, 8, 0));
    b.store(values);
}

TEST_KERNEL(sine_with_scratch)
{
    Bench b(argument);
    LocalTensor<float> values = b.load(), sines = b.buffer();
#line 1300
    Sin(sines, values, b.buffer(b.knob / 4).ReinterpretCast<uint8_t>(), LENGTH);
    b.store(sines);
}

// The knob is the number of bytes that the buffers leave of 192 KiB.
TEST_KERNEL(sine_in_spare_ub)
{
    Bench b(argument);
    LocalTensor<float> values = b.load(), sines = b.buffer(48 * 1024 - LENGTH - b.knob / 4);
#line 1320
    Sin(sines, values, LENGTH);
    b.store(sines);
}

TEST_KERNEL(fill_pool)
{
    Bench b(argument);
    TBufPool<TPosition::VECCALC> pool;
    TQue<TPosition::VECIN, 1> queue;
    b.pipe.InitBufPool(pool, 1024);
#line 1350
    pool.InitBuffer(queue, static_cast<uint8_t>(b.knob), 32);
    b.store(b.load());
}

// The buffer that is used ends the knob's number of bytes past 248 KiB.
TEST_KERNEL(use_top_of_ub)
{
    Bench b(argument);
    b.buffer((248 * 1024 + b.knob) / sizeof(float) - LENGTH);
    b.store(b.load());
}
