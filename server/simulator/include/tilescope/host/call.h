// The call that is running, and how host code leaves it early.
#pragma once

#include "tilescope/abi/host.h"

#define TS_PASTE_EXPANDED(a, b) a##b
#define TS_PASTE(a, b) TS_PASTE_EXPANDED(a, b)
#define TS_UNIQUE_NAME TS_PASTE(ts_registered_, __COUNTER__)

namespace tilescope
{

inline TsHostCall no_call;
inline TsHostCall *host_call = &no_call;

// The line of the user's source that made a call.
struct Caller {
    Caller(const char *file = __builtin_FILE(), int line = __builtin_LINE())
        : file(file), line(line)
    {
    }
    const char *file;
    int line;
};

struct HostNotModelled {
    const char *name;
    Caller caller;
};

[[noreturn]] inline void host_not_modelled(const char *name, Caller caller = {})
{
    throw HostNotModelled{name, caller};
}

} // namespace tilescope
