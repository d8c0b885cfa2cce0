#include "simulator/contract/api_names.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/asset.h"
#include "simulator/contract/signature.h"

static bool matches_any(const char *text, const char *const *patterns, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (fnmatch(patterns[i], text, 0) == 0) {
            return true;
        }
    }
    return false;
}

bool huawei_api_has(const char *name)
{
    /* Whole families of names, which the list leaves out. */
    static const char *const patterns[] = {"asc_*",   "acl[A-Zrn]*",    "ACL_*",      "ASCENDC_*",
                                           "OP_LOG*", "OP_CHECK*",      "OP_TILING*", "OPS_*",
                                           "vconv_*", "__builtin_cce_*"};
    char line[2 * API_NAME_SIZE];
    snprintf(line, sizeof line, "\n%s\n", name);
    return strstr(asset_find("server/simulator/contract/api_names.txt")->data, line) ||
           matches_any(name, patterns, COUNT_OF(patterns));
}

bool huawei_api_has_header(const char *path)
{
    static const char *const patterns[] = {
        "acl/*", "aclnn*", "adv_api/*", "ascendc/*", "*atvoss/*", "base/*", "basic_api/*",
        "c_api/*", "catlass/*", "err/*", "exe_graph/*", "graph/*", "hccl/*", "impl/*", "kernel_*.h",
        "lib/*", "log/*", "nlohmann/*", "op_common/*", "op_api/*", "op_host/math_*",
        "op_host/util/*", "op_host/tiling_*", "op_host/*_util.h", "op_kernel/*_util.h", "opdev/*",
        "platform/*", "register/*", "runtime/*", "simt_api/*", "tensor_api/*", "tiling/*",
        "tiling_base/*", "torch*", "util/*", "utils/std/*", "infershape_*_util.h", "tikicpulib.h",
        "*_tiling_templates_registry.h",
        /* These are in the repository that the operator was taken from. */
        "common/inc/*", "../inc/*", "error/*", "foreach/*", "foreach_*.h", "level0/*",
        "error_log.h", "error_util.h", "op_util.h", "runtime*_util.h", "../../*",
        "[a-z]*/op_host/*", "[a-z]*/op_kernel/*"};
    return matches_any(path, patterns, COUNT_OF(patterns));
}
