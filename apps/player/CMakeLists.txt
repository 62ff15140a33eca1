add_executable(tilewright-player)
tilewright_program(tilewright-player)
tilewright_sources(tilewright-player ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tilewright-player PRIVATE tilewright_cli_frame Tilewright::sdl)
