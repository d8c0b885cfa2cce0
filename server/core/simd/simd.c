#include "core/simd/simd.h"

#include "core/base/cpu.h"
#include "core/simd/isa.h"

static const struct {
    Finder *find;
    ChainRunner *run_chain;
} code[ISA_COUNT] = {
    [ISA_PORTABLE] = {portable_find, NULL},
    [ISA_BASELINE] = {baseline_find, baseline_run_chain},
#if defined(__x86_64__)
    [ISA_AVX2] = {avx2_find, avx2_run_chain},
    [ISA_AVX512] = {avx512_find, avx512_run_chain},
#elif defined(__aarch64__)
    [ISA_NEON] = {neon_find, neon_run_chain},
#endif
};

bool simd_has_isa(Isa isa)
{
    return code[isa].find && (isa != ISA_AVX2 || cpu_has_avx2()) &&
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
    Primitive *primitive = code[isa].find(spec);
    return primitive ? primitive : portable_find(spec);
}

ChainRunner *simd_chain_runner(Isa isa)
{
    return code[isa].run_chain;
}
