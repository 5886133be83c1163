limber_add_part(runtime core runtime)

if(NOT LIMBER_TOOLS)
    return()
endif()

limber_add_part(tools platform author io)
target_compile_definitions(limber_tools_objects PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(limber_tools_objects PRIVATE PkgConfig::limber_modules)
target_include_directories(limber_tools_objects SYSTEM PRIVATE ${meshoptimizer_headers})

limber_add_part(pipeline scene pipeline)

# An update is scalar logic. Pairing its numbers in vectors has loads wait for narrower stores, and is slower.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    file(GLOB playback_sources runtime/playback/*.c)
    list(FILTER playback_sources EXCLUDE REGEX "/(inertia|model_space)\\.c$")
    set_property(SOURCE ${playback_sources} APPEND PROPERTY COMPILE_OPTIONS -fno-tree-vectorize -fno-tree-slp-vectorize)
endif()

# Everything, with its internal symbols, for our own programs and tests.
add_library(limber_internal STATIC $<TARGET_OBJECTS:limber_runtime_objects> $<TARGET_OBJECTS:limber_tools_objects>
            $<TARGET_OBJECTS:limber_pipeline_objects>)
target_link_libraries(limber_internal PUBLIC PkgConfig::limber_modules ${tools_libraries} Threads::Threads
                      ${math_library})
target_include_directories(limber_internal SYSTEM INTERFACE ${meshoptimizer_headers})

if(LIMBER_RENDER)
    add_subdirectory(render)
endif()

if(LIMBER_AUDIO)
    add_subdirectory(audio)
endif()
