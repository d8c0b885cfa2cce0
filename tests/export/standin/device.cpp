#include "device.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <utility>
#include <vector>

namespace standin
{
Chip chip;
int64_t blockIndex;

namespace
{
struct Memory {
    std::deque<Buffer> buffers;
    std::deque<std::vector<uint8_t>> contents;
    std::vector<Buffer *> sources; // of the instruction in hand
    std::vector<std::pair<const uint8_t *, size_t>> globals;
    uint64_t used = 0;
};

Memory &memory()
{
    static Memory one;
    return one;
}

void touchByPipe(Buffer *buffer, size_t size)
{
    require(size <= buffer->size, "an access runs past its UB buffer");
    require(!buffer->scalarTouches, "a pipe does not wait for the scalar unit");
    buffer->pipesTouch = true;
}

void requireComputable(const Buffer *buffer)
{
    State wanted = buffer->position == Position::In ? State::Dequeued : State::Allocated;
    require(buffer->state == wanted, "a buffer is computed on while its queue has it");
}
} // namespace

void require(bool holds, const char *rule)
{
    if (!holds) {
        std::fprintf(stderr, "block %lld: %s\n", static_cast<long long>(blockIndex), rule);
        std::exit(1);
    }
}

Buffer *allocate(size_t size, Position position)
{
    size = (size + 31) / 32 * 32;
    memory().used += size;
    require(memory().used <= chip.ubFromApi, "UB overflows");
    require(memory().buffers.size() < 64, "a kernel has at most 64 buffers");
    uint8_t *bytes = memory().contents.emplace_back(size, 0xA5).data();
    State state = position == Position::Temporary ? State::Allocated : State::Free;
    return &memory().buffers.emplace_back(Buffer{bytes, size, position, state, {}, {}, {}, {}});
}

void startBlock(int64_t index)
{
    blockIndex = index;
    memory().buffers.clear();
    memory().contents.clear();
    memory().used = 0;
}

uint64_t ubUsed()
{
    return memory().used;
}

void allowGlobal(const void *start, size_t size)
{
    memory().globals.emplace_back(static_cast<const uint8_t *>(start), size);
}

void checkGlobal(const void *start, size_t size)
{
    const auto *first = static_cast<const uint8_t *>(start);
    auto holds = [&](auto range) {
        return first >= range.first && first + size <= range.first + range.second;
    };
    require(std::any_of(memory().globals.begin(), memory().globals.end(), holds),
            "an access runs past its tensor");
}

void readVector(Buffer *buffer, size_t size)
{
    requireComputable(buffer);
    require(!buffer->vectorWrites, "a read does not wait for a write: a barrier is missing");
    touchByPipe(buffer, size);
    memory().sources.push_back(buffer);
}

void writeVector(Buffer *buffer, size_t size)
{
    requireComputable(buffer);
    require(!buffer->vectorWrites && !buffer->vectorReads,
            "a write does not wait for an earlier use: a barrier is missing");
    touchByPipe(buffer, size);
    buffer->vectorWrites = true;
    for (Buffer *source : memory().sources) {
        source->vectorReads = true;
    }
    memory().sources.clear();
}

void touchByScalar(Buffer *buffer, size_t end)
{
    requireComputable(buffer);
    require(end <= buffer->size, "an access runs past its UB buffer");
    require(!buffer->pipesTouch, "the scalar unit does not wait for a pipe");
    buffer->scalarTouches = true;
}

void copy(Buffer *buffer, void *global, size_t size, Position direction)
{
    bool in = direction == Position::In;
    require(buffer->position == direction &&
                buffer->state == (in ? State::Allocated : State::Dequeued),
            "a buffer is copied while its queue has it");
    touchByPipe(buffer, size);
    checkGlobal(global, size);
    std::memcpy(in ? buffer->bytes : global, in ? global : buffer->bytes, size);
}

void advance(Buffer *buffer, State from, State to)
{
    require(buffer->state == from, "queue calls are out of order");
    buffer->state = to;
    buffer->vectorReads = buffer->vectorWrites = false;
}

void barrier(bool allPipes)
{
    for (Buffer &buffer : memory().buffers) {
        buffer.vectorReads = buffer.vectorWrites = false;
        buffer.pipesTouch = buffer.pipesTouch && !allPipes;
        buffer.scalarTouches = buffer.scalarTouches && !allPipes;
    }
}

float widen(uint16_t bits, int exponentBits)
{
    int fractionBits = 15 - exponentBits, top = (1 << exponentBits) - 1;
    int exponent = (bits & 0x7FFF) >> fractionBits, fraction = bits & ((1 << fractionBits) - 1);
    int significand = fraction + (exponent > 0 ? 1 << fractionBits : 0);
    float magnitude = exponent < top ? std::ldexp(static_cast<float>(significand),
                                                  std::max(exponent, 1) - top / 2 - fractionBits)
                      : fraction     ? NAN
                                     : INFINITY;
    return bits & 0x8000 ? -magnitude : magnitude;
}

// By bisection, as bits and magnitudes rise together.
uint16_t narrow(long double number, int exponentBits)
{
    const int infinity = 0x8000 - (1 << (15 - exponentBits));
    if (std::isnan(number)) {
        return static_cast<uint16_t>(infinity | 1 << (14 - exponentBits));
    }
    auto value = [&](int bits) -> long double {
        return bits == infinity ? std::ldexp(1.0L, 1 << (exponentBits - 1))
                                : widen(static_cast<uint16_t>(bits), exponentBits);
    };
    long double magnitude = std::fabs(number);
    int below = 0, above = infinity;
    while (above - below > 1) {
        int middle = (below + above) / 2;
        (value(middle) <= magnitude ? below : above) = middle;
    }
    long double tie = (value(below) + value(above)) / 2;
    int bits = magnitude > tie || (magnitude == tie && below % 2 == 1) ? above : below;
    return static_cast<uint16_t>(bits | (std::signbit(number) ? 0x8000 : 0));
}
} // namespace standin
