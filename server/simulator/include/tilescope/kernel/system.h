// The kind of core, the workspace, caches, assertions and printing.
#pragma once

#include "tilescope/abi/system.h"
#include "tilescope/kernel/sync.h"

namespace AscendC
{

constexpr int32_t MIX = 0, AIC = 1, AIV = 2;

inline int64_t GetSubBlockIdx()
{
    return 0;
}

inline int64_t GetSubBlockNum()
{
    return 1;
}

inline int64_t GetTaskRation()
{
    return 1;
}

inline int64_t GetTaskRatio()
{
    return 1;
}

inline int64_t GetSystemCycle(TsSite site = tilescope::here())
{
    ts_not_modelled(&site, "GetSystemCycle");
}

inline void InitSocState(TsSite site = tilescope::here())
{
    ts_reset_modes(&site);
}

// The system's part of the workspace lies before the user's part. It is not there to be used.
constexpr size_t RESERVED_WORKSPACE = 16 << 20;

inline GM_ADDR GetUserWorkspace(GM_ADDR workspace)
{
    return ts_user_workspace(tilescope::device, workspace);
}

inline void SetSysWorkspace(GM_ADDR)
{
}

inline void SetSysWorkspaceForce(GM_ADDR)
{
}

enum class CacheLine : uint64_t {
    SINGLE_CACHE_LINE,
    ENTIRE_DATA_CACHE
};
enum class DcciDst : uint64_t {
    CACHELINE_ALL,
    CACHELINE_UB,
    CACHELINE_OUT,
    CACHELINE_ATOMIC
};

// The simulated chip has no caches, so these have nothing to do.
template <typename T, CacheLine, DcciDst = DcciDst::CACHELINE_OUT, template <typename> class Tensor>
void DataCacheCleanAndInvalid(const Tensor<T> &, TsSite site = tilescope::here())
{
    ts_clean_cache(&site);
}

template <typename T, typename Offset> void DataCachePreload(const GlobalTensor<T> &, Offset)
{
}

inline void ICachePreLoad(int64_t)
{
}

inline void Trap(TsSite site = tilescope::here())
{
    ts_trap(&site, nullptr);
}

} // namespace AscendC

namespace tilescope
{

template <typename T> TsPrintArgument print_argument(const T &value)
{
    if constexpr (std::is_convertible_v<T, const char *>) {
        return {TS_PRINT_TEXT, 0, 0, 0, value};
    } else if constexpr (std::is_pointer_v<T>) {
        return {TS_PRINT_INTEGER, sizeof value, reinterpret_cast<intptr_t>(value), 0, nullptr};
    } else if constexpr (std::is_floating_point_v<T> || is_short_float<T>) {
        return {TS_PRINT_FLOAT, 0, 0, static_cast<double>(value), nullptr};
    } else if constexpr (is_element<T>) {
        return print_argument(value.peek());
    } else {
        return {TS_PRINT_INTEGER, sizeof value, static_cast<int64_t>(value), 0, nullptr};
    }
}

inline void require(bool holds, const char *condition, TsSite site = here())
{
    if (!holds) {
        ts_trap(&site, condition);
    }
}

// A built-in variable. It cannot be a macro, since kernels also use its name for their own.
template <int64_t (*read)(TsDevice *)> struct BuiltIn {
    operator int64_t() const
    {
        return read(device);
    }
};

} // namespace tilescope

namespace AscendC
{

template <typename... Values> void printf(const char *format, Values... values)
{
    const TsPrintArgument arguments[] = {tilescope::print_argument(values)..., {}};
    ts_print(tilescope::device, format, arguments, sizeof...(values));
}

template <typename... Values> void PRINTF(const char *format, Values... values)
{
    AscendC::printf(format, values...);
}

template <typename T>
void DumpTensor(const LocalTensor<T> &tensor, uint32_t label, uint32_t count,
                const ShapeInfo & = {}, TsSite site = tilescope::here())
{
    ts_dump_local(&site, &tensor.ts_local, label, count);
}

template <typename T>
void DumpTensor(const GlobalTensor<T> &tensor, uint32_t label, uint32_t count,
                const ShapeInfo & = {}, TsSite site = tilescope::here())
{
    const TsGlobal global = tensor.ts_global();
    ts_dump_global(&site, &global, label, count);
}

template <typename Tensor>
void DumpAccChkPoint(const Tensor &tensor, uint32_t label, uint32_t first, uint32_t count,
                     TsSite site = tilescope::here())
{
    DumpTensor(tensor[first], label, count, {}, site);
}

} // namespace AscendC

using AscendC::PRINTF;
using AscendC::printf;

inline constexpr tilescope::BuiltIn<ts_block_index> block_idx;
inline constexpr tilescope::BuiltIn<ts_block_count> block_num;

inline int64_t get_block_idx()
{
    return block_idx;
}

inline int64_t get_block_num()
{
    return block_num;
}

inline GM_ADDR GetSysWorkSpacePtr()
{
    return AscendC::GetUserWorkspace(nullptr) - AscendC::RESERVED_WORKSPACE;
}

namespace AscendC
{
using ::GetSysWorkSpacePtr;
}

// Only A2, A3 and the 950 have separate vector cores.
#if !defined(__CCE_AICORE__) || __CCE_AICORE__ == 220 || __CCE_AICORE__ == 310
constexpr int32_t g_coreType = AscendC::AIV;
#else
constexpr int32_t g_coreType = AscendC::MIX;
#endif
#define ASCEND_IS_AIV constexpr(g_coreType == AscendC::AIV)
#define ASCEND_IS_AIC constexpr(g_coreType == AscendC::AIC)
#define ASCEND_IS_NOT_AIV constexpr(g_coreType != AscendC::AIV)
#define ASCEND_IS_NOT_AIC constexpr(g_coreType != AscendC::AIC)

enum KernelMetaType : uint8_t {
    KERNEL_TYPE_AIV_ONLY,
    KERNEL_TYPE_AIC_ONLY,
    KERNEL_TYPE_MIX_AIV_1_0,
    KERNEL_TYPE_MIX_AIC_1_0,
    KERNEL_TYPE_MIX_AIC_1_1,
    KERNEL_TYPE_MIX_AIC_1_2,
    KERNEL_TYPE_AICORE,
    KERNEL_TYPE_VECTORCORE,
    KERNEL_TYPE_MIX_AICORE,
    KERNEL_TYPE_MIX_VECTOR_CORE,
    KERNEL_TYPE_MAX,
};

namespace tilescope
{

inline void require_vector_task(KernelMetaType type, const char *name, TsSite site = here())
{
    if (type != KERNEL_TYPE_AIV_ONLY && type != KERNEL_TYPE_MIX_AIV_1_0 &&
        type != KERNEL_TYPE_AICORE) {
        ts_not_modelled(&site, name);
    }
}

} // namespace tilescope

#define KERNEL_TASK_TYPE_DEFAULT(type) tilescope::require_vector_task(type, #type);
#define KERNEL_TASK_TYPE(key, type)                                                                \
    if (TILING_KEY_IS(key)) {                                                                      \
        KERNEL_TASK_TYPE_DEFAULT(type)                                                             \
    }

// A device build leaves out the first two without compiling them. The others stop the kernel.
#define ASSERT(...)
#define ASCENDC_ASSERT(...)
#define TS_ASSERT(condition, ...) tilescope::require(static_cast<bool>(condition), #condition)
#define ASSERT_MSG(...) TS_ASSERT(__VA_ARGS__, )
#define ascendc_assert(...) TS_ASSERT(__VA_ARGS__, )
#undef assert
#define assert(...) TS_ASSERT(__VA_ARGS__, )
