# Installs the headers, the libraries, the command and the studio, with files for find_package() and pkg-config.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/limber)

# Paths in a .pc file start from its own folder, so an installation can be moved.
set(pkgconfig_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH headers_from_pkgconfig ${pkgconfig_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# A static library's users link what it needs; a shared one's do not.
function(limber_install_library name description requires private_requires private_libraries)
    install(TARGETS limber_${name} EXPORT limber-${name})
    install(EXPORT limber-${name} NAMESPACE limber:: DESTINATION ${package_folder})
    set(libraries -llimber_${name})
    if(NOT BUILD_SHARED_LIBS)
        list(APPEND requires ${private_requires})
        list(APPEND libraries ${private_libraries})
    endif()
    list(JOIN requires ", " requires)
    list(JOIN libraries " " libraries)
    configure_file(cmake/limber.pc.in limber-${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/limber-${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

limber_install_library(runtime "Character animation: playback, blending and skinning" "" "" -lm)

if(LIMBER_TOOLS)
    list(TRANSFORM cxx_libraries PREPEND -l OUTPUT_VARIABLE cxx_flags)
    limber_install_library(tools "Character animation: file formats, authoring and packing"
                           "limber-runtime = ${PROJECT_VERSION}" "${tools_modules}"
                           "-lmeshoptimizer;${cxx_flags};-pthread")
    install(DIRECTORY include/limber TYPE INCLUDE)
else()
    install(DIRECTORY include/limber TYPE INCLUDE PATTERN document.h EXCLUDE PATTERN edit.h EXCLUDE)
endif()

if(TARGET limber_cli)
    install(TARGETS limber_cli)
endif()

if(TARGET limber_studio)
    install(TARGETS limber_studio)
    install(FILES apps/studio/limber-studio.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES apps/studio/resources/icons/limber-studio.svg
            DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

install(FILES LICENSE TYPE DOC)

if(PROJECT_VERSION_MAJOR EQUAL 0)
    set(compatibility SameMinorVersion)
else()
    set(compatibility SameMajorVersion)
endif()
configure_package_config_file(cmake/limber-config.cmake.in limber-config.cmake INSTALL_DESTINATION ${package_folder}
                              NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(limber-config-version.cmake COMPATIBILITY ${compatibility})
install(FILES ${PROJECT_BINARY_DIR}/limber-config.cmake ${PROJECT_BINARY_DIR}/limber-config-version.cmake
        DESTINATION ${package_folder})
