cmake_minimum_required(VERSION 3.21)

file(READ include/limber/base.h base_header)
string(REGEX MATCH "MAJOR ([0-9]+)[^0-9]+MINOR ([0-9]+)[^0-9]+PATCH ([0-9]+)" version_lines "${base_header}")
project(limber VERSION ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${CMAKE_MATCH_3} LANGUAGES C
        DESCRIPTION "Character animation for any engine")

include(CMakeDependentOption)
option(LIMBER_TOOLS "Build the authoring library and the file formats" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(LIMBER_RENDER "Build the renderer" ON LIMBER_TOOLS OFF)
cmake_dependent_option(LIMBER_AUDIO "Build the sound mixer" ON LIMBER_RENDER OFF)
cmake_dependent_option(LIMBER_CLI "Build the limber command" ON LIMBER_TOOLS OFF)
cmake_dependent_option(LIMBER_STUDIO "Build the desktop editor" ON LIMBER_RENDER OFF)
cmake_dependent_option(LIMBER_TESTS "Build the tests and benchmarks" ON LIMBER_TOOLS OFF)
cmake_dependent_option(LIMBER_EXAMPLES "Build the examples" ON LIMBER_TOOLS OFF)
cmake_dependent_option(LIMBER_FUZZ "Build the libFuzzer targets (needs clang)" OFF LIMBER_TOOLS OFF)
option(LIMBER_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(LIMBER_WERROR "Treat warnings as errors" OFF)
option(LIMBER_INSTALL "Add the rules that install Limber" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(GNUInstallDirs)
include(cmake/sanitizers.cmake)
include(cmake/targets.cmake)

if(LIMBER_TOOLS)
    include(cmake/tools_dependencies.cmake)
endif()

add_subdirectory(src)
include(cmake/libraries.cmake)

if(LIMBER_CLI)
    add_subdirectory(apps/cli)
endif()

if(LIMBER_STUDIO)
    add_subdirectory(apps/studio)
endif()

if(LIMBER_EXAMPLES)
    add_subdirectory(examples)
endif()

if(LIMBER_TESTS OR LIMBER_FUZZ)
    add_subdirectory(fuzz)
endif()

if(LIMBER_TESTS)
    enable_testing()
    add_subdirectory(tests)
    file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.c)
    foreach(source IN LISTS benchmarks)
        get_filename_component(name ${source} NAME_WE)
        limber_add_program(bench_${name} ${source})
    endforeach()
    target_link_libraries(bench_rollback PRIVATE limber_test_support)
    target_link_libraries(bench_feet PRIVATE limber_test_support)
    target_link_libraries(bench_rays PRIVATE limber_test_support)
    if(LIMBER_STUDIO)
        add_subdirectory(bench/studio)
    endif()
endif()

if(LIMBER_INSTALL)
    include(cmake/install.cmake)
endif()
