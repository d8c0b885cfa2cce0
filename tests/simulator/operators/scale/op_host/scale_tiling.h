#include "register/tilingdata_base.h"

namespace optiling
{
BEGIN_TILING_DATA_DEF(ScaleTiling)
TILING_DATA_FIELD_DEF(uint32_t, perBlock);
TILING_DATA_FIELD_DEF(float, factor);
TILING_DATA_FIELD_DEF(int32_t, fault);
TILING_DATA_FIELD_DEF_ARR(int16_t, 2, pair);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(Scale, ScaleTiling)
} // namespace optiling
