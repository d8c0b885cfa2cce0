// The cann-ops style of tiling. An operator registers one class for each way to tile, and the
// first class that accepts the case does the work.
#pragma once

#include "tilescope/host/logging.h"

namespace optiling
{

struct AiCoreParams {
    uint64_t ubSize, blockDim, aicNum, l1Size, l0aSize, l0bSize, l0cSize;
};

class TilingBaseClass
{
  public:
    explicit TilingBaseClass(gert::TilingContext *context = nullptr) : context_(context)
    {
    }
    virtual ~TilingBaseClass() = default;
    virtual void Reset(gert::TilingContext *context)
    {
        context_ = context;
    }

    // GRAPH_PARAM_INVALID means that the next class should be tried.
    ge::graphStatus DoTiling()
    {
        using Self = TilingBaseClass;
        for (auto step :
             {&Self::GetShapeAttrsInfo, &Self::GetPlatformInfo, &Self::ts_accept, &Self::DoOpTiling,
              &Self::DoLibApiTiling, &Self::GetWorkspaceSize, &Self::PostTiling}) {
            if (ge::graphStatus status = (this->*step)(); status != ge::GRAPH_SUCCESS) {
                return status;
            }
        }
        context_->SetTilingKey(GetTilingKey());
        DumpTilingInfo();
        return ge::GRAPH_SUCCESS;
    }

  protected:
    virtual ge::graphStatus GetShapeAttrsInfo() = 0;
    virtual ge::graphStatus GetPlatformInfo() = 0;
    virtual bool IsCapable() = 0;
    virtual ge::graphStatus DoOpTiling() = 0;
    virtual ge::graphStatus DoLibApiTiling() = 0;
    virtual ge::graphStatus GetWorkspaceSize() = 0;
    virtual ge::graphStatus PostTiling() = 0;
    virtual uint64_t GetTilingKey() const = 0;
    virtual void DumpTilingInfo()
    {
    }

    gert::TilingContext *context_;
    std::unique_ptr<platform_ascendc::PlatformAscendC> ascendcPlatform_;
    AiCoreParams aicoreParams_ = {};
    uint32_t blockDim_ = 0;
    uint64_t workspaceSize_ = 0, tilingKey_ = 0;

  private:
    ge::graphStatus ts_accept()
    {
        return IsCapable() ? ge::GRAPH_SUCCESS : ge::GRAPH_PARAM_INVALID;
    }
};

class TilingRegistry
{
  public:
    static TilingRegistry &GetInstance()
    {
        static TilingRegistry registry;
        return registry;
    }

    // The class with the lowest number is tried first.
    ge::graphStatus DoTilingImpl(gert::TilingContext *context)
    {
        for (const auto &[priority, tile] : classes[context->GetNodeType()]) {
            if (ge::graphStatus status = tile(context); status != ge::GRAPH_PARAM_INVALID) {
                return status;
            }
        }
        OP_LOGE(context, "DoTilingImpl: GRAPH_PARAM_INVALID");
        return ge::GRAPH_FAILED;
    }

    template <typename Class> bool ts_add(const std::string &type, int32_t priority)
    {
        Tile tile = [](gert::TilingContext *context) {
            const std::unique_ptr<TilingBaseClass> tiling = std::make_unique<Class>(context);
            return tiling->DoTiling();
        };
        return classes[type].emplace(priority, tile).second;
    }

  private:
    using Tile = ge::graphStatus (*)(gert::TilingContext *);
    std::map<std::string, std::map<int32_t, Tile>> classes;
};

} // namespace optiling

#define ASCENDC_EXTERN_C
#define REGISTER_TILING_TEMPLATE(type, Class, priority)                                            \
    static const bool TS_UNIQUE_NAME =                                                             \
        optiling::TilingRegistry::GetInstance().ts_add<Class>(type, priority)
