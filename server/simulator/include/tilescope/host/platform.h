// The platform API. Its answers are those of the chip that the running call is for.
#pragma once

#include <string>

#include "tilescope/host/call.h"

enum class NpuArch : uint32_t {
    DAV_1001 = 1001,
    DAV_2002 = 2002,
    DAV_2201 = 2201,
    DAV_3002 = 3002,
    DAV_3003 = 3003,
    DAV_3113 = 3113,
    DAV_3510 = 3510,
    DAV_5102 = 5102,
    DAV_RESV = 0xFFFF
};

namespace tilescope
{

inline const TsChip &host_chip()
{
    return host_call->chip;
}

template <typename Memory>
uint64_t memory_figure(const uint64_t (&figures)[7], Memory memory, const char *name, Caller caller)
{
    if (memory > Memory::HBM) {
        host_not_modelled(name, caller);
    }
    return figures[static_cast<size_t>(memory)];
}

} // namespace tilescope

namespace fe
{

enum class LocalMemType {
    L0_A,
    L0_B,
    L0_C,
    L1,
    L2,
    UB,
    HBM,
    RESERVED
};

class PlatFormInfos
{
  public:
    uint32_t GetCoreNum() const
    {
        return tilescope::host_chip().cores;
    }
    uint32_t GetCoreNumByType(const std::string &type) const
    {
        return type == "AiCore" ? tilescope::host_chip().cube_cores : GetCoreNum();
    }
    void GetLocalMemSize(LocalMemType memory, uint64_t &size, tilescope::Caller caller = {}) const
    {
        size = tilescope::memory_figure(tilescope::host_chip().memory, memory, "GetLocalMemSize",
                                        caller);
    }
    bool GetPlatformRes(const std::string &, const std::string &key, std::string &value,
                        tilescope::Caller caller = {}) const
    {
        const TsChip &chip = tilescope::host_chip();
        if (key == "SoC_version") {
            value = chip.name;
        } else if (key == "Short_SoC_version") {
            value = chip.family_name;
        } else if (key == "NpuArch") {
            value = std::to_string(chip.architecture);
        } else {
            tilescope::host_not_modelled("GetPlatformRes", caller);
        }
        return true;
    }
    bool GetPlatformResWithLock(const std::string &section, const std::string &key,
                                std::string &value, tilescope::Caller caller = {}) const
    {
        return GetPlatformRes(section, key, value, caller);
    }
};

} // namespace fe

namespace platform_ascendc
{

enum class CoreMemType {
    L0_A,
    L0_B,
    L0_C,
    L1,
    L2,
    UB,
    HBM,
    FB,
    BT,
    RESERVED
};
enum class ReservedSize {
    RESERVED_SIZE_8K,
    RESERVED_SIZE_16K,
    RESERVED_SIZE_32K
};
enum class SocVersion {
    ASCEND910,
    ASCEND910B,
    ASCEND310P,
    ASCEND310B,
    ASCEND950,
    ASCEND910_55,
    ASCEND910_95 = ASCEND950,
    AS31XM1,
    ASCEND031,
    ASCEND035,
    ASCEND310,
    ASCEND610,
    ASCEND610Lite,
    ASCEND910_93,
    BS9SX1A,
    BS9SX2A,
    HI3796CV300CS,
    HI3796CV300ES,
    MC61AM21A,
    MC62,
    SD3403,
    KIRINX90,
    KIRIN9030,
    MC32DM11A,
    ASCEND350,
    RESERVED_VERSION = 99999
};

class PlatformAscendC
{
  public:
    explicit PlatformAscendC(fe::PlatFormInfos *)
    {
    }
    uint32_t GetCoreNum() const
    {
        return tilescope::host_chip().cores;
    }
    uint32_t GetCoreNumAiv() const
    {
        return tilescope::host_chip().cores;
    }
    uint32_t GetCoreNumAic() const
    {
        return tilescope::host_chip().cube_cores;
    }
    uint32_t GetCoreNumVector() const
    {
        return tilescope::host_chip().extra_vector_cores;
    }
    uint32_t GetLibApiWorkSpaceSize() const
    {
        return tilescope::host_chip().library_workspace;
    }
    SocVersion GetSocVersion() const
    {
        return SocVersion(tilescope::host_chip().soc_version);
    }
    NpuArch GetCurNpuArch() const
    {
        return NpuArch(tilescope::host_chip().architecture);
    }
    uint32_t GetVecRegLen(tilescope::Caller caller = {}) const
    {
        tilescope::host_not_modelled("GetVecRegLen", caller);
    }
    void ReserveLocalMemory(ReservedSize size)
    {
        reserved = 8192U << static_cast<int>(size);
    }
    void GetCoreMemSize(CoreMemType memory, uint64_t &size, tilescope::Caller caller = {}) const
    {
        size = tilescope::memory_figure(tilescope::host_chip().usable_memory, memory,
                                        "GetCoreMemSize", caller);
        size -= memory == CoreMemType::UB ? reserved : 0;
    }
    void GetCoreMemBw(CoreMemType memory, uint64_t &rate, tilescope::Caller caller = {}) const
    {
        rate = tilescope::memory_figure(tilescope::host_chip().bandwidth, memory, "GetCoreMemBw",
                                        caller);
    }
    uint32_t CalcTschNumBlocks(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) const
    {
        if (cube_cores == 0 || cube_cores > vector_cores) {
            return slices;
        }
        uint32_t ratio = vector_cores / cube_cores;
        uint32_t blocks = (slices + ratio - 1) / ratio;
        return ratio == 2 && blocks > cube_cores ? 0 : blocks;
    }
    uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) const
    {
        return CalcTschNumBlocks(slices, cube_cores, vector_cores);
    }

  private:
    uint32_t reserved = 0;
};

struct PlatformAscendCManager {
    static PlatformAscendC *GetInstance(const char * = nullptr)
    {
        static PlatformAscendC platform(nullptr);
        return &platform;
    }
};

} // namespace platform_ascendc
