#include "app/api/kernel_json.h"
#include "core/json/write.h"

static void put_figure(Text *out, const char *key, uint64_t figure)
{
    if (figure == UNSTATED) {
        put_null(out, key);
    } else {
        put_uint(out, key, figure);
    }
}

static void put_memory(Text *out, const Chip *chip)
{
    open_object(out, "memory");
    put_figure(out, "ub", chip->ub);
    put_figure(out, "ub_usable", chip_usable_ub(chip));
    put_figure(out, "ub_usable_with_select", chip_usable_ub_with_select(chip));
    put_figure(out, "l1", chip->l1);
    put_figure(out, "l1_usable", chip_usable_l1(chip));
    put_figure(out, "l0a", chip->l0a);
    put_figure(out, "l0b", chip->l0b);
    put_figure(out, "l0c", chip->l0c);
    put_figure(out, "l2", chip->l2);
    put_figure(out, "hbm", chip->hbm);
    close_object(out);

    open_object(out, "bytes_per_cycle");
    put_number(out, "l2", chip->l2_rate);
    put_number(out, "hbm", chip->hbm_rate);
    close_object(out);
}

static void put_rules(Text *out, const Family *family)
{
    open_object(out, "rules");
    put_bool(out, "known_family", family->name != NULL);
    put_bool(out, "data_copy_pad", family->has_copy_pad);
    put_bool(out, "bfloat16", family->has_bfloat16);
    put_bool(out, "always_saturates", family->always_saturates);
    put_uint(out, "queue_buffers", family->queue_buffers);
    close_object(out);
}

void put_chip(Text *out, const char *key, const Chip *chip)
{
    open_object(out, key);
    put_string(out, "name", chip->name);
    put_string(out, "family", chip_family_name(chip));
    put_string(out, "also_called", chip->family->also_called);
    put_string(out, "architecture", chip->split ? "split" : "coupled");
    put_string(out, "source", chip_source_name(chip->source));
    if (chip->hides) {
        put_bool(out, "hides_original", true);
    }
    put_figure(out, "ai_cores", chip->ai_cores);
    put_figure(out, "cube_cores", chip->cube_cores);
    put_figure(out, "vector_cores", chip->vector_cores);
    put_uint(out, "core_num", chip_core_num(chip));
    put_uint(out, "core_num_aic", chip_core_num_aic(chip));
    put_uint(out, "core_num_aiv", chip_core_num(chip));
    put_uint(out, "core_num_vector", chip_core_num_vector(chip));
    put_figure(out, "frequency_mhz", chip->frequency_mhz);
    put_memory(out, chip);
    put_rules(out, chip->family);
    put_string(out, "hint", chip_name_hint(chip));
    close_object(out);
}
