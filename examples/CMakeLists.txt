# tilewright_example(TARGET FOLDER library...): a program from the files in FOLDER, which finds its art below this one.
function(tilewright_example target folder)
    add_executable(${target})
    tilewright_sources(${target} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    target_compile_definitions(${target} PRIVATE EXAMPLES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE ${ARGN})
endfunction()

foreach(program draw_map find_path edit_map)
    tilewright_example(${program} ${program} Tilewright::Tilewright)
endforeach()

if(TARGET Tilewright::sdl)
    tilewright_example(first_game first_game Tilewright::sdl Tilewright::formats)
    foreach(game tunnel tactics cavern)
        tilewright_example(tilewright-${game} ${game} Tilewright::sdl Tilewright::formats)
    endforeach()
endif()
