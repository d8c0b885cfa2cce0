#include "simulator/launch/observers.h"

#include "core/base/arithmetic.h"
#include "simulator/footprint/observer.h"
#include "simulator/lineage/observer.h"
#include "simulator/timing/observer.h"

static const Observer *const observers[] = {
    [OBSERVER_NONE] = NULL,
    [OBSERVER_TIMING] = &timing_observer,
    [OBSERVER_LINEAGE] = &lineage_observer,
    [OBSERVER_FOOTPRINT] = &footprint_observer,
};
static_assert(COUNT_OF(observers) == OBSERVER_COUNT, "Each kind has an observer");

const Observer *observer_of(ObserverKind kind)
{
    return observers[kind];
}
