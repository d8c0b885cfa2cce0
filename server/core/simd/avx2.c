/* The loops for x86-64 processors that have AVX2 and F16C. */
#include "core/simd/isa.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTOR_BYTES 32
#define PACKS_BYTES
#define TARGET __attribute__((target("avx2,f16c")))
#include "core/simd/links.h"
#include "core/simd/loops.h"

INLINE __m128i low_half(__m256i vector)
{
    return _mm256_castsi256_si128(vector);
}

INLINE __m128i high_half(__m256i vector)
{
    return _mm256_extracti128_si256(vector, 1);
}

INLINE Bits bits_from_mask(Type type, Vector mask)
{
    __m256i lanes = (__m256i)mask;
    switch (type.size) {
    case 1:
        return (uint32_t)_mm256_movemask_epi8(lanes);
    case 2:
        return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(low_half(lanes), high_half(lanes)));
    case 4:
        return (uint32_t)_mm256_movemask_ps((__m256)mask);
    case 8:
        return (uint32_t)_mm256_movemask_pd((__m256d)mask);
    }
    abort();
}

INLINE Integers load_narrow(Type type, const void *elements)
{
    if (type.size == 1) {
        __m128i bytes = _mm_loadl_epi64(elements);
        return (Integers)(type.sign ? _mm256_cvtepi8_epi32(bytes) : _mm256_cvtepu8_epi32(bytes));
    }
    __m128i shorts = _mm_loadu_si128(elements);
    return (Integers)(type.sign ? _mm256_cvtepi16_epi32(shorts) : _mm256_cvtepu16_epi32(shorts));
}

INLINE void store_narrow(Type type, void *elements, Integers numbers)
{
    __m128i low = low_half((__m256i)numbers), high = high_half((__m256i)numbers);
    __m128i shorts = type.sign ? _mm_packs_epi32(low, high) : _mm_packus_epi32(low, high);
    if (type.size == 2) {
        _mm_storeu_si128(elements, shorts);
        return;
    }
    __m128i bytes = type.sign ? _mm_packs_epi16(shorts, shorts) : _mm_packus_epi16(shorts, shorts);
    memcpy(elements, &bytes, WIDE_LANES);
}

INLINE Vector pack_bytes(Type type, const Integers numbers[4])
{
    __m256i low = _mm256_packs_epi32((__m256i)numbers[0], (__m256i)numbers[1]);
    __m256i high = _mm256_packs_epi32((__m256i)numbers[2], (__m256i)numbers[3]);
    __m256i bytes = type.sign ? _mm256_packs_epi16(low, high) : _mm256_packus_epi16(low, high);
    /* Packing works within each half of a register. */
    return (Vector)_mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

INLINE Floats load_halves(const void *elements)
{
    return _mm256_cvtph_ps(_mm_loadu_si128(elements));
}

INLINE void store_halves(void *elements, Floats numbers)
{
    _mm_storeu_si128(elements, _mm256_cvtps_ph(numbers, _MM_FROUND_TO_NEAREST_INT));
}

INLINE Floats lesser_of(Floats a, Floats b)
{
    return _mm256_min_ps(a, b);
}

INLINE Floats greater_of(Floats a, Floats b)
{
    return _mm256_max_ps(a, b);
}

Primitive *avx2_find(const VectorSpec *spec)
{
    return find_primitive(spec);
}

TARGET size_t avx2_run_chain(const Chain *chain, uint8_t *const *buffers, size_t count)
{
    size_t done = run_chain(chain, buffers, count);
    _mm256_zeroupper(); /* gcc leaves this to the last link, which does not do it */
    return done;
}
#endif
