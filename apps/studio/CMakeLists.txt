pkg_check_modules(adwaita REQUIRED IMPORTED_TARGET GLOBAL libadwaita-1>=1.2 gtk4>=4.8)

# Everything but main(), so that tests and benchmarks can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(limber_studio_parts STATIC ${sources})
limber_use_internals(limber_studio_parts)
target_include_directories(limber_studio_parts PUBLIC .)
target_link_libraries(limber_studio_parts PUBLIC limber_render PkgConfig::adwaita)

# The style sheet and the icons are built in. An icon's name is its file's, without ".svg".
file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/resources resources/*)
list(JOIN resources "</file><file>" listed)
# GTK recolours only the icons that lie as a theme's do.
string(PREPEND listed "<file>")
string(REGEX REPLACE "<file>icons/([^<]+)" "<file alias=\"icons/scalable/actions/\\1\">icons/\\1" listed "${listed}")
file(CONFIGURE OUTPUT resources.xml CONTENT
     "<gresources><gresource prefix=\"/limber\">${listed}</file></gresource></gresources>")
list(TRANSFORM resources PREPEND resources/)
find_program(resource_compiler glib-compile-resources REQUIRED)
add_custom_command(OUTPUT resources.c
                   COMMAND ${resource_compiler} --generate-source --manual-register --c-name st_resources
                           --sourcedir ${CMAKE_CURRENT_SOURCE_DIR}/resources --target resources.c resources.xml
                   DEPENDS ${resources} ${CMAKE_CURRENT_BINARY_DIR}/resources.xml)
target_sources(limber_studio_parts PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/resources.c)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/resources.c PROPERTIES COMPILE_OPTIONS -w)

limber_add_program(limber_studio main.c)
target_link_libraries(limber_studio PRIVATE limber_studio_parts)
set_target_properties(limber_studio PROPERTIES OUTPUT_NAME limber-studio RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(limber_studio_parts PRIVATE _XOPEN_SOURCE=700)
