/* Writes the log on a thread of its own, so that a pipe which nobody reads stops no request. Lines
 * that find its 1 MiB buffer full are dropped, and a later line says how many. Private to this
 * layer. */
#pragma once

#include "core/base/text.h"

typedef struct LogWriter LogWriter;

LogWriter *log_writer_create(int descriptor, Error *error);

/* Any thread may call. */
void log_writer_add(LogWriter *writer, const Text *line);

/* Writes what is left, for as long as the descriptor goes on taking it. Accepts NULL. */
void log_writer_destroy(LogWriter *writer);
