/* Sending an error, a file or a handler's reply. Private to this layer. */
#pragma once

#include "app/http/exchange.h"

/* Queues the error, the file or the handler's reply. False if the connection must be dropped. */
bool exchange_respond(Exchange *exchange);

/* Each writes a whole reply with its headers, for the times when libmicrohttpd cannot send one.
 * The first returns the status. */
unsigned write_raw_error(const HttpOptions *options, const Error *error, Text *out);
void write_timeout_reply(const HttpOptions *options, Audience audience, Text *out);
