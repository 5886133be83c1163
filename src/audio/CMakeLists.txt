pkg_check_modules(audio_modules REQUIRED IMPORTED_TARGET GLOBAL openal>=1.19 sndfile)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(limber_audio STATIC ${sources})
limber_use_internals(limber_audio)
target_link_libraries(limber_audio PUBLIC PkgConfig::audio_modules)
