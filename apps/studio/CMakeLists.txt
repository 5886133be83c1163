pkg_check_modules(adwaita REQUIRED IMPORTED_TARGET GLOBAL libadwaita-1>=1.2 gtk4>=4.8)

# Everything but main(), so that tests and benchmarks can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(limber_studio_parts STATIC ${sources})
limber_use_internals(limber_studio_parts)
target_include_directories(limber_studio_parts PUBLIC .)
target_link_libraries(limber_studio_parts PUBLIC limber_render PkgConfig::adwaita)
