/* The loops for aarch64, where every processor has NEON and its float16 conversions. */
#include "core/simd/isa.h"

#ifdef __aarch64__
#include <arm_neon.h>

#define VECTOR_BYTES 16
#define TARGET
#include "core/simd/links.h"
#include "core/simd/loops.h"

INLINE Bits bits_from_mask(Type type, Vector mask)
{
    Vector weights = mask & lane_weights(type);
    switch (type.size) {
    case 1:
        return vaddv_u8(vget_low_u8((uint8x16_t)weights)) |
               (uint32_t)vaddv_u8(vget_high_u8((uint8x16_t)weights)) << 8;
    case 2:
        return vaddvq_u16((uint16x8_t)weights);
    case 4:
    case 8:
        return vaddvq_u32((uint32x4_t)weights);
    }
    abort();
}

INLINE Integers load_narrow(Type type, const void *elements)
{
    uint8x8_t bytes = vcreate_u8(value_load(elements, 0, WIDE_LANES * type.size));
    if (type.sign) {
        return (Integers)vmovl_s16(type.size == 1 ? vget_low_s16(vmovl_s8((int8x8_t)bytes))
                                                  : (int16x4_t)bytes);
    }
    return (Integers)vmovl_u16(type.size == 1 ? vget_low_u16(vmovl_u8(bytes)) : (uint16x4_t)bytes);
}

INLINE void store_narrow(Type type, void *elements, Integers numbers)
{
    int16x4_t shorts = vmovn_s32((int32x4_t)numbers);
    int8x8_t bytes = type.size == 1 ? vmovn_s16(vcombine_s16(shorts, shorts)) : (int8x8_t)shorts;
    memcpy(elements, &bytes, WIDE_LANES * type.size);
}

INLINE Floats load_halves(const void *elements)
{
    return (Floats)vcvt_f32_f16(vreinterpret_f16_u8(vld1_u8(elements)));
}

INLINE void store_halves(void *elements, Floats numbers)
{
    vst1_u8(elements, vreinterpret_u8_f16(vcvt_f16_f32((float32x4_t)numbers)));
}

INLINE Floats lesser_of(Floats a, Floats b)
{
    return (Floats)vminq_f32((float32x4_t)a, (float32x4_t)b);
}

INLINE Floats greater_of(Floats a, Floats b)
{
    return (Floats)vmaxq_f32((float32x4_t)a, (float32x4_t)b);
}

Primitive *neon_find(const VectorSpec *spec)
{
    return find_primitive(spec);
}

size_t neon_run_chain(const Chain *chain, uint8_t *const *buffers, size_t count)
{
    return run_chain(chain, buffers, count);
}
#endif
