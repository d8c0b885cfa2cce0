#include "core/simd/simd.h"

#include "core/base/cpu.h"
#include "core/simd/isa.h"

static Finder *const finders[ISA_COUNT] = {
    [ISA_PORTABLE] = portable_find,
    [ISA_BASELINE] = baseline_find,
#if defined(__x86_64__)
    [ISA_AVX2] = avx2_find,
    [ISA_AVX512] = avx512_find,
#elif defined(__aarch64__)
    [ISA_NEON] = neon_find,
#endif
};

bool simd_has_isa(Isa isa)
{
    return finders[isa] && (isa != ISA_AVX2 || cpu_has_avx2()) &&
           (isa != ISA_AVX512 || cpu_has_avx512());
}

Isa simd_best_isa(void)
{
    Isa isa = ISA_COUNT - 1;
    while (!simd_has_isa(isa)) {
        isa--;
    }
    return isa;
}

const char *simd_isa_name(Isa isa)
{
    static const char *const names[ISA_COUNT] = {
        [ISA_PORTABLE] = "portable", [ISA_BASELINE] = "baseline", [ISA_AVX2] = "avx2",
        [ISA_AVX512] = "avx512",     [ISA_NEON] = "neon",
    };
    return names[isa];
}

Primitive *simd_find(Isa isa, const VectorSpec *spec)
{
    Primitive *primitive = finders[isa](spec);
    return primitive ? primitive : portable_find(spec);
}
