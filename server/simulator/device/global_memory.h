/* The part of global_memory.c that is private to this layer. */
#pragma once

#include "simulator/device/device.h"

void device_unmap_regions(Device *device);
