// The tiling structs of the high-level API, which both the host and the kernel have.
//
// They have the fields that say what the shape is. Huawei's others steer instructions that
// Tilescope does not model, so they are one array here, of the same size.
#pragma once

// X(name, first field, second field, third field, how many more)
#define TS_EACH_LIBRARY_TILING(X)                                                                  \
    X(SoftMaxTiling, srcM, srcK, srcSize, 13)                                                      \
    X(PadTiling, srcHeight, srcWidth, srcOriWidth, 20)
