include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Tilewright)
set(modules core grid autotile world codec formats render nav tools game all)
list(TRANSFORM modules PREPEND tilewright_)
install(TARGETS ${modules} EXPORT TilewrightTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ARCHIVE COMPONENT dev)
install(EXPORT TilewrightTargets NAMESPACE Tilewright:: DESTINATION ${package_dir} COMPONENT dev)
# Exported apart, so that only those who ask for them need SDL.
foreach(module sdl audio)
    if(TARGET tilewright_${module})
        install(TARGETS tilewright_${module} EXPORT Tilewright_${module} ARCHIVE COMPONENT dev)
        install(EXPORT Tilewright_${module} NAMESPACE Tilewright:: DESTINATION ${package_dir} COMPONENT dev)
    endif()
endforeach()
install(DIRECTORY include/tilewright TYPE INCLUDE COMPONENT dev)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/TilewrightConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/TilewrightConfig.cmake cmake/Compiler.cmake cmake/Dependencies.cmake
              ${PROJECT_BINARY_DIR}/TilewrightConfigVersion.cmake
        DESTINATION ${package_dir} COMPONENT dev)

if(WIN32)
    include(cmake/InstallWindows.cmake)
else()
    include(cmake/InstallUnix.cmake)
endif()
include(CPack)
