#include "core/simd/formula.h"

#include <math.h>

#include "core/base/arithmetic.h"

enum {
    CHUNK = 256
};

static bool reads_dst(Formula formula)
{
    return formula == FORMULA_MUL_ADD_DST || formula == FORMULA_FUSED_MUL_ADD;
}

static double real_result(Formula formula, double a, double b, double d)
{
    switch (formula) {
    case FORMULA_DIV:
        return a / b;
    case FORMULA_NEG:
        return -a;
    case FORMULA_RECIPROCAL:
        return 1 / a;
    case FORMULA_EXP:
        return exp(a);
    case FORMULA_LN:
        return log(a);
    case FORMULA_SQRT:
        return sqrt(a);
    case FORMULA_RSQRT:
        return 1 / sqrt(a);
    case FORMULA_LEAKY_RELU:
        return signbit(a) ? a * b : a;
    case FORMULA_MUL_ADD_DST:
        return a * b + d;
    case FORMULA_FUSED_MUL_ADD:
        return a * d + b;
    default:
        return NAN; /* formula_run sends the rest to integer_result. */
    }
}

static Bits quotient(Bits a, Bits b, bool is_signed)
{
    if (b == 0) {
        return UINT64_MAX;
    }
    if (!is_signed) {
        return a / b;
    }
    return b == UINT64_MAX ? -a : (Bits)((int64_t)a / (int64_t)b);
}

static Bits shift_right(Bits a, Bits places, bool is_signed)
{
    Bits sign = is_signed && a >> 63 ? UINT64_MAX : 0;
    return places < 64 ? ((a ^ sign) >> places) ^ sign : sign;
}

/* Signed operands come sign-extended. */
static Bits integer_result(Formula formula, bool is_signed, Bits a, Bits b, Bits d)
{
    switch (formula) {
    case FORMULA_DIV:
        return quotient(a, b, is_signed);
    case FORMULA_NEG:
        return -a;
    case FORMULA_RECIPROCAL:
        return quotient(1, a, is_signed);
    case FORMULA_LEAKY_RELU:
        return is_signed && a >> 63 ? a * b : a;
    case FORMULA_MUL_ADD_DST:
        return a * b + d;
    case FORMULA_FUSED_MUL_ADD:
        return a * d + b;
    case FORMULA_AND:
        return a & b;
    case FORMULA_OR:
        return a | b;
    case FORMULA_NOT:
        return ~a;
    case FORMULA_SHIFT_LEFT:
        return b < 64 ? a << b : 0;
    case FORMULA_SHIFT_RIGHT:
        return shift_right(a, b, is_signed);
    case FORMULA_SHIFT_RIGHT_ROUNDED:
        return shift_right(a, b, is_signed) + (b > 0 ? shift_right(a, b - 1, is_signed) & 1 : 0);
    case FORMULA_COPY:
    case FORMULA_EXP: /* No chip has these four on integers. */
    case FORMULA_LN:
    case FORMULA_SQRT:
    case FORMULA_RSQRT:
        break;
    }
    return a;
}

static void run_integers(Formula formula, const VectorSpec *spec, const VectorData *data)
{
    unsigned size = dtype_size(spec->dtype), to_size = dtype_size(spec->to);
    Bits sign = dtype_is_float(spec->dtype) ? 0 : value_lowest(spec->dtype);
    for (size_t i = 0; i < data->count; i++) {
        Bits a = value_load(data->a, i, size);
        Bits b = spec->scalar_b || !data->b ? spec->scalar : value_load(data->b, i, size);
        Bits d = reads_dst(formula) ? value_load(data->dst, i, to_size) : 0;
        value_store(data->dst, i, to_size,
                    integer_result(formula, sign != 0, (a ^ sign) - sign, (b ^ sign) - sign, d));
    }
}

static void convert(DType to, void *dst, DType from, const void *source, size_t count,
                    bool saturate)
{
    if (from == to) {
        memcpy(dst, source, count * dtype_size(to));
        return;
    }
    const VectorSpec spec = {VECTOR_CAST, from, saturate, .to = to};
    simd_find(simd_best_isa(), &spec)(&spec, &(VectorData){dst, source, .count = count});
}

static void run_reals(Formula formula, const VectorSpec *spec, const VectorData *data)
{
    unsigned size = dtype_size(spec->dtype);
    bool has_b = data->b && !spec->scalar_b, has_d = reads_dst(formula);
    double scalar = value_to_double(spec->scalar, spec->dtype);
    for (size_t first = 0; first < data->count; first += CHUNK) {
        float a[CHUNK], b[CHUNK], d[CHUNK];
        size_t count = smaller(CHUNK, data->count - first);
        char *dst = (char *)data->dst + first * dtype_size(spec->to);
        convert(DTYPE_FLOAT32, a, spec->dtype, (const char *)data->a + first * size, count, false);
        if (has_b) {
            convert(DTYPE_FLOAT32, b, spec->dtype, (const char *)data->b + first * size, count,
                    false);
        }
        if (has_d) {
            convert(DTYPE_FLOAT32, d, spec->to, dst, count, false);
        }
        for (size_t i = 0; i < count; i++) {
            float result =
                (float)real_result(formula, a[i], has_b ? b[i] : scalar, has_d ? d[i] : 0);
            a[i] = isnan(result) ? NAN : result;
        }
        convert(spec->to, dst, DTYPE_FLOAT32, a, count, spec->saturate);
    }
}

void formula_run(Formula formula, const VectorSpec *spec, const VectorData *data)
{
    if (formula < FORMULA_COPY && dtype_is_float(spec->dtype)) {
        run_reals(formula, spec, data);
    } else {
        run_integers(formula, spec, data);
    }
}
