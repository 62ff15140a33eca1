# Runs on installing: puts every DLL that `programs` and `plugins` need beside them, but for Windows' own.
set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND ${CMAKE_OBJDUMP})
# A cross-compiler has no copy of Windows to find these in.
set(part_of_windows "^(api|ext)-ms-"
    "^(advapi32|bcrypt|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|ucrtbase|user32|version|winmm|ws2_32)\\.dll$")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${plugins} DIRECTORIES ${dll_folders}
     PRE_EXCLUDE_REGEXES ${part_of_windows} POST_EXCLUDE_REGEXES "[/\\\\][Ss]ystem32[/\\\\]"
     RESOLVED_DEPENDENCIES_VAR dlls)
file(INSTALL ${dlls} DESTINATION ${CMAKE_INSTALL_PREFIX})
