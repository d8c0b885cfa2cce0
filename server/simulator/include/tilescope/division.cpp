// Every library is built to call this before an integer division by zero, since aarch64 does not
// trap one. The signal is the one that x86 raises by itself.
#include <csignal>

extern "C" __attribute__((visibility("hidden"))) void __ubsan_handle_divrem_overflow(void *, void *,
                                                                                     void *)
{
    std::raise(SIGFPE);
}
