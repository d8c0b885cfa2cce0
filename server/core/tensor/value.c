#include "core/tensor/value.h"

#include <assert.h>
#include <math.h>

/* The layout of a float type, from its size and precision. */
typedef struct {
    int fraction_bits, bias;
    Bits sign, infinity;
} FloatFormat;

static FloatFormat float_format(DType dtype)
{
    assert(dtype_is_float(dtype));
    int width = 8 * (int)dtype_size(dtype), fraction_bits = dtype_digits(dtype) - 1;
    Bits sign = (Bits)1 << (width - 1);
    return (FloatFormat){
        .fraction_bits = fraction_bits,
        .bias = (1 << (width - fraction_bits - 2)) - 1,
        .sign = sign,
        .infinity = sign - ((Bits)1 << fraction_bits),
    };
}

Bits value_mask(DType dtype)
{
    return UINT64_MAX >> (64 - 8 * dtype_size(dtype));
}

Bits value_highest(DType dtype)
{
    return dtype_is_float(dtype) ? float_format(dtype).infinity - 1
                                 : UINT64_MAX >> (64 - dtype_digits(dtype));
}

Bits value_lowest(DType dtype)
{
    if (dtype_is_float(dtype)) {
        return float_format(dtype).sign | value_highest(dtype);
    }
    return dtype_is_signed(dtype) ? value_highest(dtype) + 1 : 0;
}

int64_t value_to_int64(Bits bits, DType dtype)
{
    assert(!dtype_is_float(dtype));
    Bits sign = value_lowest(dtype);
    return (int64_t)((bits ^ sign) - sign);
}

double value_to_double(Bits bits, DType dtype)
{
    if (!dtype_is_float(dtype)) {
        return dtype_is_signed(dtype) ? (double)value_to_int64(bits, dtype) : (double)bits;
    }
    FloatFormat format = float_format(dtype);
    Bits magnitude = bits & ~format.sign;
    double number = magnitude == format.infinity ? INFINITY : NAN;
    if (magnitude < format.infinity) {
        /* Subnormals share the scale of the first normal binade. */
        Bits binade = magnitude >> format.fraction_bits;
        binade -= binade > 0;
        Bits significand = magnitude - (binade << format.fraction_bits);
        number = ldexp((double)significand, (int)binade + 1 - format.bias - format.fraction_bits);
    }
    return bits & format.sign ? -number : number;
}

double round_to_integer(double number, Rounding rounding)
{
    switch (rounding) {
    case ROUND_NEAREST_AWAY:
        return round(number);
    case ROUND_DOWN:
        return floor(number);
    case ROUND_UP:
        return ceil(number);
    case ROUND_TO_ZERO:
        return trunc(number);
    case ROUND_TO_ODD:
        return fmod(floor(number), 2) != 0 ? floor(number) : ceil(number);
    default:
        return nearbyint(number);
    }
}

Bits value_round(double number, DType dtype, Rounding rounding)
{
    FloatFormat format = float_format(dtype);
    if (isnan(number)) {
        return format.infinity | (Bits)1 << (format.fraction_bits - 1);
    }
    Bits sign = signbit(number) ? format.sign : 0;
    if (isinf(number) || number == 0) {
        return sign | (number == 0 ? 0 : format.infinity);
    }
    int exponent = ilogb(number), least = 1 - format.bias;
    exponent = exponent < least ? least : exponent;
    double significand = round_to_integer(ldexp(number, format.fraction_bits - exponent), rounding);
    /* A significand that rounded up to the next power of two carries into the exponent. */
    Bits magnitude = ((Bits)(exponent - least) << format.fraction_bits) + (Bits)fabs(significand);
    if (magnitude >= format.infinity) {
        bool outward = rounding == ROUND_NEAREST_EVEN || rounding == ROUND_NEAREST_AWAY ||
                       rounding == (sign ? ROUND_DOWN : ROUND_UP);
        magnitude = outward ? format.infinity : format.infinity - 1;
    }
    return sign | magnitude;
}
