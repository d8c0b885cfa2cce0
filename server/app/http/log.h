/* The log's line for a request. Private to this layer. */
#pragma once

#include "app/http/exchange.h"

void exchange_log(const Exchange *exchange, bool delivered);
