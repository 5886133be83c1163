// For a test that draws text. Fontconfig keeps its caches by offsets, which LeakSanitizer takes for leaks.
#ifndef LB_TESTS_STUDIO_FONT_LEAKS_H
#define LB_TESTS_STUDIO_FONT_LEAKS_H

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer asks for this name.
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);

const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig\n";
}
// NOLINTEND(bugprone-reserved-identifier)

#endif
