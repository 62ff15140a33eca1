find_package(SDL2 REQUIRED)
tilewright_tests(sdl Tilewright::sdl SDL2::SDL2)

if(TARGET tilewright-player)
    tilewright_tests(games)
    add_dependencies(test_games tilewright tilewright-player tilewright-tunnel tilewright-tactics tilewright-cavern
                     draw_map edit_map find_path first_game)
endif()

if(TARGET tilewright_audio)
    tilewright_tests(audio Tilewright::audio)
    if(TARGET tilewright-adventure)
        add_dependencies(test_audio tilewright-adventure)
    endif()
endif()
