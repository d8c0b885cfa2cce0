/* A kernel from a profile, as a body for POST /plans. */
#pragma once

#include "app/api/service.h"
#include "history/profile/import.h"

typedef struct {
    const Service *service;
    const char *chip;
    const char *cache; /* canonical */
} ProfileSetting;

/* Its context is a ProfileSetting. */
KernelDescriber describe_profiled;
