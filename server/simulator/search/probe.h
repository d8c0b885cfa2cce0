/* Turns a probe into the request for a launch. */
#pragma once

#include "simulator/search/state.h"

/* A request, and all that it points to. It must not be copied. */
typedef struct {
    LaunchRequest request;
    TensorRequest tensors[MAX_PARAMETERS];
    Shape shapes[MAX_PARAMETERS];
    AttributeRequest attributes[MAX_ATTRIBUTES];
    Tolerances tolerances;
} ProbeRequest;

void probe_request(const Search *search, const Track *track, const Probe *probe,
                   ProbeRequest *made);

/* Adds the body of a request that repeats the probe, unless that would be slow or impossible. */
void add_probe_launch(Text *out, const Search *search, const Track *track, const Probe *probe);

/* Of its largest tensor. It is MAX_ELEMENTS if that is too large to count. */
uint64_t probe_elements(const Probe *probe);

bool probe_is_empty(const Probe *probe);

/* Sets one free length to the nearest at or above `wanted` that the layout allows. */
void probe_set_length(Probe *probe, size_t index, uint64_t wanted);

/* What the user said of this input's values, or NULL. */
const ValueRange *stated_range(const Search *search, const Claim *claim, size_t input);
