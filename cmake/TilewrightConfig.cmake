# find_package(Tilewright) gives Tilewright::Tilewright and a target for each module that needs no SDL. With COMPONENTS,
# which are modules, it looks only for the libraries that those need.
include(${CMAKE_CURRENT_LIST_DIR}/Compiler.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)

set(tilewright_wanted)
foreach(tilewright_component ${Tilewright_FIND_COMPONENTS})
    set(Tilewright_${tilewright_component}_FOUND FALSE)
    if(DEFINED tilewright_${tilewright_component}_needs AND (NOT tilewright_component MATCHES "^(sdl|audio)$" OR
       EXISTS ${CMAKE_CURRENT_LIST_DIR}/Tilewright_${tilewright_component}.cmake))
        set(Tilewright_${tilewright_component}_FOUND TRUE)
        list(APPEND tilewright_wanted ${tilewright_component})
    elseif(Tilewright_FIND_REQUIRED_${tilewright_component})
        set(Tilewright_FOUND FALSE)
        set(Tilewright_NOT_FOUND_MESSAGE "This installation of Tilewright has no component \"${tilewright_component}\".")
        return()
    endif()
endforeach()
if(NOT tilewright_wanted)
    set(tilewright_wanted Tilewright)
endif()

tilewright_find_libraries(${tilewright_wanted})
include(${CMAKE_CURRENT_LIST_DIR}/TilewrightTargets.cmake)
foreach(tilewright_component sdl audio)
    if(tilewright_component IN_LIST tilewright_wanted)
        include(${CMAKE_CURRENT_LIST_DIR}/Tilewright_${tilewright_component}.cmake)
    endif()
endforeach()
