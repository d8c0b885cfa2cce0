#include "core/base/cpu.h"

#include <sched.h>
#include <stdio.h>
#include <sys/utsname.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

unsigned cpu_count(void)
{
    cpu_set_t allowed;
    int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return count > 0 ? (unsigned)count : 1;
}

void cpu_model(char *name, size_t size)
{
    struct utsname system;
    snprintf(name, size, "%s", uname(&system) == 0 ? system.machine : "unknown");

    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file) {
        return;
    }
    char line[256], model[128];
    while (fgets(line, sizeof line, file)) {
        if (sscanf(line, "model name : %127[^\n]", model) == 1) {
            snprintf(name, size, "%s", model);
            break;
        }
    }
    fclose(file);
}

bool cpu_has_avx2(void)
{
#if defined(__x86_64__) && (__GNUC__ >= 11 || __clang_major__ >= 19)
    /* This reads a saved answer. CPUID takes many microseconds in a virtual machine. */
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("f16c");
#elif defined(__x86_64__)
    /* Only recent compilers' __builtin_cpu_supports knows of F16C. */
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    return __builtin_cpu_supports("avx2") && __get_cpuid(1, &eax, &ebx, &ecx, &edx) &&
           ecx & bit_F16C;
#else
    return false;
#endif
}

bool cpu_has_avx512(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq");
#else
    return false;
#endif
}
