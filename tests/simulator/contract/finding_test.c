#include "support/test.h"

#include "simulator/contract/finding.h"
#include "simulator/contract/signature.h"

static void a_full_list_keeps_what_decides_the_outcome(void **state)
{
    (void)state;
    static OperatorFindings findings;
    for (int line = 1; line <= MAX_OPERATOR_FINDINGS; line++) {
        assert_non_null(report_finding(&findings, FAULT_OVERLAP, SEVERITY_WARNING, "a.cpp", line));
    }
    assert_null(report_finding(&findings, FAULT_OVERLAP, SEVERITY_WARNING, "b.cpp", 1));
    assert_int_equal(operator_findings_outcome(&findings, true), OUTCOME_PASS);
    assert_non_null(report_finding(&findings, FAULT_NOT_MODELLED, SEVERITY_WARNING, "b.cpp", 1));
    assert_int_equal(operator_findings_outcome(&findings, true), OUTCOME_UNKNOWN);
    assert_non_null(report_finding(&findings, FAULT_RACE, SEVERITY_ERROR, "b.cpp", 1));
    assert_int_equal(operator_findings_outcome(&findings, true), OUTCOME_FAIL);
}

static void a_sentence_about_each_tensor_leaves_room_for_more(void **state)
{
    (void)state;
    static OperatorFindings findings;
    for (int tensor = 0; tensor < MAX_PARAMETERS; tensor++) {
        report_unchecked(&findings, "Tensor %d is read through a raw pointer.", tensor);
    }
    report_unchecked(&findings, "No value was checked.");
    assert_int_equal(findings.unchecked_count, MAX_PARAMETERS + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_list_keeps_what_decides_the_outcome),
        cmocka_unit_test(a_sentence_about_each_tensor_leaves_room_for_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
