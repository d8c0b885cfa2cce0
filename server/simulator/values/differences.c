#include "simulator/values/differences.h"

#include "core/base/arithmetic.h"
#include "simulator/values/known_operator.h"
#include "simulator/values/tolerance.h"

enum {
    STRETCH = 64,        /* elements that are passed over at once if their bytes are equal */
    SLIGHT_FACTOR = 10,  /* A miss within this many of the usual tolerances is slight. */
    ROUNDED_STEPS = 4,   /* how many tolerances of its largest term a sum may lose */
    TYPICAL_COUNT = 16,  /* This many elements show how large an output's values are. */
    OVERFLOW_INPUT = 10, /* A little above this, e^x overflows float16. */
};

/* Ordinary inputs lie well inside float16's normal range. */
#define LEAST_ORDINARY 1e-4
#define MOST_ORDINARY 3e4

#define NO_CAUSE CAUSE_COUNT

/* What the float inputs behind an element are like. */
typedef struct {
    bool has_nan, has_infinity;
    double largest;                 /* of the finite magnitudes */
    double largest_tried, smallest; /* of those that no stated range vouches for, without 0 */
} Reach;

typedef struct {
    const Comparison *comparison;
    DType dtype;
    Tolerance tolerance;
    bool saturates; /* the chip keeps results of this type in range, or may do so */
    double highest;

    /* These are worked out at the first difference. */
    bool surveyed;
    Sources *sources;
    Tensor other; /* see SecondLook */
    Operator op;  /* with REFERENCE_ARITHMETIC */
    Reach whole;  /* of all the inputs, if there are no sources */
    double largest_expected;
} Judge;

static void reach_add(Reach *reach, const Comparison *comparison, size_t parameter, uint64_t index)
{
    const Tensor *input = &comparison->inputs[parameter];
    double magnitude = dtype_is_float(input->dtype) ? fabs(element_number(input, index)) : 0;
    if (!isfinite(magnitude)) {
        reach->has_nan |= isnan(magnitude) != 0;
        reach->has_infinity |= isinf(magnitude) != 0;
        return;
    }
    reach->largest = fmax(reach->largest, magnitude);
    if (magnitude > 0 && !(comparison->ranges && comparison->ranges[parameter].is_set)) {
        reach->largest_tried = fmax(reach->largest_tried, magnitude);
        reach->smallest = fmin(reach->smallest, magnitude);
    }
}

static Reach reach_at(const Judge *judge, uint64_t index)
{
    Reach reach = judge->whole;
    for (size_t i = 0; i < judge->sources->count; i++) {
        const Source *source = &judge->sources->items[i];
        reach_add(&reach, judge->comparison, source->parameter, source_index(source, index));
    }
    return reach;
}

static void survey(Judge *judge)
{
    const Comparison *comparison = judge->comparison;
    judge->surveyed = true;
    judge->other = sources_find(comparison, judge->sources).other;
    if (comparison->kind == REFERENCE_FILE) {
        return;
    }
    known_operator_find(comparison->signature, comparison->a_case->variant, &judge->op);
    for (size_t i = 0; judge->sources->count == 0 && i < comparison->signature->input_count; i++) {
        const Tensor *input = &comparison->inputs[i];
        uint64_t count = input->data ? shape_elements(&input->shape) : 0;
        for (uint64_t j = 0; j < count; j++) {
            reach_add(&judge->whole, comparison, i, j);
        }
    }
    judge->whole.smallest = INFINITY; /* Any large tensor has a few tiny values. */
    uint64_t count = shape_elements(&comparison->expected->shape);
    for (uint64_t i = 0; i < count; i++) {
        double magnitude = fabs(element_number(comparison->expected, i));
        judge->largest_expected = fmax(judge->largest_expected, isinf(magnitude) ? 0 : magnitude);
    }
}

static double saturated(const Judge *judge, double number)
{
    if (!judge->saturates || isfinite(number)) {
        return number;
    }
    return isnan(number) ? 0 : copysign(judge->highest, number);
}

/* The two zeros match, and so do all NaNs. */
static bool matches(const Judge *judge, const Tensor *right, uint64_t index)
{
    const Tensor *got_tensor = judge->comparison->got;
    if (!dtype_is_float(judge->dtype) && tolerance_at(judge->tolerance, 1) == 0) {
        return element_bits(got_tensor, index) == element_bits(right, index);
    }
    double got = saturated(judge, element_number(got_tensor, index));
    double expected = saturated(judge, element_number(right, index));
    if (!isfinite(got) || !isfinite(expected)) {
        return got == expected || (isnan(got) && isnan(expected));
    }
    return fabs(got - expected) <= tolerance_at(judge->tolerance, expected);
}

/* A known operator's result before it is rounded to its type, as nearly as a double holds it. */
static double unrounded(const Judge *judge, uint64_t index)
{
    const Source *sources = judge->sources->items;
    double a = element_number(sources[0].tensor, source_index(&sources[0], index));
    double b = element_number(sources[1].tensor, source_index(&sources[1], index));
    switch (judge->op) {
    case OP_ADD:
        return a + b;
    case OP_SUB:
        return a - b;
    case OP_MUL:
        return a * b;
    default:
        return element_number(judge->comparison->expected, index);
    }
}

static Cause integer_arithmetic_cause(const Judge *judge, uint64_t index)
{
    double exact = unrounded(judge, index);
    Bits got = element_bits(judge->comparison->got, index), lowest = value_lowest(judge->dtype);
    bool clamped = (got == value_highest(judge->dtype) && exact >= judge->highest) ||
                   (got == lowest && exact <= value_to_double(lowest, judge->dtype));
    if (!clamped || judge->dtype == DTYPE_BOOL) {
        return CAUSE_ORDINARY;
    }
    return judge->saturates ? NO_CAUSE : CAUSE_CLAMPED;
}

/* A result halfway between two values may go to either, as it does with CAST_ROUND. A 16-bit result
 * that was worked out in float32 may have become such a tie there. */
static Cause float_arithmetic_cause(const Judge *judge, uint64_t index, const Reach *reach)
{
    double got = element_number(judge->comparison->got, index);
    double expected = element_number(judge->comparison->expected, index);
    double exact = unrounded(judge, index), halfway = (got + expected) / 2;
    bool adjacent = isfinite(got) && fabs(got - expected) <=
                                         type_step(judge->dtype, fmin(fabs(got), fabs(expected)));
    if (adjacent && (exact == halfway || (double)(float)exact == halfway)) {
        return NO_CAUSE;
    }
    double least_normal = ldexp(type_step(judge->dtype, 0), dtype_digits(judge->dtype) - 1);
    bool subnormal = reach->smallest < least_normal || (exact != 0 && fabs(exact) < least_normal);
    return subnormal ? CAUSE_EXTREME : CAUSE_ORDINARY;
}

static Cause formula_cause(const Judge *judge, uint64_t index, const Reach *reach)
{
    double got = element_number(judge->comparison->got, index);
    bool overflowed = dtype_is_float(judge->dtype) &&
                      (!isfinite(got) || (judge->saturates && fabs(got) == judge->highest));
    bool extreme = reach->smallest < LEAST_ORDINARY ||
                   reach->largest_tried > (overflowed ? OVERFLOW_INPUT : MOST_ORDINARY);
    return extreme ? CAUSE_EXTREME : CAUSE_ORDINARY;
}

/* The output is the reference's other answer. For an integer, that may be the clamped one. */
static Cause other_answer_cause(const Judge *judge, uint64_t index)
{
    Bits got = element_bits(judge->comparison->got, index);
    bool clamped = !dtype_is_float(judge->dtype) && judge->dtype != DTYPE_BOOL &&
                   (got == value_highest(judge->dtype) || got == value_lowest(judge->dtype));
    return clamped && !dtype_is_float(judge->comparison->inputs[0].dtype) && !judge->saturates
               ? CAUSE_CLAMPED
               : NO_CAUSE;
}

static Cause cause_of(const Judge *judge, uint64_t index, const Reach *reach)
{
    ReferenceKind kind = judge->comparison->kind;
    if (kind == REFERENCE_FILE) {
        return CAUSE_ORDINARY; /* The user chose these values. */
    }
    if (judge->other.data && matches(judge, &judge->other, index)) {
        return other_answer_cause(judge, index);
    }
    double expected = element_number(judge->comparison->expected, index);
    if (kind == REFERENCE_NUMPY && isnan(expected) && reach->has_infinity && !reach->has_nan) {
        return NO_CAUSE; /* The formula has no answer here, as x * (x > 0) has none at -inf. */
    }
    if (reach->has_nan || reach->has_infinity || !isfinite(expected)) {
        return CAUSE_NOT_FINITE;
    }
    if (kind == REFERENCE_ARITHMETIC && judge->sources->count == INPUT_COUNT) {
        return dtype_is_float(judge->dtype) ? float_arithmetic_cause(judge, index, reach)
                                            : integer_arithmetic_cause(judge, index);
    }
    bool is_formula = kind == REFERENCE_NUMPY || kind == REFERENCE_OTHER_CORES;
    return is_formula ? formula_cause(judge, index, reach) : CAUSE_ORDINARY;
}

/* Where large terms cancel, the result is small but keeps their rounding errors. The terms are
 * taken to be no larger than the product of two inputs, or than the output's largest value. */
static double slight_limit(const Judge *judge, double expected, const Reach *reach)
{
    bool typical = shape_elements(&judge->comparison->expected->shape) >= TYPICAL_COUNT;
    double term =
        typical ? fmin(reach->largest * reach->largest, judge->largest_expected) : reach->largest;
    double precision = fmin(judge->tolerance.relative, usual_tolerance(judge->dtype));
    double factor = judge->tolerance.is_set ? 1 : SLIGHT_FACTOR;
    return fmax(factor * tolerance_at(judge->tolerance, expected),
                ROUNDED_STEPS * precision * term);
}

/* The number of powers of two between a value and 1, so that 1 <= inf comes before nan <= 1e-38. */
static double oddness_of(double number)
{
    if (!isfinite(number)) {
        return isnan(number) ? 2000 : 1000 + (number < 0);
    }
    return number == 0 ? 2 : fabs((double)ilogb(number)) + (number < 0) / 2.0;
}

static double oddness_at(const Judge *judge, uint64_t index)
{
    double oddness = 0;
    for (size_t i = 0; i < judge->sources->count; i++) {
        const Source *source = &judge->sources->items[i];
        oddness += oddness_of(element_number(source->tensor, source_index(source, index)));
    }
    return oddness;
}

static void record(const Judge *judge, uint64_t index, const Reach *reach, Differences *found)
{
    double expected = element_number(judge->comparison->expected, index);
    double distance = fabs(element_number(judge->comparison->got, index) - expected);
    bool measurable = dtype_is_float(judge->dtype) && isfinite(distance);
    bool far = !measurable || distance > slight_limit(judge, expected, reach);
    double oddness = oddness_at(judge, index);
    bool competes = far || found->far_count == 0;
    if (found->count == 0 || (far && found->far_count == 0) ||
        (competes && oddness < found->example_oddness)) {
        found->example = index;
        found->example_oddness = oddness;
    }
    if (found->count < FIRST_KEPT) {
        found->first[found->count] = index;
    }
    /* Another core count adds in another order, which rounds differently. */
    if (judge->comparison->wrong && (far || judge->comparison->kind != REFERENCE_OTHER_CORES)) {
        stretches_add(judge->comparison->wrong, (Stretch){(int64_t)index, (int64_t)index + 1});
    }
    found->last = index;
    found->count++;
    found->far_count += far;
    found->one_step_count += measurable && distance <= type_step(judge->dtype, expected);
}

static void judge_element(Judge *judge, uint64_t index, Differences found[CAUSE_COUNT])
{
    if (matches(judge, judge->comparison->expected, index)) {
        return;
    }
    if (!judge->surveyed) {
        survey(judge);
    }
    const Reach reach = reach_at(judge, index);
    Cause cause = cause_of(judge, index, &reach);
    if (cause != NO_CAUSE) {
        record(judge, index, &reach, &found[cause]);
    }
}

void find_differences(const Comparison *comparison, Sources *sources,
                      Differences found[CAUSE_COUNT])
{
    DType dtype = comparison->expected->dtype;
    const Family *family = comparison->a_case->chip.family;
    Judge judge = {
        .comparison = comparison,
        .dtype = dtype,
        .tolerance = judging_tolerance(comparison),
        .saturates = comparison->kind != REFERENCE_FILE && family_saturates(family, false) &&
                     dtype != DTYPE_FLOAT32,
        .highest = value_to_double(value_highest(dtype), dtype),
        .sources = sources,
        .whole = {.smallest = INFINITY},
    };
    const char *got = comparison->got->data, *expected = comparison->expected->data;
    uint64_t count = shape_elements(&comparison->expected->shape), size = dtype_size(dtype);
    if (comparison->wrong) {
        *comparison->wrong = (Stretches){.within = {0, (int64_t)count}};
    }
    for (uint64_t first = 0; first < count; first += STRETCH) {
        uint64_t end = smaller(first + STRETCH, count);
        if (memcmp(got + first * size, expected + first * size, (end - first) * size) != 0) {
            for (uint64_t i = first; i < end; i++) {
                judge_element(&judge, i, found);
            }
        }
    }
}
