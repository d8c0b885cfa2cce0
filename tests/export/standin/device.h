// The chip behind the stand-in: its figures, its memories, and the rules whose breach ends the run.
#pragma once

#include <cstddef>
#include <cstdint>

namespace standin
{
struct Chip {
    uint64_t cores, ubFromApi, ubWithSelect;
    bool hasCopyPad, saturates, clampsIntegers;
};

enum class Position {
    In,
    Out,
    Temporary
};
enum class State {
    Free,
    Allocated,
    Enqueued,
    Dequeued
};

// One buffer in UB, with what has touched it and not yet been waited for.
struct Buffer {
    uint8_t *bytes;
    size_t size;
    Position position;
    State state;
    bool vectorReads, vectorWrites; // until a PIPE_V barrier or a queue call
    bool pipesTouch, scalarTouches; // until a PIPE_ALL barrier
};

extern Chip chip;
extern int64_t blockIndex;

// Ends the run unless the rule holds.
void require(bool holds, const char *rule);

// Rounds the size up to 32 B. What is in the buffer is garbage.
Buffer *allocate(size_t size, Position position);
void startBlock(int64_t index);
uint64_t ubUsed();

void allowGlobal(const void *start, size_t size);
void checkGlobal(const void *start, size_t size);

// One vector instruction: call readVector for each source, then writeVector.
void readVector(Buffer *buffer, size_t size);
void writeVector(Buffer *buffer, size_t size);
void touchByScalar(Buffer *buffer, size_t end);
void copy(Buffer *buffer, void *global, size_t size, Position direction);
void advance(Buffer *buffer, State from, State to);
void barrier(bool allPipes);

// A 16-bit float with this many exponent bits, to and from its bits. Rounds to nearest even.
uint16_t narrow(long double number, int exponentBits);
float widen(uint16_t bits, int exponentBits);
} // namespace standin
