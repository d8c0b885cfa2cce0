#pragma once

#include "app/service/service.h"
