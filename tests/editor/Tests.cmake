find_package(Qt6 REQUIRED COMPONENTS Widgets Test)
tilewright_tests(editor editor_widgets Qt6::Test)
add_dependencies(test_editor tilewright tilewright-editor)
