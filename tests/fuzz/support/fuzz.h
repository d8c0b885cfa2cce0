/* What a fuzz target defines, and what it asserts with. A failed expectation aborts. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/error.h"
#include "core/base/text.h"

/* Tries one input, and returns whether the parser accepted it. The input is the target's to change,
 * and a NUL follows it. */
bool fuzz_target(char *input, size_t size);

/* Runs the target on a copy with no slack, so that a sanitizer sees any read past its end. */
bool fuzz_run(const void *bytes, size_t size);

#define expect(condition, ...) ((condition) ? (void)0 : give_up(#condition, __VA_ARGS__))
_Noreturn void give_up(const char *condition, const char *format, ...) PRINTF_LIKE(2);

/* Gives the message of the Error named `error`. */
#define expect_ok(call) ((call) ? (void)0 : give_up(#call, "%s", error.message))

/* The error blames the input, in whole sentences, and is UTF-8 if the input was. Returns false, for
 * the target to pass on. */
bool expect_refusal(const Error *error);

/* Whether the input in hand is UTF-8, so that all that is said of it must be too. */
bool input_is_text(void);

/* Cuts the first line off `*rest`, which is left at "" after the last. */
char *take_line(char **rest);

/* UTF-8 text as Notepad saves "Unicode": UTF-16 with a byte order mark and CRLF. Empty unless the
 * bytes are UTF-8 with no NUL and no CR. */
Text as_notepad_saves(const char *bytes, size_t size);
