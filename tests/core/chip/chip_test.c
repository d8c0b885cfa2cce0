#include "support/kernels.h"

#include <stdio.h>

#define SPLIT_CHIP                                                                                 \
    "[version]\nSoC_version=Mine\nShort_SoC_version=Ascend910B\n"                                  \
    "[SoCInfo]\ncore_type_list=CubeCore,VectorCore\nai_core_cnt=3\ncube_core_cnt=3\n"              \
    "vector_core_cnt=6\n[AICoreSpec]\nub_size=65536\n"

static Chip parse(const char *text)
{
    Chip chip;
    Error error;
    assert_ok(chip_parse(text, strlen(text), NULL, CHIP_UPLOADED, &chip, &error));
    return chip;
}

static void answers_as_the_platform_api(void **state)
{
    static const struct {
        const char *name;
        uint64_t cores, aic, vector, ub, with_select;
    } expected[] = {
        {"Ascend910B1", 48, 24, 0, 196352, 188416}, {"910b4-1", 40, 20, 0, 196352, 188416},
        {"910_9391", 48, 24, 0, 196352, 188416},    {"Ascend910B", 30, 30, 0, 262144, 253952},
        {"310P3", 8, 8, 7, 262144, 253952},         {"310B1", 1, 1, 0, 253952, 253952},
        {"950PR_9599", 72, 36, 0, 253952, 253952},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        Chip chip = chip_named(*state, expected[i].name);
        assert_int_equal(chip_core_num(&chip), expected[i].cores);
        assert_int_equal(chip_core_num_aic(&chip), expected[i].aic);
        assert_int_equal(chip_core_num_vector(&chip), expected[i].vector);
        assert_int_equal(chip_usable_ub(&chip), expected[i].ub);
        assert_int_equal(chip_usable_ub_with_select(&chip), expected[i].with_select);
    }
}

static void computes_the_scheduler_block_dim(void **state)
{
    Chip split = chip_named(*state, "910B1"), coupled = chip_named(*state, "910A");
    assert_int_equal(chip_tsch_block_dim(&split, 7), 4);
    assert_int_equal(chip_tsch_block_dim(&split, 48), 24);
    assert_int_equal(chip_tsch_block_dim(&split, 49), 0);
    assert_int_equal(chip_tsch_block_dim(&coupled, 49), 49);
}

static void reads_keys_as_cann_does(void **state)
{
    (void)state;
    Chip chip = parse("[VectorCoreSpec]\nub_size=1\n" SPLIT_CHIP "ub_size=2\nl1_size=\nl1_size=9\n"
                      "l0_a_size = 512  # edited\n");
    assert_int_equal(chip.ub, 65536);
    assert_int_equal(chip.l1, UNSTATED);
    assert_int_equal(chip.l0a, 512);
    assert_int_equal(chip_core_num(&chip), 6);

    chip = parse("[SoCInfo]\ncore_type_list=VectorCore,CubeCore\n" SPLIT_CHIP);
    assert_int_equal(chip_core_num(&chip), 3);
    chip = parse("[version]\nShort_SoC_version=Ascend910_95\n" SPLIT_CHIP);
    assert_string_equal(chip_family_name(&chip), "Ascend950");
    chip = parse("[version]\nShort_SoC_version=Future\n" SPLIT_CHIP);
    assert_string_equal(chip_family_name(&chip), "Future");
    assert_false(chip.family->has_copy_pad);
}

static void reads_alike_with_any_build_of_inih(void **state)
{
    (void)state;
    char text[8192];
    snprintf(text, sizeof text,
             SPLIT_CHIP
             "list=%0784d\n  l1_size=%0784d ; note\n#%0784d\n%0784d=1\n\tl0_a_size: 7\t#x\n"
             "[%0784d]\nl0_b_size=1",
             0, 512, 0, 0, 0);
    Chip chip = parse(text);
    assert_int_equal(chip.l1, 512);
    assert_int_equal(chip.l0a, 7);
    assert_int_equal(chip.l0b, UNSTATED);
}

static void names_the_line_of_a_fault(void **state)
{
    (void)state;
    static const char *const faults[] = {"l1_size=1M",  "l1_size=-1",
                                         "l1_size=1.5", "l1_size",
                                         "[AICoreSpec", "l1_size=99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        char text[8192];
        snprintf(text, sizeof text, SPLIT_CHIP "long=%05000d\n%s\n", 0, faults[i]);
        Chip chip;
        Error error;
        assert_false(chip_parse(text, strlen(text), NULL, CHIP_UPLOADED, &chip, &error));
        assert_int_equal(error.line, 12);
        assert_contains(error.message, "Line 12");
    }
}

static void finds_chip_files_in_a_toolkit(void **state)
{
    const char *folder = *state;
    write_file(folder, "version.ini", "[toolkit]\n");
    write_file(folder, "latest/x86_64-linux/data/platform_config/Ascend910B1.ini", SPLIT_CHIP);
    write_file(folder, "latest/x86_64-linux/data/platform_config/Aa.ini", "[SoCInfo]\n\nbad\n");
    Error error;
    Chip chip;
    Catalogue *catalogue = catalogue_create(&error);
    assert_ok(catalogue_read_cann(catalogue, folder, &error));
    assert_ok(catalogue_find(catalogue, "910b1", NULL, &chip, &error));
    assert_int_equal(chip_core_num(&chip), 6);

    size_t count = 0;
    const ChipProblem *problems = catalogue_problems(catalogue, &count);
    assert_int_equal(count, 1);
    assert_string_equal(problems[0].file, "Aa.ini");
    assert_int_equal(problems[0].error.line, 3);
    assert_contains(problems[0].error.message, "is neither");

    Audience before = audience_set((Audience){.language = LANGUAGE_CHINESE});
    problems = catalogue_problems(catalogue, &count);
    audience_set(before);
    assert_contains(problems[0].error.message, "既不是");
    catalogue_destroy(catalogue);
}

static void assert_same_figures(const Chip *ours, const Chip *real)
{
    size_t figures = offsetof(Chip, hbm_rate) + sizeof(double) - offsetof(Chip, ai_cores);
    require(ours->family == real->family && ours->split == real->split &&
                memcmp((const char *)ours + offsetof(Chip, ai_cores),
                       (const char *)real + offsetof(Chip, ai_cores), figures) == 0,
            "%s differs from CANN's file", ours->name);
}

static void bundles_what_cann_ships(void **state)
{
    const World *world = *state;
    char folder[PATH_MAX];
    reference_path("platform_config", folder);
    Error error;
    Catalogue *cann = catalogue_create(&error);
    assert_ok(catalogue_read_cann(cann, folder, &error));
    size_t count = 0, problems = 0;
    catalogue_problems(cann, &problems);
    assert_int_equal(problems, 0);

    Chip *chips = catalogue_list(cann, &count, &error);
    assert_int_equal(count, 67);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(chips[i].source, CHIP_FROM_CANN);
        bool is_350 = strcmp(chips[i].family_name, "Ascend350") == 0;
        if (is_350) {
            assert_string_equal(chips[i].family->name, "Ascend950");
        } else if (chips[i].family->name) {
            Chip ours = chip_named(world, chips[i].name);
            assert_same_figures(&ours, &chips[i]);
        }
    }
    free(chips);
    catalogue_destroy(cann);
}

int main(void)
{
    const struct CMUnitTest with_bundled_chips[] = {
        cmocka_unit_test(answers_as_the_platform_api),
        cmocka_unit_test(computes_the_scheduler_block_dim),
        cmocka_unit_test(reads_keys_as_cann_does),
        cmocka_unit_test(reads_alike_with_any_build_of_inih),
        cmocka_unit_test(names_the_line_of_a_fault),
        cmocka_unit_test(bundles_what_cann_ships),
    };
    const struct CMUnitTest with_a_folder[] = {scratch_test(finds_chip_files_in_a_toolkit)};
    return cmocka_run_group_tests(with_bundled_chips, load_world, unload_world) +
           cmocka_run_group_tests(with_a_folder, NULL, NULL);
}
