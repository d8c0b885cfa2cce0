/* Runs a chain. See chain.h and lanes.h.
 *
 * Each link is a function that ends by calling the next, which an optimising compiler turns into a
 * jump. The accumulator is its last eight arguments: x86-64 and aarch64 both pass that many vectors
 * in registers. */
#pragma once

#include "core/simd/chain.h"
#include "core/simd/steps.h"

enum {
    STRIP = STRIP_VECTORS * WIDE_LANES, /* elements */
    LINE_BYTES = 64,
    PREFETCH_BYTES = 2048,
};
static_assert(LONGEST_STRIP % STRIP == 0, "Callers pad to LONGEST_STRIP.");

/* A place, once the buffers are known. */
typedef struct {
    uint8_t *start;
    size_t stride; /* bytes from strip to strip */
} Stream;

#define ACCUMULATOR                                                                                \
    Floats x0, Floats x1, Floats x2, Floats x3, Floats x4, Floats x5, Floats x6, Floats x7

typedef struct BoundLink BoundLink;
typedef void LinkCode(const BoundLink *link, size_t strip, ACCUMULATOR);

struct BoundLink {
    LinkCode *run;
    Stream a, b;
};

INLINE uint8_t *strip_of(Stream stream, size_t strip)
{
    return stream.start + strip * stream.stride;
}

/* --- One vector of a strip -------------------------------------------------------------------- */

INLINE Floats lanes_at(const uint8_t *strip, unsigned i)
{
    return (Floats)load(strip + i * VECTOR_BYTES);
}

INLINE Floats load_part(DType dtype, const uint8_t *strip, unsigned i)
{
    Type type = type_of(dtype);
    return load_floats(type, strip + i * WIDE_LANES * type.size);
}

/* The numbers are values of the type already. */
INLINE void store_part(DType dtype, uint8_t *strip, unsigned i, Floats numbers)
{
    Type type = type_of(dtype);
    uint8_t *elements = strip + i * WIDE_LANES * type.size;
    if (is_float(type)) {
        store_floats(type, false, elements, numbers);
    } else {
        store_narrow(type, elements, __builtin_convertvector(numbers, Integers));
    }
}

/* Where that is quicker, the first of every four parts stores them all. */
INLINE void store_byte_part(DType dtype, uint8_t *strip, unsigned i, const Floats *parts)
{
#ifdef PACKS_BYTES
    if (i % 4 == 0) {
        Integers numbers[4];
        UNROLLED
        for (unsigned k = 0; k < 4; k++) {
            numbers[k] = __builtin_convertvector(parts[i + k], Integers);
        }
        store(strip + i * WIDE_LANES, pack_bytes(type_of(dtype), numbers));
    }
#else
    store_part(dtype, strip, i, parts[i]);
#endif
}

INLINE Floats load_mask_part(const uint8_t *strip, unsigned i)
{
    unsigned bytes = (WIDE_LANES + 7) / 8, first = i * WIDE_LANES;
    Bits bits = value_load(strip + first / 8, 0, bytes) >> first % 8;
    return (Floats)mask_from_bits(type_of(DTYPE_FLOAT32), bits);
}

/* The parts come in order, and one that starts within a byte adds to it. */
INLINE void store_mask_part(uint8_t *strip, unsigned i, Floats mask)
{
    unsigned bytes = (WIDE_LANES + 7) / 8, first = i * WIDE_LANES;
    Bits bits = bits_from_mask(type_of(DTYPE_FLOAT32), (Vector)mask) << first % 8;
    value_store(strip + first / 8, 0, bytes, first % 8 ? bits | strip[first / 8] : bits);
}

/* The two orders differ only on NaN, which an OR keeps, and on zeros, where the signs decide. */
INLINE Floats minimum(Floats a, Floats b)
{
    return (Floats)((Words)lesser_of(a, b) | (Words)lesser_of(b, a));
}

INLINE Floats maximum(Floats a, Floats b)
{
    Words one = (Words)greater_of(a, b), other = (Words)greater_of(b, a);
    return (Floats)((one | other) ^ ((one ^ other) & ~(Words){0} << 31));
}

INLINE Floats round_to_float16(Floats numbers)
{
    Vector halves;
    store_halves(&halves, numbers);
    return load_halves(&halves);
}

INLINE Floats round_to_bfloat16(Floats numbers)
{
    return (Floats)(bfloat16_bits(quieten(numbers)) << 16);
}

INLINE Floats make_whole(Rounding rounding, Floats numbers)
{
    return __builtin_convertvector(round_to_integers(rounding, numbers), Floats);
}

INLINE Floats multiply_wide(Floats a, Floats b)
{
    return multiply_floats(type_of(DTYPE_FLOAT32), a, b);
}

INLINE Floats less_or_greater(Floats a, Floats b)
{
    return (Floats)((a < b) | (a > b));
}

INLINE Floats choose(Floats mask, Floats set, Floats clear)
{
    return (Floats)blend((Vector)mask, (Vector)set, (Vector)clear);
}

/* --- The links -------------------------------------------------------------------------------- */

/* What each does for the vector x[i] of the accumulator. Its operands are the strips a and b. */
/* clang-format off */
#define EACH_LINK(X)                                                                               \
    X(LOAD_FLOAT16,        x[i] = load_part(DTYPE_FLOAT16, a, i))                                  \
    X(LOAD_BFLOAT16,       x[i] = load_part(DTYPE_BFLOAT16, a, i))                                 \
    X(LOAD_INT8,           x[i] = load_part(DTYPE_INT8, a, i))                                     \
    X(LOAD_UINT8,          x[i] = load_part(DTYPE_UINT8, a, i))                                    \
    X(LOAD_INT16,          x[i] = load_part(DTYPE_INT16, a, i))                                    \
    X(LOAD_MASK,           x[i] = load_mask_part(a, i))                                            \
    X(LOAD_LANES,          x[i] = lanes_at(a, i))                                                  \
    X(STORE_FLOAT16,       store_part(DTYPE_FLOAT16, a, i, x[i]))                                  \
    X(STORE_BFLOAT16,      store_part(DTYPE_BFLOAT16, a, i, x[i]))                                 \
    X(STORE_FLOAT32,       store_part(DTYPE_FLOAT32, a, i, x[i]))                                  \
    X(STORE_INT8,          store_byte_part(DTYPE_INT8, a, i, x))                                   \
    X(STORE_UINT8,         store_byte_part(DTYPE_UINT8, a, i, x))                                  \
    X(STORE_INT16,         store_part(DTYPE_INT16, a, i, x[i]))                                    \
    X(STORE_MASK,          store_mask_part(a, i, x[i]))                                            \
    X(STORE_LANES,         store(a + i * VECTOR_BYTES, (Vector)x[i]))                              \
    X(ADD,                 x[i] = x[i] + lanes_at(a, i))                                           \
    X(SUBTRACT,            x[i] = x[i] - lanes_at(a, i))                                           \
    X(SUBTRACT_FROM,       x[i] = lanes_at(a, i) - x[i])                                           \
    X(MULTIPLY,            x[i] = x[i] * lanes_at(a, i))                                           \
    X(MULTIPLY_SUBNORMALS, x[i] = multiply_wide(x[i], lanes_at(a, i)))                             \
    X(MAXIMUM,             x[i] = maximum(x[i], lanes_at(a, i)))                                   \
    X(MINIMUM,             x[i] = minimum(x[i], lanes_at(a, i)))                                   \
    X(AT_LEAST,            x[i] = greater_of(lanes_at(a, i), x[i]))                                \
    X(AT_MOST,             x[i] = lesser_of(lanes_at(a, i), x[i]))                                 \
    X(LESS,                x[i] = (Floats)(x[i] < lanes_at(a, i)))                                 \
    X(LESS_EQUAL,          x[i] = (Floats)(x[i] <= lanes_at(a, i)))                                \
    X(GREATER,             x[i] = (Floats)(x[i] > lanes_at(a, i)))                                 \
    X(GREATER_EQUAL,       x[i] = (Floats)(x[i] >= lanes_at(a, i)))                                \
    X(EQUAL,               x[i] = (Floats)(x[i] == lanes_at(a, i)))                                \
    X(LESS_OR_GREATER,     x[i] = less_or_greater(x[i], lanes_at(a, i)))                           \
    X(NOT_EQUAL,           x[i] = (Floats)(x[i] != lanes_at(a, i)))                                \
    X(SELECT,              x[i] = choose(x[i], lanes_at(a, i), lanes_at(b, i)))                    \
    X(MAGNITUDE,           x[i] = (Floats)((Integers)x[i] & INT32_MAX))                            \
    X(ZERO_FOR_NAN,        x[i] = replace_nan(x[i], 0))                                            \
    X(ROUND_TO_FLOAT16,    x[i] = round_to_float16(x[i]))                                          \
    X(ROUND_TO_BFLOAT16,   x[i] = round_to_bfloat16(x[i]))                                         \
    X(WHOLE_NEAREST_EVEN,  x[i] = make_whole(ROUND_NEAREST_EVEN, x[i]))                            \
    X(WHOLE_NEAREST_AWAY,  x[i] = make_whole(ROUND_NEAREST_AWAY, x[i]))                            \
    X(WHOLE_DOWN,          x[i] = make_whole(ROUND_DOWN, x[i]))                                    \
    X(WHOLE_UP,            x[i] = make_whole(ROUND_UP, x[i]))                                      \
    X(WHOLE_TO_ZERO,       x[i] = make_whole(ROUND_TO_ZERO, x[i]))
/* clang-format on */

#define DEFINE_LINK(kind, statement)                                                               \
    static TARGET void link_##kind(const BoundLink *link, size_t strip, ACCUMULATOR)               \
    {                                                                                              \
        Floats x[STRIP_VECTORS] = {x0, x1, x2, x3, x4, x5, x6, x7};                                \
        __attribute__((unused)) uint8_t *a = strip_of(link->a, strip),                             \
                                        *b = strip_of(link->b, strip);                             \
        UNROLLED                                                                                   \
        for (unsigned i = 0; i < STRIP_VECTORS; i++) {                                             \
            statement;                                                                             \
        }                                                                                          \
        link[1].run(link + 1, strip, x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]);              \
    }
EACH_LINK(DEFINE_LINK)

static TARGET void link_END(const BoundLink *link, size_t strip, ACCUMULATOR)
{
    (void)link, (void)strip, (void)x0, (void)x1, (void)x2, (void)x3, (void)x4, (void)x5, (void)x6,
        (void)x7;
}

#define LIST_LINK(kind, statement) [LINK_##kind] = link_##kind,
static LinkCode *const link_code[LINK_END + 1] = {EACH_LINK(LIST_LINK) LIST_LINK(END, )};

/* --- A whole chain ---------------------------------------------------------------------------- */

/* The address may lie past the buffer, where a pointer may not point but a prefetch is harmless. */
INLINE void prefetch_ahead(Stream stream, size_t strip)
{
    uintptr_t ahead = (uintptr_t)strip_of(stream, strip) + PREFETCH_BYTES;
    for (size_t line = 0; line < stream.stride; line += LINE_BYTES) {
        __builtin_prefetch((const void *)(ahead + line), 0, 2); /* NOLINT(*-no-int-to-ptr) */
    }
}

typedef Floats Cell[STRIP_VECTORS];

static Stream stream_of(Place place, uint8_t *const *buffers, Cell *cells)
{
    return place.bits ? (Stream){buffers[place.index], STRIP / 8 * (size_t)place.bits}
                      : (Stream){(uint8_t *)cells[place.index], 0};
}

static TARGET size_t run_chain(const Chain *chain, uint8_t *const *buffers, size_t count)
{
    Cell cells[CHAIN_CELLS];
    for (int cell = 0; cell < chain->cell_count; cell++) {
        for (unsigned i = 0; i < STRIP_VECTORS; i++) {
            cells[cell][i] = chain->cells[cell] - (Floats){0};
        }
    }
    BoundLink links[CHAIN_LINKS];
    assert(chain->link_count > 0);
    for (int i = 0; i < chain->link_count; i++) {
        const Link *link = &chain->links[i];
        links[i] = (BoundLink){link_code[link->kind], stream_of(link->a, buffers, cells),
                               stream_of(link->b, buffers, cells)};
    }
    Floats zero = {0};
    for (size_t strip = 0; strip < count / STRIP; strip++) {
        for (int i = 0; i < chain->source_count; i++) {
            prefetch_ahead(stream_of(chain->sources[i], buffers, cells), strip);
        }
        links[0].run(links, strip, zero, zero, zero, zero, zero, zero, zero, zero);
    }
    return count / STRIP * STRIP;
}
