#include "base/search.h"
#include "support/check.h"

static void closer_fits_rank_higher(void **state) {
    (void)state;
    assert_int_equal(st_search_fit("save as", "Save As…", NULL), ST_FITS_WHOLLY);
    assert_int_equal(st_search_fit(" Save As… ", "Save As…", NULL), ST_FITS_WHOLLY);
    assert_int_equal(st_search_fit("save", "Save As…", NULL), ST_FITS_START);
    assert_int_equal(st_search_fit("", "Save", NULL), ST_FITS_START);
    assert_int_equal(st_search_fit("root  ext", "Extract Root Motion", NULL), ST_FITS_WORD_STARTS);
    assert_int_equal(st_search_fit("mo", "Remove Motion", NULL), ST_FITS_WORD_STARTS);
    assert_int_equal(st_search_fit("erm", "Extract Root Motion", NULL), ST_FITS_INITIALS);
    assert_int_equal(st_search_fit("tract", "Extract Root Motion", NULL), ST_FITS_INSIDE);
    assert_int_equal(st_search_fit("root hips", "Extract Root Motion", "Moves the hips' travel."), ST_FITS_CONTEXT);
    assert_int_equal(st_search_fit("root feet", "Extract Root Motion", "Moves the hips' travel."), ST_DOES_NOT_FIT);
}

static void any_text_can_be_sought(void **state) {
    (void)state;
    assert_int_equal(st_search_fit("ÉPÉE",
                                   "e\xcc\x81pe\xcc\x81"
                                   "e",
                                   NULL),
                     ST_FITS_WHOLLY);
    assert_int_equal(st_search_fit("走", "\xff 走る", NULL), ST_FITS_WORD_STARTS);
    assert_int_equal(st_search_fit("*", "Walk", NULL), ST_DOES_NOT_FIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(closer_fits_rank_higher),
                                       cmocka_unit_test(any_text_can_be_sought)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
