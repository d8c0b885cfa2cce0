/* The loops for x86-64 processors that have AVX-512 F, BW and DQ. */
#include "core/simd/isa.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTOR_BYTES 64
#define TARGET __attribute__((target("avx512f,avx512bw,avx512dq")))
#include "core/simd/links.h"
#include "core/simd/loops.h"

INLINE Bits bits_from_mask(Type type, Vector mask)
{
    __m512i lanes = (__m512i)mask;
    return type.size == 1   ? _mm512_movepi8_mask(lanes)
           : type.size == 2 ? _mm512_movepi16_mask(lanes)
           : type.size == 4 ? _mm512_movepi32_mask(lanes)
                            : _mm512_movepi64_mask(lanes);
}

INLINE Integers load_narrow(Type type, const void *elements)
{
    if (type.size == 1) {
        __m128i bytes = _mm_loadu_si128(elements);
        return (Integers)(type.sign ? _mm512_cvtepi8_epi32(bytes) : _mm512_cvtepu8_epi32(bytes));
    }
    __m256i shorts = _mm256_loadu_si256(elements);
    return (Integers)(type.sign ? _mm512_cvtepi16_epi32(shorts) : _mm512_cvtepu16_epi32(shorts));
}

INLINE void store_narrow(Type type, void *elements, Integers numbers)
{
    if (type.size == 1) {
        _mm_storeu_si128(elements, _mm512_cvtepi32_epi8((__m512i)numbers));
    } else {
        _mm256_storeu_si256(elements, _mm512_cvtepi32_epi16((__m512i)numbers));
    }
}

INLINE Floats load_halves(const void *elements)
{
    return _mm512_cvtph_ps(_mm256_loadu_si256(elements));
}

INLINE void store_halves(void *elements, Floats numbers)
{
    _mm256_storeu_si256(elements, _mm512_cvtps_ph(numbers, _MM_FROUND_TO_NEAREST_INT));
}

INLINE Floats lesser_of(Floats a, Floats b)
{
    return _mm512_min_ps(a, b);
}

INLINE Floats greater_of(Floats a, Floats b)
{
    return _mm512_max_ps(a, b);
}

Primitive *avx512_find(const VectorSpec *spec)
{
    return find_primitive(spec);
}

TARGET size_t avx512_run_chain(const Chain *chain, uint8_t *const *buffers, size_t count)
{
    size_t done = run_chain(chain, buffers, count);
    _mm256_zeroupper(); /* gcc leaves this to the last link, which does not do it */
    return done;
}
#endif
