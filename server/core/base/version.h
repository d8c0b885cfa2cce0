#pragma once

extern const char tilescope_version[];
