#include "planner/model/search.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"

void search_least(double *values, size_t count, Loss *loss, void *context)
{
    enum {
        HALVINGS = 7
    };
    double least = loss(context, values);
    for (int halvings = 0; halvings < HALVINGS;) {
        bool improved = false;
        for (size_t move = 0; move < 2 * count; move++) {
            double *value = &values[move / 2], before = *value;
            *value *= exp(ldexp(move % 2 ? -0.4 : 0.4, -halvings));
            double tried = loss(context, values);
            if (tried < least) {
                least = tried;
                improved = true;
            } else {
                *value = before;
            }
        }
        halvings += !improved;
    }
}

double miss_loss(double estimate, double measured)
{
    const double tolerance = 0.2; /* the log ratio at which the loss is steepest */
    return log1p(pow(log(estimate / measured) / tolerance, 2));
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double quantile(double *values, size_t count, double share)
{
    qsort(values, count, sizeof *values, compare_numbers);
    double place = share * (double)(count - 1);
    size_t below = (size_t)place, above = smaller(below + 1, count - 1);
    return values[below] + (place - (double)below) * (values[above] - values[below]);
}
