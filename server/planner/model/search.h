/* Fitting positive numbers to measured times. The same input always gives the same result. */
#pragma once

#include <stddef.h>

typedef double Loss(void *context, const double *values);

/* A compass search: scales one value at a time while that lowers the loss, then takes finer steps.
 */
void search_least(double *values, size_t count, Loss *loss, void *context);

/* The loss for one estimate. It grows more and more slowly with the error, so that one badly
 * written kernel has little effect on the fit. */
double miss_loss(double estimate, double measured);

/* Sorts the values, of which there is at least one. */
double quantile(double *values, size_t count, double share);
