/* Fitting positive numbers to measured times. The same input always gives the same result. */
#pragma once

#include <stddef.h>

typedef double Loss(void *context, const double *values);

/* A compass search: scales one value at a time while that lowers the loss, then takes finer steps.
 */
void search_least(double *values, size_t count, Loss *loss, void *context);

/* What one estimate's miss costs. It grows ever more slowly, so that a badly written kernel does
 * not bend the fit. */
double miss_loss(double estimate, double measured);

/* Sorts the values, of which there is at least one. */
double quantile(double *values, size_t count, double share);
