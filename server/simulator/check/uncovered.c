/* Elements of an output that no block writes. */
#include "simulator/check/inspection.h"

/* Whether the kernel seems to write the whole of a smaller tensor. If it writes more than half,
 * it has more likely lost a tail. */
static bool may_be_smaller(const Region *region, Span first_gap)
{
    Span whole = region_span(region);
    return region->shape_is_assumed && first_gap.begin > whole.begin &&
           first_gap.end == whole.end &&
           first_gap.begin - whole.begin <= whole.end - first_gap.begin;
}

static void ask_for_shape(Inspection *inspection, size_t index, TsSite site, Span gap)
{
    const Region *region = &inspection->regions[index];
    OperatorFinding *finding = &suspicions_raise(&inspection->suspicions, SUSPECT_SMALLER_OUTPUT,
                                                 site.file, site.line, (int64_t)index)
                                    ->finding;
    message_format(
        finding->message, MESSAGE_SIZE,
        "The kernel writes only the first %jd of the %jd elements of %s. That output got "
        "the shape of the first input, which may be larger than its real shape.",
        element_at(region, gap.begin), element_at(region, gap.end), region->name);
    message_format(finding->fix, MESSAGE_SIZE,
                   "Give the real shape of %s in {shape}, or correct the shape inference. If the "
                   "shape is right, the kernel leaves the other elements unwritten.",
                   region->name);
}

static void check_output(Inspection *inspection, size_t index)
{
    const Region *region = &inspection->regions[index];
    Span whole = region_span(region), first = {0};
    Writer neighbour = {0};
    int64_t missing = 0;
    FOR_EACH_RANGE (range, &inspection->writers[index], whole) {
        if (range.value == 0) {
            first = missing == 0 ? range.span : first;
            missing += range.span.end - range.span.begin;
        } else if (missing == 0 || !neighbour.exists) {
            neighbour.number = range.value;
        }
    }
    if (missing == 0) {
        return;
    }
    /* The line that writes the elements beside the gap is the one that should have gone on. */
    TsSite site = neighbour.exists ? inspection->places[neighbour.place].site : (TsSite){0};
    if (may_be_smaller(region, first)) {
        ask_for_shape(inspection, index, site, first);
        return;
    }
    OperatorFinding *finding = &suspicions_raise(&inspection->suspicions, SUSPECT_UNCOVERED,
                                                 site.file, site.line, (int64_t)index)
                                    ->finding;
    int64_t from = element_at(region, first.begin), to = element_at(region, first.end - 1);
    if (from == to) {
        message_format(finding->message, MESSAGE_SIZE, "No block writes element %jd of %s.", from,
                       region->name);
    } else {
        message_format(finding->message, MESSAGE_SIZE, "No block writes elements %jd to %jd of %s.",
                       from, to, region->name);
    }
    message_add(finding->message, MESSAGE_SIZE,
                "In all, %jd of its %jd elements are never written.",
                element_at(region, missing - 1) + 1, element_at(region, whole.end));
    if (neighbour.exists) {
        finding->block = neighbour.block;
        message_format(finding->fix, MESSAGE_SIZE,
                       "Check that the blocks and tiles add up to the whole length, with the "
                       "remainder of each division. DataCopy rounds a length down to 32 B. On "
                       "chips that have DataCopyPad, that call copies the exact length.");
        if (region->shape_is_assumed && first.end == whole.end) {
            message_add(
                finding->fix, MESSAGE_SIZE,
                "If %s is meant to be smaller than the first input, give its shape in {shape}.",
                region->name);
        }
    } else {
        message_format(finding->fix, MESSAGE_SIZE,
                       "Check that the kernel has a branch for this type and tiling key, and that "
                       "the number of tiles is not 0.");
        if (whole.end - whole.begin < INT64_C(8) * COPY_UNIT) {
            message_add(finding->fix, MESSAGE_SIZE, "A DataCopy of less than 32 B copies nothing.");
        }
    }
}

static void finish(Inspection *inspection, void *state)
{
    (void)state;
    for (size_t i = 0; i < inspection->region_count; i++) {
        const Region *region = &inspection->regions[i];
        if (region->written_raw) {
            report_unchecked(inspection->options.findings,
                             "The kernel writes %s through a raw pointer. Those writes were not "
                             "checked for bounds, gaps, garbage or overlap between cores.",
                             region->name);
        } else if (region->read_raw && region->role != REGION_TILING) {
            report_unchecked(inspection->options.findings,
                             "The kernel reads %s through a raw pointer. Those reads were not "
                             "checked.",
                             region->name);
        }
        if (region->role == REGION_OUTPUT && !region->written_raw) {
            check_output(inspection, i);
        }
    }
}

const Checker uncovered_checker = {.finish = finish};
