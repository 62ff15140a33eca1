add_subdirectory(cli)

if(TARGET Tilewright::sdl)
    add_subdirectory(player)
endif()

find_package(Qt6 QUIET COMPONENTS Widgets)
if(Qt6_FOUND)
    add_subdirectory(editor)
endif()
