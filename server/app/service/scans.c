#include "app/service/scans.h"

#include "core/base/arithmetic.h"

uint64_t scan_default_last(SizeRange sizes)
{
    return smaller(sizes.first + (DEFAULT_SCAN_SIZES - 1) * sizes.step, MAX_ELEMENTS);
}

bool scan_check_range(SizeRange sizes, Error *error)
{
    uint64_t count = (sizes.last - sizes.first) / sizes.step + 1;
    return count <= MAX_SCAN_SIZES ||
           FAIL(error, ERROR_INVALID, "to",
                "That is %ju sizes, and a scan checks at most %d. Narrow the range, or set {step} "
                "to "
                "%ju or more.",
                count, MAX_SCAN_SIZES, divide_up(sizes.last - sizes.first + 1, MAX_SCAN_SIZES));
}

bool scan_plan_size(Kernel *kernel, const PlanRequest *request, uint64_t size, Plan *plan,
                    Error *error)
{
    Shape shape = {1, {size}};
    return broadcast_shapes(&shape, &shape, NULL, &kernel->broadcast, error) &&
           plan_make(kernel, request, plan, error);
}
