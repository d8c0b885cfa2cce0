/* Chooses the language of a reply from the request's Accept-Language header (RFC 9110, 12.5.4). */
#pragma once

#include "core/base/message.h"

/* A range counts for the language of its first subtag, so zh-TW and zh-Hans-CN both ask for
 * Chinese. The highest quality wins, and then the range that comes first. `*` stands for each
 * language that no range names. If no language is acceptable, the reply is in English.
 *
 * Names are marked if the chosen range ends in -x-marked. */
Audience accept_language_choose(const char *header);
