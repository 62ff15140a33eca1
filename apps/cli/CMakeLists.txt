find_package(CLI11 REQUIRED)

# How commands take their arguments and give their results. The player and the editor use it too.
add_library(tilewright_cli_frame STATIC)
file(GLOB frame_sources CONFIGURE_DEPENDS *.cpp)
target_sources(tilewright_cli_frame PRIVATE ${frame_sources})
tilewright_options(tilewright_cli_frame)
target_include_directories(tilewright_cli_frame PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tilewright_cli_frame PUBLIC TILEWRIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilewright_cli_frame PUBLIC Tilewright::tools PRIVATE CLI11::CLI11)

add_executable(tilewright)
tilewright_program(tilewright)
tilewright_sources(tilewright ${CMAKE_CURRENT_SOURCE_DIR}/commands)
target_link_libraries(tilewright PRIVATE tilewright_cli_frame)

# A quicker start, with glibc and shared libraries.
if(CMAKE_LIBRARY_ARCHITECTURE MATCHES "linux-gnu")
    tilewright_sources(tilewright ${CMAKE_CURRENT_SOURCE_DIR}/linux)
    target_link_libraries(tilewright PRIVATE Fontconfig::Fontconfig Freetype::Freetype PkgConfig::libzip)
    foreach(library ${libzip_LINK_LIBRARIES} ${Fontconfig_LIBRARY} ${FREETYPE_LIBRARY})
        file(REAL_PATH ${library} library)
        if(library MATCHES "/((lib[a-z]+)\\.so\\.[0-9]+)")
            string(TOUPPER ${CMAKE_MATCH_2} macro)
            target_compile_definitions(tilewright PRIVATE ${macro}="${CMAKE_MATCH_1}")
        endif()
    endforeach()
endif()

# The codes that `check --ignore` takes are those that the manual's tables list.
file(GLOB code_pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/check.md ${PROJECT_SOURCE_DIR}/docs/rules.md
     ${PROJECT_SOURCE_DIR}/docs/formats/*.md)
add_custom_command(OUTPUT check_codes.cpp
                   COMMAND ${CMAKE_COMMAND} "-Dpages=${code_pages}" -P ${CMAKE_CURRENT_SOURCE_DIR}/check_codes.cmake
                   DEPENDS check_codes.cmake ${code_pages} VERBATIM)
target_sources(tilewright PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/check_codes.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/check_codes.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
