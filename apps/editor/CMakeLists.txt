add_library(editor_widgets STATIC)
# Each folder uses only those before it. `model` knows no Qt.
set(folders model parts maps canvas dialogs panels window)
list(TRANSFORM folders PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
tilewright_sources(editor_widgets ${folders})
target_include_directories(editor_widgets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(editor_widgets PUBLIC QT_NO_KEYWORDS
                           PRIVATE TILEWRIGHT_EXAMPLES_DIR="${PROJECT_SOURCE_DIR}/examples")
target_link_libraries(editor_widgets PUBLIC Tilewright::tools Qt6::Widgets)
# Qt's headers take longer to compile than any file here, so they are read once in every kind of build.
set_target_properties(editor_widgets PROPERTIES UNITY_BUILD ON)

add_executable(tilewright-editor WIN32)
tilewright_program(tilewright-editor)
tilewright_sources(tilewright-editor ${CMAKE_CURRENT_SOURCE_DIR}/program)
target_link_libraries(tilewright-editor PRIVATE editor_widgets)
if(WIN32)
    target_sources(tilewright-editor PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/icon.rc)
endif()
