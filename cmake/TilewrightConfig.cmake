# find_package(Tilewright) gives Tilewright::Tilewright and a target for each module. The component `sdl` adds the window.
include(${CMAKE_CURRENT_LIST_DIR}/Compiler.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TilewrightTargets.cmake)

if("sdl" IN_LIST Tilewright_FIND_COMPONENTS)
    find_package(SDL2 REQUIRED)
    include(${CMAKE_CURRENT_LIST_DIR}/TilewrightSdlTargets.cmake)
endif()
