#include "app/cli/export_text.h"

#include <stdio.h>

#include "app/cli/finding_text.h"
#include "core/chip/soc.h"
#include "simulator/engine/launch_command.h"

enum {
    CELL_SIZE = 96
};

static void add_methods(Text *out, const Export *export, const Chip *chip)
{
    text_printf(out, "  %s\n", soc_build_name(chip));
    for (const ExportedMethod *at = export->methods; at < export->methods + export->method_count;
         at++) {
        if (at->generation == chip->family->generation) {
            text_printf(out, "    %-9s %s", dtype_name(at->dtype), at->method.name);
            if (at->method.exactness == EXACTNESS_INEXACT) {
                text_printf(out, " %s", translate("(wrong for some inputs)"));
            }
            text_add(out, "\n");
        }
    }
}

static void add_served_types(Text *out, const Interface *interface, const Chip *chip)
{
    char types[MESSAGE_SIZE] = "";
    for (size_t variant = 0; variant < interface->variant_count; variant++) {
        if (interface_serves(interface, chip, variant)) {
            list_add(types, sizeof types, dtype_name(interface->tensors[0].dtypes[variant]));
        }
    }
    text_printf(out, "  %s: %s\n", soc_build_name(chip), types);
}

void add_export_text(Text *out, const Export *export, const char *folder)
{
    const Interface *interface = &export->interface;
    char line[MESSAGE_SIZE];
    message_format(line, sizeof line, "Wrote the operator %s to %s:", interface->name.camel,
                   folder);
    add_line(out, "", line);
    for (size_t i = 0; i < export->file_count; i++) {
        add_line(out, "  ", export->files[i].path.data);
    }
    text_printf(out, "\n%s\n",
                export->method_count > 0 ? translate("The method for each family and type:")
                                         : translate("The types for each family:"));
    for (const Chip *chip = interface->chips; chip < interface->chips + interface->chip_count;
         chip++) {
        if (export->method_count > 0) {
            add_methods(out, export, chip);
        } else {
            add_served_types(out, interface, chip);
        }
    }
    text_add(out, "\n");
}

/* The label comes last, since the width of translated text is not known. */
static void add_side(Text *out, DType dtype, const TimedSide *side, const char *label)
{
    char block_dim[CELL_SIZE] = "-", utilization[CELL_SIZE] = "-", time[CELL_SIZE] = "-";
    if (side->block_dim > 0) {
        snprintf(block_dim, sizeof block_dim, "%ju", side->block_dim);
    }
    if (side->is_timed) {
        snprintf(utilization, sizeof utilization, "%.1f%%", 100 * side->core_utilization);
        snprintf(time, sizeof time, "%.1f (%.1f-%.1f)", side->estimate.time_us,
                 side->estimate.low_us, side->estimate.high_us);
    }
    text_printf(out, "  %-9s %-8s %9s %12s  %-26s %s\n", dtype_name(dtype),
                outcome_name(side->outcome), block_dim, utilization, time, label);
}

void add_replacement_timing_text(Text *out, const ReplacementTiming *timing)
{
    char line[MESSAGE_SIZE], first[SHAPE_TEXT_SIZE], second[SHAPE_TEXT_SIZE];
    message_format(
        line, sizeof line,
        "Both operators on a simulated %s, with the inputs %s and %s:", timing->chip.name,
        shape_format(&timing->shapes[0], first), shape_format(&timing->shapes[1], second));
    add_line(out, "", line);
    add_line(out, "",
             translate("  Type      Verdict  BLOCK_DIM  Utilization  Estimated time in µs (band)"));
    for (const TimedPair *pair = timing->pairs; pair < timing->pairs + timing->pair_count; pair++) {
        add_side(out, pair->dtype, &pair->original, translate("original"));
        add_side(out, pair->dtype, &pair->replacement, translate("replacement"));
        add_line(out, "    ", pair->conclusion);
    }
    text_printf(out, "%s\n\n", timing->note);
}

void add_export_ending(Text *out, const Export *export, const char *folder, bool needs_compute)
{
    for (size_t i = 0; i < export->warning_count; i++) {
        add_heading(out, &(SourceLine){0}, SEVERITY_WARNING);
        text_printf(out, "%s [%s]\n\n", export->warnings[i].message, export->warnings[i].code);
    }
    add_line(out, "",
             needs_compute
                 ? translate("Nothing has run on a device. Fill in Compute() in op_kernel/, and "
                             "then check the operator on simulated chips:")
                 : translate("Nothing has run on a device. Next, check the operator on simulated "
                             "chips:"));
    text_add(out, "  tilescope check");
    add_shell_word(out, folder);
    text_add(out, "\n");
}
