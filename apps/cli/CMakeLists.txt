file(GLOB sources CONFIGURE_DEPENDS *.c)
limber_add_program(limber_cli ${sources})
set_target_properties(limber_cli PROPERTIES OUTPUT_NAME limber RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(TARGET limber_render)
    target_compile_definitions(limber_cli PRIVATE LB_WITH_RENDERER)
    target_link_libraries(limber_cli PRIVATE limber_render)
endif()

if(TARGET limber_audio)
    target_compile_definitions(limber_cli PRIVATE LB_WITH_AUDIO)
    target_link_libraries(limber_cli PRIVATE limber_audio)
endif()
