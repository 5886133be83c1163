# The harness of the tests in window/, which use the real program under an X server of their own.
pkg_check_modules(gtk_x11 REQUIRED IMPORTED_TARGET gtk4-x11 x11)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET GLOBAL glib-2.0)

file(GLOB probe_sources CONFIGURE_DEPENDS probe/*.c)
add_library(studio_probe MODULE ${probe_sources})
limber_configure(studio_probe)
target_compile_definitions(studio_probe PRIVATE _GNU_SOURCE)
target_include_directories(studio_probe PRIVATE ..)
target_link_libraries(studio_probe PRIVATE PkgConfig::gtk_x11 ${CMAKE_DL_LIBS} m)

file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.c)
list(FILTER harness_sources EXCLUDE REGEX "/look\\.c$")
add_library(limber_studio_harness STATIC ${harness_sources})
limber_use_internals(limber_studio_harness)
target_compile_definitions(limber_studio_harness PUBLIC STUDIO_BUILD_DIR="${CMAKE_CURRENT_BINARY_DIR}"
                           PRIVATE STUDIO_PROGRAM="$<TARGET_FILE:limber_studio>"
                                   STUDIO_PROBE="$<TARGET_FILE:studio_probe>")
target_link_libraries(limber_studio_harness PUBLIC limber_test_support PkgConfig::glib)
add_dependencies(limber_studio_harness limber_studio studio_probe)

limber_add_program(studio_look harness/look.c)
target_link_libraries(studio_look PRIVATE limber_studio_harness)
set_target_properties(studio_look PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A window with a form of every type of field, which window/test_forms.c uses.
limber_add_program(form_gallery gallery/form_gallery.c)
target_link_libraries(form_gallery PRIVATE limber_studio_parts)
target_compile_definitions(limber_studio_harness INTERFACE FORM_GALLERY="$<TARGET_FILE:form_gallery>")
add_dependencies(limber_studio_harness form_gallery)
