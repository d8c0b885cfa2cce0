// Launches an exported operator as CANN would: shape inference, tiling, then each block.
//
//     launch CORES UB UB_WITH_SELECT HAS_COPY_PAD SATURATES PADDING X1_SHAPE X2_SHAPE [run]
//
// It prints the tiling as JSON. With `run` it reads x1.bin and x2.bin, and writes y.bin. Tensors
// have room for a multiple of PADDING elements.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "register/op_def_registry.h"

// The test links this name to the operator's kernel.
extern "C" void standin_kernel(uint8_t *x1, uint8_t *x2, uint8_t *y, uint8_t *workspace,
                               uint8_t *tiling);

namespace
{
struct alignas(32) Line {
    uint8_t bytes[32];
};

class Tensor
{
  public:
    Tensor(const gert::Shape &shape, ge::DataType type, size_t padding)
    {
        const size_t sizes[] = {2, 2, 4, 1, 1, 2, 4, 8, 8, 1};
        auto length = static_cast<size_t>(shape.GetShapeSize());
        size_t room = (length + padding - 1) / padding * padding * sizes[type];
        size = length * sizes[type];
        lines.resize(room / sizeof(Line) + 1);
        std::fill_n(data(), room, 0xCD);
        standin::allowGlobal(data(), room);
    }
    uint8_t *data()
    {
        return reinterpret_cast<uint8_t *>(lines.data());
    }
    void transfer(const char *path, bool in)
    {
        FILE *file = std::fopen(path, in ? "rb" : "wb");
        standin::require(file != nullptr, path);
        size_t moved = in ? std::fread(data(), 1, size, file) : std::fwrite(data(), 1, size, file);
        standin::require(std::fclose(file) == 0 && moved == size, path);
    }

  private:
    std::vector<Line> lines;
    size_t size;
};

gert::Shape parseShape(char *text)
{
    gert::Shape shape;
    while (*text) {
        shape.dims[shape.rank++] = std::strtoll(text + (*text == ','), &text, 10);
    }
    return shape;
}

void run(const ops::OpDef &op, gert::Context &context, size_t padding)
{
    Tensor x1(context.inputs[0], op.input.type, padding),
        x2(context.inputs[1], op.input.type, padding);
    Tensor y(context.output, op.output.type, padding);
    x1.transfer("x1.bin", true);
    x2.transfer("x2.bin", true);
    // Backwards, so that a block which writes into the next one's range is not covered up.
    for (int64_t block = static_cast<int64_t>(context.blockDim) - 1; block >= 0; block--) {
        standin::startBlock(block);
        standin_kernel(x1.data(), x2.data(), y.data(), nullptr,
                       static_cast<uint8_t *>(context.tiling.GetData()));
    }
    y.transfer("y.bin", false);
}

void report(const ops::OpDef &op, const gert::Context &context)
{
    auto list = [](const auto *numbers, size_t count) {
        std::string text;
        for (size_t i = 0; i < count; i++) {
            text += (i > 0 ? "," : "") + std::to_string(numbers[i]);
        }
        return text;
    };
    std::printf(R"({"soc": "%s", "blockDim": %u, "ubUsed": %s, "shape": [%s], "tiling": [%s]})",
                op.soc, context.blockDim, std::to_string(standin::ubUsed()).c_str(),
                list(context.output.dims, context.output.rank).c_str(),
                list(context.tiling.words, context.tiling.size / sizeof(uint64_t)).c_str());
}
} // namespace

int main(int argc, char **argv)
{
    standin::require(argc >= 9, "too few arguments");
    auto number = [&](int index) { return std::strtoull(argv[index], nullptr, 10); };
    standin::chip = {number(1),      number(2),
                     number(3),      number(4) != 0,
                     number(5) != 0, std::getenv("STANDIN_CLAMPS_INTEGERS") != nullptr};

    ops::OpDef op = ops::registered();
    gert::Context context;
    context.inputs[0] = parseShape(argv[7]);
    context.inputs[1] = parseShape(argv[8]);
    standin::require(op.inferShape(&context) == ge::GRAPH_SUCCESS, "shape inference fails");
    standin::require(op.inferType(&context) == ge::GRAPH_SUCCESS &&
                         context.outputType == op.output.type,
                     "the inferred type is not the declared one");
    standin::require(op.tile(&context) == ge::GRAPH_SUCCESS, "tiling fails");
    standin::require(context.blockDim >= 1 && context.blockDim <= 65535,
                     "BLOCK_DIM is out of range");
    if (argc > 9) {
        run(op, context, number(6));
    }
    report(op, context);
}
