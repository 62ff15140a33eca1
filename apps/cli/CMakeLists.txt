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
