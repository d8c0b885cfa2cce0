/* Prometheus's text format. Names, labels and help are the program's own, so none is escaped. */
#pragma once

#include <stdint.h>

#include "core/base/text.h"

#define PROMETHEUS_TYPE "text/plain; version=0.0.4; charset=utf-8"

/* Comes once, before a metric's samples. */
static inline void metric_declare(Text *out, const char *name, const char *type, const char *help)
{
    text_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

/* A metric with no labels. */
static inline void metric_put(Text *out, const char *name, const char *type, const char *help,
                              double value)
{
    metric_declare(out, name, type, help);
    text_printf(out, "%s %.15g\n", name, value);
}
