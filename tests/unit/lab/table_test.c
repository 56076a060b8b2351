// Cells of CSV, in both its forms.
#include <stdlib.h>
#include <string.h>

#include "common/maths.h"
#include "lab/table.h"
#include "support/test.h"

START_TEST(numbers_are_written_plainly) {
    Table row = {0};
    table_integer(&row, 0);
    table_integer(&row, INT64_MIN);
    table_number(&row, -0.05, 2);
    table_number(&row, -0.001, 2);
    table_number(&row, NAN, 4);
    table_number(&row, 9.99996, 4);
    table_number(&row, 1e20, 1);
    table_float(&row, 100.1F);
    table_end_row(&row);
    ck_assert_str_eq(buffer_text(&row.text),
                     "0,-9223372036854775808,-0.05,0.00,,10.0000,100000000000000000000.0,100.1\n");
    buffer_free(&row.text);
}
END_TEST

START_TEST(a_number_reads_back_within_its_last_digit) {
    Table cell = {0};
    for (uint64_t round = 0; round < 2000; round++, cell.text.size = 0, cell.column = 0) {
        double value = (double)(int32_t)maths_hash(1, round) / (double)(1 << round % 31);
        int decimals = (int)(round % (MAX_DECIMALS + 1));
        table_number(&cell, value, decimals);
        char *end;
        double error = fabs(strtod(buffer_text(&cell.text), &end) - value);
        ck_assert(!*end && error <= 0.51 * pow(10, -decimals));
    }
    buffer_free(&cell.text);
}
END_TEST

START_TEST(text_never_starts_a_formula) {
    static const char *const cases[][2] = {
        {"", ""},
        {"a-b", "a-b"},
        {" =1", "' =1"},
        {"\"=1", "\"'\"\"=1\""},
        {"a,=1", "\"a,=1\""},
        {"a\n@b", "\"a\n'@b\""},
    };
    Table cell = {0};
    table_text(&cell, cases[_i][0]);
    ck_assert_str_eq(buffer_text(&cell.text), cases[_i][1]);
    buffer_free(&cell.text);
}
END_TEST

START_TEST(semicolons_go_with_decimal_commas) {
    Table row = {TABLE_SEMICOLON};
    table_number(&row, 199.25, 3);
    table_number(&row, NAN, 0);
    table_digits(&row, 1.5e-7, 6);
    table_text(&row, "1.5,=2");
    table_end_row(&row);
    ck_assert_str_eq(buffer_text(&row.text), "199,250;;1,5e-07;\"1.5,'=2\"\n");
    buffer_free(&row.text);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, semicolons_go_with_decimal_commas);
    tcase_add_test(tests, numbers_are_written_plainly);
    tcase_add_test(tests, a_number_reads_back_within_its_last_digit);
    tcase_add_loop_test(tests, text_never_starts_a_formula, 0, 6);
}
