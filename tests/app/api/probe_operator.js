// An operator that adds `step` to its input. Its other attributes make its host code or its kernel
// misbehave in one way, so that one build serves every test.

const KERNEL_MODES = ['none', 'race', 'crash', 'loop', 'print', 'allocate', 'file', 'process'];

const TILING = `#include "register/tilingdata_base.h"
namespace optiling {
BEGIN_TILING_DATA_DEF(ProbeTiling)
TILING_DATA_FIELD_DEF(uint32_t, count);
TILING_DATA_FIELD_DEF(int32_t, step);
TILING_DATA_FIELD_DEF(uint32_t, mode);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Probe, ProbeTiling)
}
`;

const HOST = `#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <string>
#include "probe_tiling.h"
#include "register/op_def_registry.h"

static bool Attempt(const std::string &what, const char *target)
{
    if (what == "read") return open(target, O_RDONLY) >= 0;
    if (what == "write") return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
    if (what == "truncate") return truncate(target, 0) == 0;
    if (what == "chmod") return chmod(target, 0777) == 0;
    if (what == "remove") return unlink(target) == 0;
    if (what == "signal") return kill(atoi(target), 0) == 0;
    if (what == "variable") return getenv(target) != nullptr;
    if (what == "process") {
        int child = fork();
        if (child == 0) _exit(0);
        return child > 0;
    }
    if (what == "connect") {
        sockaddr_in address = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
        return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr *)&address, sizeof address) == 0;
    }
    for (volatile bool loops = what == "loop"; loops;) {}
    while (what == "print") puts("Again and again and again and again and again and again.");
    while (what == "allocate") *(volatile char *)malloc(1 << 26) = 1;
    if (what == "crash") *(volatile int *)nullptr = 1;
    return true;
}

namespace optiling {
static ge::graphStatus Tile(gert::TilingContext *context)
{
    const auto *attributes = context->GetAttrs();
    bool allowed = Attempt(attributes->GetStr(1), attributes->GetStr(2));
    puts(allowed ? "allowed" : "denied");
    const char *modes[] = {${KERNEL_MODES.map((mode) => `"${mode}"`).join(', ')}};
    uint32_t mode = 0;
    while (strcmp(modes[mode], attributes->GetStr(3)) != 0) mode++;
    ProbeTiling tiling;
    tiling.set_count(context->GetInputShape(0)->GetStorageShape().GetShapeSize());
    tiling.set_step(*attributes->GetInt(0));
    tiling.set_mode(mode);
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    context->SetBlockDim(1);
    return ge::GRAPH_SUCCESS;
}
}

static ge::graphStatus InferShape(gert::InferShapeContext *context)
{
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return ge::GRAPH_SUCCESS;
}

namespace ops {
class Probe : public OpDef {
public:
    explicit Probe(const char *name) : OpDef(name)
    {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
        Output("y").ParamType(REQUIRED).DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
        Attr("step").AttrType(OPTIONAL).Int(1);
        Attr("host").AttrType(OPTIONAL).String("none");
        Attr("target").AttrType(OPTIONAL).String("none");
        Attr("kernel").AttrType(OPTIONAL).String("none");
        SetInferShape(InferShape);
        AICore().SetTiling(optiling::Tile).AddConfig("ascend910b");
    }
};
OP_ADD(Probe);
}
`;

const KERNEL = `#include "kernel_operator.h"
using namespace AscendC;
enum { ${KERNEL_MODES.map((mode) => `MODE_${mode.toUpperCase()}`).join(', ')} };
int OpenFile(const char *path, int flags) asm("open");
int StartProcess() asm("fork");

extern "C" __global__ __aicore__ void probe(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)
{
    GET_TILING_DATA(data, tiling);
    GlobalTensor<int32_t> from, to;
    from.SetGlobalBuffer((__gm__ int32_t *)x);
    to.SetGlobalBuffer((__gm__ int32_t *)y);
    if (data.mode == MODE_RACE) {
        TPipe pipe;
        TBuf<TPosition::VECCALC> buffer;
        pipe.InitBuffer(buffer, 32);
        DataCopy(buffer.Get<int32_t>(), from, 8);
        DataCopy(to, buffer.Get<int32_t>(), 8);
        return;
    }
    if (data.mode == MODE_CRASH) *(volatile int *)nullptr = 1;
    for (volatile bool loops = data.mode == MODE_LOOP; loops;) {}
    while (data.mode == MODE_PRINT) AscendC::printf("Again and again and again and again.\\n");
    while (data.mode == MODE_ALLOCATE) *(volatile char *)__builtin_malloc(1 << 26) = 1;
    if (data.mode == MODE_FILE) AscendC::printf(OpenFile("/proc/self/status", 0) < 0 ? "denied" : "allowed");
    if (data.mode == MODE_PROCESS) AscendC::printf(StartProcess() < 0 ? "denied" : "allowed");
    for (uint32_t i = 0; i < data.count; i++) {
        to.SetValue(i, from.GetValue(i) + data.step);
    }
}
`;

/** @param {string} firstLine Put at the top of the host code. */
export const probeFiles = (firstLine = '') => [
  { path: 'op_host/probe.cpp', text: `${firstLine}\n${HOST}` },
  { path: 'op_host/probe_tiling.h', text: TILING },
  { path: 'op_kernel/probe.cpp', text: KERNEL },
];
