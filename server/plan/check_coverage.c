#include "base/arithmetic.h"
#include "plan/check.h"

void check_coverage(const Kernel *kernel, const Plan *plan, Findings *findings)
{
    DType output = kernel->program.buffers[SLOT_Y].dtype;
    uint64_t elements = kernel->broadcast.elements, lost = 0, reach = 0;
    for (const BlockRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        uint64_t copied = run->full_tiles * plan_copied(plan, output, plan->tile_length) +
                          plan_copied(plan, output, run->last_tile);
        lost += run->count * excess(run->length, copied);
        reach = run->offset + (run->count - 1) * run->length + copied;
    }
    if (lost > 0) {
        Finding *finding = finding_add(findings, SEVERITY_ERROR, "uncovered",
                                       "DataCopy rounds down to 32 B, so %ju outputs are never "
                                       "written.",
                                       lost);
        finding->elements = lost;
        finding_fix(finding, "Use DataCopyPad, or tiles that are a multiple of %ju elements.",
                    kernel_unit(kernel));
    }
    if (reach > elements) {
        finding_fix(finding_add(findings, SEVERITY_WARNING, "padding",
                                "The last tile is copied rounded up, %ju elements past the end.",
                                reach - elements),
                    "Allocate every tensor with room for %ju elements.", reach);
    }
}
