#include "simd/simd.h"

#include "simd/portable.h"

Isa simd_best_isa(void)
{
    return ISA_PORTABLE;
}

const char *simd_isa_name(Isa isa)
{
    static const char *const names[ISA_COUNT] = {[ISA_PORTABLE] = "portable"};
    return names[isa];
}

Primitive *simd_find(Isa isa, const VectorSpec *spec)
{
    (void)isa;
    return portable_find(spec);
}
