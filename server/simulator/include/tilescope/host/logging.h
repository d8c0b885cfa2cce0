// The OP_LOG and OP_CHECK macros. Errors and warnings go to standard output. This file is not in
// the prelude, because operators that do not include it often define the same names themselves.
#pragma once

#include <cinttypes>

#include "tilescope/host/prelude.h"

namespace tilescope
{

inline void host_log(const char *level, const char *format = "", ...)
{
    va_list arguments;
    va_start(arguments, format);
    std::printf("[%s] ", level);
    std::vprintf(format, arguments);
    std::putchar('\n');
    va_end(arguments);
}

template <typename... Parts> void host_log_parts(const char *what, const Parts &...parts)
{
    std::ostringstream line;
    ((line << ' ' << parts), ...);
    host_log("ERROR", "%s:%s", what, line.str().c_str());
}

} // namespace tilescope

#define OP_LOGD(...) ((void)0)
#define OP_LOGI(...) ((void)0)
#define OP_LOGW(node, ...) tilescope::host_log("WARNING", ##__VA_ARGS__)
#define OP_LOGE(node, ...) tilescope::host_log("ERROR", ##__VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT OP_LOGE
#define OPS_LOG_D OP_LOGD
#define OPS_LOG_I OP_LOGI
#define OPS_LOG_W OP_LOGW
#define OPS_LOG_E OP_LOGE
#define OPS_REPORT_VECTOR_INNER_ERR OP_LOGE
#define OPS_LOG_E_WITHOUT_REPORT OP_LOGE
#define REPORT_INNER_ERR_MSG OP_LOGE
#define VECTOR_INNER_ERR_REPORT_TILIING OP_LOGE

#define TS_LOG_INVALID(what, node, ...) tilescope::host_log_parts("INVALID_" #what, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_ARGUMENT_WITH_REASON(...) TS_LOG_INVALID(ARGUMENT, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE(...) TS_LOG_INVALID(DTYPE, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) TS_LOG_INVALID(DTYPE, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...) TS_LOG_INVALID(DTYPES, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) TS_LOG_INVALID(FORMAT, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) TS_LOG_INVALID(FORMAT, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...) TS_LOG_INVALID(FORMATS, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) TS_LOG_INVALID(LISTSIZE, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...) TS_LOG_INVALID(LISTSIZE, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE(...) TS_LOG_INVALID(SHAPE, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) TS_LOG_INVALID(SHAPE, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) TS_LOG_INVALID(SHAPES, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) TS_LOG_INVALID(SHAPEDIM, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) TS_LOG_INVALID(SHAPEDIM, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) TS_LOG_INVALID(SHAPEDIMS, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) TS_LOG_INVALID(SHAPESIZE, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) TS_LOG_INVALID(SHAPESIZE, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) TS_LOG_INVALID(SHAPESIZES, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(...) TS_LOG_INVALID(STRIDE, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(...) TS_LOG_INVALID(TENSORNUM, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(...) TS_LOG_INVALID(TENSORNUMS, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(...) TS_LOG_INVALID(VALUE, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) TS_LOG_INVALID(VALUE, __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) TS_LOG_INVALID(VALUES, __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR(...) TS_LOG_INVALID(ATTR, __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(...) TS_LOG_INVALID(ATTR_SIZE, __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT(...) TS_LOG_INVALID(INPUT, __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(...) TS_LOG_INVALID(INPUT_DTYPE, __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(...) TS_LOG_INVALID(INPUT_FORMAT, __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(...) TS_LOG_INVALID(INPUT_SHAPE, __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(...) TS_LOG_INVALID(INPUT_SHAPESIZE, __VA_ARGS__)

#define OP_CHECK_IF(condition, log, leave)                                                         \
    do {                                                                                           \
        if (condition) {                                                                           \
            log;                                                                                   \
            leave;                                                                                 \
        }                                                                                          \
    } while (0)
#define OP_TILING_CHECK OP_CHECK_IF
#define OPS_CHECK OP_CHECK_IF
#define OPS_ERR_IF OP_CHECK_IF
#define OPS_LOG_E_IF(condition, node, leave, ...)                                                  \
    OP_CHECK_IF(condition, OP_LOGE(node, __VA_ARGS__), leave)
#define OPS_LOG_E_IF_NULL(node, pointer, leave)                                                    \
    OPS_LOG_E_IF((pointer) == nullptr, node, leave, "%s == nullptr", #pointer)
#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer)                                               \
    OP_CHECK_IF((pointer) == nullptr, OP_LOGE(context, "%s == nullptr", #pointer),                 \
                return ge::GRAPH_FAILED)
#define OPS_CHECK_NULL_WITH_CONTEXT OP_CHECK_NULL_WITH_CONTEXT
