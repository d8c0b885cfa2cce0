/* Answers with a Footprint, even if the launch was stopped. It needs no question. */
#pragma once

#include "simulator/device/observer.h"

extern const Observer footprint_observer;
