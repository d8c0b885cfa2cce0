/* A kernel from a profile, as a body for POST /plans. */
#pragma once

#include "api/service.h"
#include "runs/import.h"

typedef struct {
    const Service *service;
    const char *chip;
    const char *cache; /* canonical */
} ProfileSetting;

/* Its context is a ProfileSetting. */
KernelDescriber describe_profiled;
