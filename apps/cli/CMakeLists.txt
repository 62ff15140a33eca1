find_package(CLI11 REQUIRED)

add_executable(tilewright)
tilewright_sources(tilewright ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(tilewright PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tilewright PRIVATE TILEWRIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilewright PRIVATE Tilewright::tools CLI11::CLI11)
