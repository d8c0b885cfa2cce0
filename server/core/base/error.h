/* Why something failed, in words that can go to the user as they are.
 *
 * A function that can fail returns bool (or a pointer), takes an Error last, and fills it only on
 * failure. A message is a sentence or two: what is wrong, then what to change. Its format is
 * translated, as message.h describes. */
#pragma once

#include <stdbool.h>

#include "core/base/message.h"

enum {
    MESSAGE_SIZE = 640,
    FIELD_SIZE = 64
};

typedef enum {
    ERROR_INVALID,     /* malformed or out of range */
    ERROR_UNSUPPORTED, /* well formed, but not possible on that chip */
    ERROR_UNAUTHORIZED,
    ERROR_FORBIDDEN,
    ERROR_NOT_FOUND,
    ERROR_METHOD_NOT_ALLOWED,
    ERROR_CONFLICT,
    ERROR_TOO_LARGE,
    ERROR_TIMEOUT, /* the client was too slow */
    ERROR_BUSY,    /* may work if tried again */
    ERROR_FULL,    /* a disk is */
    ERROR_INTERNAL,
} ErrorKind;

typedef struct {
    ErrorKind kind;
    char field[FIELD_SIZE]; /* the input at fault; empty if there is none */
    int line, column;       /* where in that input, from 1; 0 if unknown */
    char message[MESSAGE_SIZE];
} Error;

/* `field` may be NULL. The arguments may point into `error` itself. */
void error_set(Error *error, ErrorKind kind, const char *field, const char *format, ...)
    PRINTF_LIKE(4);

/* Names the input at fault, which may be NULL, in place of any that was named. */
void error_set_field(Error *error, const char *field);

/* Adds a sentence to the message. */
void error_add(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* Records the position and starts the message with it. A column of 0 is left out. */
void error_locate(Error *error, int line, int column);

/* Each fills the error and yields false: `return FAIL(error, ERROR_INVALID, "shape", "...");` */
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_NO_MEMORY(error)                                                                      \
    FAIL(error, ERROR_BUSY, NULL, "The server is out of memory. Try again, or ask for less.")
