// Element types, formats and statuses.
#pragma once

#include <cstdint>
#include <string>

#include "tilescope/host/call.h"

#define TS_C_TYPE(name, number, bits) C_DT_##name = number,
enum C_DataType {
    TS_EACH_CANN_TYPE(TS_C_TYPE)
};

#define TS_C_FORMAT(name, number) C_FORMAT_##name = number,
enum C_Format {
    TS_EACH_CANN_FORMAT(TS_C_FORMAT)
};

namespace ge
{

using char_t = char;
using float32_t = float;
using float64_t = double;
using graphStatus = uint32_t;
using Status = uint32_t;

constexpr graphStatus GRAPH_SUCCESS = 0, GRAPH_FAILED = 0xFFFFFFFF, GRAPH_PARAM_INVALID = 50331649;
constexpr int64_t UNKNOWN_DIM = -1, UNKNOWN_DIM_NUM = -2;
constexpr int32_t kDataTypeSizeBitOffset = 1000;

#define TS_GE_TYPE(name, number, bits) DT_##name = number,
enum DataType {
    TS_EACH_CANN_TYPE(TS_GE_TYPE) DT_MAX
};

#define TS_GE_FORMAT(name, number) FORMAT_##name = number,
enum Format {
    TS_EACH_CANN_FORMAT(TS_GE_FORMAT)
};

inline int32_t GetPrimaryFormat(int32_t format)
{
    return format & 0xFF;
}

// For a type that is smaller than a byte, this is kDataTypeSizeBitOffset plus its bits.
inline int GetSizeByDataType(DataType type)
{
#define TS_TYPE_SIZE(name, number, bits)                                                           \
    case number:                                                                                   \
        return bits == 0 ? -1 : bits < 8 ? kDataTypeSizeBitOffset + bits : bits / 8;
    switch (type) {
        TS_EACH_CANN_TYPE(TS_TYPE_SIZE) // NOLINT(bugprone-branch-clone): types share sizes
    default:
        return -1;
    }
}

inline int64_t GetSizeInBytes(int64_t count, DataType type)
{
    int size = GetSizeByDataType(type);
    if (count < 0 || size < 0) {
        return -1;
    }
    return size < kDataTypeSizeBitOffset ? count * size
                                         : (count * (size - kDataTypeSizeBitOffset) + 7) / 8;
}

class AscendString
{
  public:
    AscendString(const char *text = "") : text(text)
    {
    }
    const char *GetString() const
    {
        return text.c_str();
    }
    size_t GetLength() const
    {
        return text.size();
    }

  private:
    std::string text;
};

struct TypeUtils {
    static bool GetDataTypeLength(DataType type, uint32_t &length)
    {
        int size = GetSizeByDataType(type);
        if (size > 0) {
            length = size;
        }
        return size > 0;
    }
    static std::string DataTypeToSerialString(DataType type)
    {
#define TS_TYPE_NAME(name, number, bits)                                                           \
    case number:                                                                                   \
        return "DT_" #name;
        switch (type) {
            TS_EACH_CANN_TYPE(TS_TYPE_NAME)
        default:
            return "UNDEFINED";
        }
    }
    static std::string FormatToSerialString(Format format)
    {
#define TS_FORMAT_NAME(name, number)                                                               \
    case number:                                                                                   \
        return #name;
        switch (format) {
            TS_EACH_CANN_FORMAT(TS_FORMAT_NAME)
        default:
            return "RESERVED";
        }
    }
    static AscendString DataTypeToAscendString(DataType type)
    {
        return DataTypeToSerialString(type).c_str();
    }
    static AscendString FormatToAscendString(Format format)
    {
        return FormatToSerialString(format).c_str();
    }
};

} // namespace ge
