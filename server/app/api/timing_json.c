#include "app/api/timing_json.h"

#include <stdio.h>

#include "app/api/estimate_json.h"
#include "app/api/report_json.h"
#include "core/json/write.h"
#include "planner/describe/description.h"

enum {
    US_DECIMALS = 4,
    SHARE_DECIMALS = 4,
    SLICE_TEXT_SIZE = 192, /* bytes of one event in a trace, without its file name */
};

static const char *const pipe_keys[TS_PIPE_COUNT] = {"scalar", "vector", "copy_in", "copy_out"};

static void put_cores(Text *out, const LaunchTiming *timing)
{
    open_array(out, "cores");
    for (size_t i = 0; i < timing->replay.core_count; i++) {
        const CoreTime *core = &timing->cores[i];
        open_object(out, NULL);
        put_uint(out, "core", i);
        put_uint(out, "blocks", core->blocks);
        put_rounded(out, "time_us", core->time_us, US_DECIMALS);
        open_object(out, "busy_us");
        for (TsPipe pipe = 0; pipe < TS_PIPE_COUNT; pipe++) {
            put_rounded(out, pipe_keys[pipe], core->busy_us[pipe], US_DECIMALS);
        }
        close_object(out);
        close_object(out);
    }
    close_array(out);
}

static void put_lines(Text *out, const LaunchTiming *timing)
{
    open_array(out, "lines");
    for (size_t i = 0; i < timing->costly_count; i++) {
        const LineTime *line = timing->costly[i];
        open_object(out, NULL);
        put_line_members(out, &line->at);
        put_string(out, "call", line->name);
        put_string(out, "pipe", pipe_keys[line->pipe]);
        put_uint(out, "calls", line->calls);
        put_number(out, "bytes", line->bytes);
        put_rounded(out, "busy_us", line->busy_us, US_DECIMALS);
        put_rounded(out, "share", line->busy_us / timing->busy_us, SHARE_DECIMALS);
        close_object(out);
    }
    close_array(out);
}

static void put_advice(Text *out, const LaunchTiming *timing)
{
    open_array(out, "advice");
    for (size_t i = 0; i < timing->advice_count; i++) {
        const TimingAdvice *advice = &timing->advice[i];
        open_object(out, NULL);
        put_string(out, "code", advice->code);
        put_line_members(out, &advice->at);
        put_string(out, "message", advice->message);
        put_string(out, "fix", advice->fix);
        put_rounded(out, "estimated_time_us", advice->time_us, US_DECIMALS);
        put_rounded(out, "estimated_gain", advice->gain, SHARE_DECIMALS);
        close_object(out);
    }
    close_array(out);
}

void put_launch_timing_members(Text *out, const LaunchTiming *timing)
{
    if (!timing->is_estimated) {
        put_null(out, "estimate");
        put_null(out, "timing");
        return;
    }
    const Estimate *estimate = &timing->estimate;
    put_estimate(out, estimate);
    open_object(out, "timing");
    put_string(out, "basis", "estimated");
    put_string(out, "cache", cache_states[timing->warm_cache].name);
    put_string(out, "unvalidated_because", estimate->unvalidated);
    put_rounded(out, "launch_us", estimate->launch_us, US_DECIMALS);
    put_rounded(out, "core_us", estimate->core_us, US_DECIMALS);
    put_rounded(out, "memory_us", estimate->memory_us, US_DECIMALS);
    put_uint(out, "busiest_core", estimate->busiest_core);
    put_uint(out, "ub_used", timing->replay.ub_used);
    put_cores(out, timing);
    put_lines(out, timing);
    put_advice(out, timing);
    close_object(out);
}

void put_timeline(Text *out, const LaunchTiming *timing)
{
    if (!timing->is_estimated) {
        put_null(out, "timeline");
        return;
    }
    open_object(out, "timeline");
    open_array(out, "lines");
    for (const LineTime *line = timing->lines; line < timing->lines + timing->replay.line_count;
         line++) {
        open_object(out, NULL);
        put_line_members(out, &line->at);
        put_string(out, "call", line->name);
        put_string(out, "pipe", pipe_keys[line->pipe]);
        close_object(out);
    }
    close_array(out);
    open_array(out, "slices");
    for (const Slice *slice = timing->slices; slice < timing->slices + timing->replay.slice_count;
         slice++) {
        put_uint(out, NULL, slice->core);
        put_uint(out, NULL, slice->line);
        put_rounded(out, NULL, slice->start_us, US_DECIMALS);
        put_rounded(out, NULL, slice->duration_us, US_DECIMALS);
    }
    close_array(out);
    put_uint(out, "dropped_slices", timing->replay.dropped_slices);
    close_object(out);
}

static void put_slice(Text *out, const Slice *slice, const LineTime *line)
{
    char text[SOURCE_PATH_SIZE + 16];
    open_object(out, NULL);
    put_string(out, "name", line->name);
    put_string(out, "ph", "X");
    snprintf(text, sizeof text, "core%u.veccore0", slice->core);
    put_string(out, "pid", text);
    put_string(out, "tid", timed_pipe_name(line->pipe));
    put_rounded(out, "ts", slice->start_us, US_DECIMALS + 2);
    put_rounded(out, "dur", slice->duration_us, US_DECIMALS + 2);
    open_object(out, "args");
    snprintf(text, sizeof text, "%s:%d", line->at.file, line->at.line);
    put_string(out, "code", text);
    close_object(out);
    close_object(out);
}

void put_chrome_trace(Text *out, const LaunchTiming *timing)
{
    open_object(out, NULL);
    put_string(out, "displayTimeUnit", "ns");
    put_string(out, "profilingType", "op");
    put_uint(out, "schemaVersion", 1);
    open_object(out, "otherData");
    put_string(out, "basis", "estimated");
    put_uint(out, "dropped_events", timing->replay.dropped_slices);
    close_object(out);
    open_array(out, "traceEvents");
    for (size_t i = 0; i < timing->replay.slice_count; i++) {
        put_slice(out, &timing->slices[i], &timing->lines[timing->slices[i].line]);
    }
    close_array(out);
    close_object(out);
}

size_t chrome_trace_size(const LaunchTiming *timing)
{
    size_t size = SLICE_TEXT_SIZE;
    for (size_t i = 0; i < timing->replay.slice_count; i++) {
        size += SLICE_TEXT_SIZE + strlen(timing->lines[timing->slices[i].line].at.file);
    }
    return size;
}
