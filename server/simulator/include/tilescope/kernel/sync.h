// Flags and barriers.
#pragma once

#include "tilescope/abi/pipes.h"
#include "tilescope/kernel/tensor.h"

// The first five are in the order of TsPipe.
enum pipe_t {
    PIPE_S,
    PIPE_V,
    PIPE_MTE2,
    PIPE_MTE3,
    PIPE_ALL,
    PIPE_M,
    PIPE_MTE1,
    PIPE_FIX
};
enum event_t : int {
    EVENT_ID0,
    EVENT_ID1,
    EVENT_ID2,
    EVENT_ID3,
    EVENT_ID4,
    EVENT_ID5,
    EVENT_ID6,
    EVENT_ID7
};

namespace tilescope
{

inline TsRoute route(pipe_t from, pipe_t to, const TsSite &site)
{
    if (from >= PIPE_ALL || to >= PIPE_ALL) {
        ts_not_modelled(&site, "PIPE_M, PIPE_MTE1, PIPE_FIX");
    }
    return {static_cast<TsPipe>(from), static_cast<TsPipe>(to)};
}

} // namespace tilescope

inline void set_flag(pipe_t from, pipe_t to, int32_t id, TsSite site = tilescope::here())
{
    ts_set_flag(&site, tilescope::route(from, to, site), id);
}

inline void wait_flag(pipe_t from, pipe_t to, int32_t id, TsSite site = tilescope::here())
{
    ts_wait_flag(&site, tilescope::route(from, to, site), id);
}

// The cube's pipes never have work here, so a barrier on one of them has nothing to wait for.
inline void pipe_barrier(pipe_t pipe, TsSite site = tilescope::here())
{
    if (pipe <= PIPE_ALL) {
        ts_barrier(&site, static_cast<TsPipe>(pipe));
    }
}

namespace AscendC
{

using TEventID = int8_t;

#define TS_BOTH_WAYS(a, b) a##_##b = PIPE_##a * 8 + PIPE_##b, b##_##a = PIPE_##b * 8 + PIPE_##a
enum class HardEvent : uint8_t {
    TS_BOTH_WAYS(MTE2, V),
    TS_BOTH_WAYS(MTE3, V),
    TS_BOTH_WAYS(MTE2, MTE3),
    TS_BOTH_WAYS(S, V),
    TS_BOTH_WAYS(S, MTE2),
    TS_BOTH_WAYS(S, MTE3),
    TS_BOTH_WAYS(MTE1, MTE2),
    TS_BOTH_WAYS(MTE1, MTE3),
    TS_BOTH_WAYS(MTE1, V),
    TS_BOTH_WAYS(M, MTE1),
    TS_BOTH_WAYS(M, MTE2),
    TS_BOTH_WAYS(M, V),
    TS_BOTH_WAYS(M, S),
    TS_BOTH_WAYS(FIX, M),
    TS_BOTH_WAYS(FIX, S),
    TS_BOTH_WAYS(FIX, MTE1),
    TS_BOTH_WAYS(FIX, MTE2),
    TS_BOTH_WAYS(FIX, MTE3),
    V_V = PIPE_V * 9,
    FIX_FIX = PIPE_FIX * 9,
    MAX,
};
#undef TS_BOTH_WAYS

inline TsRoute ts_route(HardEvent event, const TsSite &site)
{
    const int code = static_cast<int>(event);
    return tilescope::route(static_cast<pipe_t>(code / 8 % 8), static_cast<pipe_t>(code % 8), site);
}

template <HardEvent event> void SetFlag(int32_t id, TsSite site = tilescope::here())
{
    ts_set_flag(&site, ts_route(event, site), id);
}

template <HardEvent event> void WaitFlag(int32_t id, TsSite site = tilescope::here())
{
    ts_wait_flag(&site, ts_route(event, site), id);
}

template <pipe_t pipe> void PipeBarrier(TsSite site = tilescope::here())
{
    pipe_barrier(pipe, site);
}

template <pipe_t from, pipe_t to> struct TQueSync {
    void SetFlag(TEventID id, TsSite site = tilescope::here())
    {
        set_flag(from, to, id, site);
    }

    void WaitFlag(TEventID id, TsSite site = tilescope::here())
    {
        wait_flag(from, to, id, site);
    }
};

template <bool vector_cores_only = true> void SyncAll(TsSite site = tilescope::here())
{
    ts_sync_all(&site, nullptr, 0);
}

template <bool vector_cores_only = true>
void SyncAll(const GlobalTensor<int32_t> &flags, const LocalTensor<int32_t> &, int32_t cores = 0,
             TsSite site = tilescope::here())
{
    const TsGlobal in_gm = flags.ts_global();
    ts_sync_all(&site, &in_gm, cores);
}

} // namespace AscendC
