find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(limber_test_support STATIC ${support_sources})
limber_configure(limber_test_support)
target_include_directories(limber_test_support PUBLIC .)
target_compile_definitions(limber_test_support PRIVATE _XOPEN_SOURCE=700
                           LB_TEST_DATA="${PROJECT_SOURCE_DIR}/../shared/data")
target_compile_definitions(limber_test_support PUBLIC LB_PROJECT_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(limber_test_support PUBLIC limber_internal PkgConfig::cmocka)

# Makes a program and a test, with this label, of every test_*.c under the folder.
# Further arguments are libraries to link.
function(limber_add_tests folder label)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/test_*.c)
    foreach(source IN LISTS sources)
        string(REGEX REPLACE "/test_(.*)\\.c$" "/\\1" name ${source})
        string(REPLACE "/" "_" target test_${name})
        limber_add_program(${target} ${source})
        target_link_libraries(${target} PRIVATE ${ARGN} limber_test_support)
        add_test(NAME ${name} COMMAND ${target})
        set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 600)
    endforeach()
endfunction()

limber_add_tests(core core)
limber_add_tests(runtime core)
limber_add_tests(platform core)
limber_add_tests(author core)
limber_add_tests(io io)
limber_add_tests(edit edit)
limber_add_tests(playback playback)
limber_add_tests(scene playback)
limber_add_tests(rig rig)
limber_add_tests(composition composition)
target_sources(test_io_gltf_draco PRIVATE io/gltf/draco_encoder.cpp)

limber_add_tests(determinism core)
target_sources(test_determinism_frame_hash PRIVATE determinism/frame_hash.c determinism/two_threads.c)
target_sources(test_determinism_replay PRIVATE determinism/playback_hash.c)
set_tests_properties(determinism/replay PROPERTIES LABELS "core;playback")
limber_add_program(write_scenario determinism/write_scenario.c)
target_link_libraries(write_scenario PRIVATE limber_test_support)
limber_add_program(write_pack determinism/write_pack.c)
target_link_libraries(write_pack PRIVATE limber_test_support)
# determinism/cross.sh links this one itself. It is compiled here so that warnings and lint reach it.
add_library(print_hashes OBJECT determinism/print_hashes.c)
limber_use_internals(print_hashes)
# The same goes for those of freestanding/mips.sh.
add_library(freestanding_replay OBJECT freestanding/console.c freestanding/hosted.c freestanding/replay.c)
limber_use_internals(freestanding_replay)

if(LIMBER_RENDER)
    find_package(GIF REQUIRED)
    add_library(limber_render_test_support STATIC render/darkroom.c render/props.c)
    limber_configure(limber_render_test_support)
    target_link_libraries(limber_render_test_support PUBLIC limber_render limber_test_support PkgConfig::stb GIF::GIF)
    limber_add_tests(render core limber_render_test_support)
endif()

if(LIMBER_AUDIO)
    limber_add_tests(audio composition limber_audio)
endif()

if(LIMBER_CLI)
    add_subdirectory(cli)
    limber_add_tests(cli io limber_cli_test_support)
    if(NOT LIMBER_RENDER)
        set_tests_properties(cli/render PROPERTIES DISABLED ON)
    endif()
    if(NOT LIMBER_AUDIO)
        set_tests_properties(cli/shown_effects PROPERTIES DISABLED ON)
    endif()
    if(LIMBER_STUDIO)
        add_dependencies(test_cli_studio limber_studio)
    else()
        set_tests_properties(cli/studio PROPERTIES DISABLED ON)
    endif()
endif()

if(LIMBER_STUDIO)
    limber_add_tests(studio/parts studio limber_studio_parts)
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        add_subdirectory(studio)
        limber_add_tests(studio/window studio limber_studio_harness)
    endif()
endif()

if(LIMBER_CLI AND LIMBER_RENDER)
    add_test(NAME examples/operations COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples/operations.sh $<TARGET_FILE:limber_cli>)
    add_test(NAME examples/tutorial COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples/tutorial.sh $<TARGET_FILE:limber_cli>
                                            ${PROJECT_SOURCE_DIR}/../shared/data/bvh/cmu/02_01.bvh)
    set_tests_properties(examples/operations examples/tutorial PROPERTIES LABELS edit SKIP_RETURN_CODE 77)
endif()

if(LIMBER_CLI AND LIMBER_AUDIO)
    add_test(NAME examples/composition COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples/composition.sh $<TARGET_FILE:limber_cli>)
    set_tests_properties(examples/composition PROPERTIES LABELS composition)
endif()

add_test(NAME examples/snippets COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples/snippets.sh ${CMAKE_C_COMPILER})
set_tests_properties(examples/snippets PROPERTIES LABELS playback)

if(LIMBER_CLI AND LIMBER_EXAMPLES)
    add_test(NAME examples/readme
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples/readme.sh $<TARGET_FILE:limber_cli> $<TARGET_FILE:example_play>)
    set_tests_properties(examples/readme PROPERTIES LABELS core)
    add_test(NAME examples/playback COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples/playback.sh $<TARGET_FILE:limber_cli>
                                            $<TARGET_FILE_DIR:example_play>)
    set_tests_properties(examples/playback PROPERTIES LABELS playback)
endif()

add_test(NAME examples/links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples/links.sh)
set_tests_properties(examples/links PROPERTIES LABELS core)

if(LIMBER_CLI AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    add_test(NAME install/symbols
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/symbols.sh ${CMAKE_NM} $<TARGET_FILE:limber_internal>
                     "$<TARGET_OBJECTS:limber_cli>" $<$<BOOL:${LIMBER_RENDER}>:$<TARGET_FILE:limber_render>>
                     $<$<BOOL:${LIMBER_AUDIO}>:$<TARGET_FILE:limber_audio>>)
    set_tests_properties(install/symbols PROPERTIES LABELS core)
endif()
