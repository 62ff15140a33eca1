# A project of someone else's, which knows Tilewright only as an installed package or as a git address.
cmake_minimum_required(VERSION 4.4)
project(Outside LANGUAGES CXX)

if(TILEWRIGHT_GIT)
    include(FetchContent)
    FetchContent_Declare(Tilewright GIT_REPOSITORY ${TILEWRIGHT_GIT} GIT_TAG ${TILEWRIGHT_TAG})
    FetchContent_MakeAvailable(Tilewright)
else()
    find_package(Tilewright REQUIRED)
endif()

add_executable(draw_map draw_map.cpp)
target_link_libraries(draw_map PRIVATE Tilewright::Tilewright)
