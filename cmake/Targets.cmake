if(WIN32)
    enable_language(RC)
    add_library(tilewright_manifest OBJECT ${PROJECT_SOURCE_DIR}/packaging/windows/manifest.rc)
    target_include_directories(tilewright_manifest PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows)
endif()

function(tilewright_options target)
    if(NOT MSVC)
        # Without contraction, floating-point results are the same on every processor.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
    endif()
    if(LINUX)
        # Only Highway's headers are used, and merely loading its library takes 4 ms.
        target_link_options(${target} PRIVATE LINKER:--as-needed)
    endif()
    if(MINGW)
        # A unity build can pass 65,535 sections. And GCC puts AVX values on a stack that Windows aligns only for SSE.
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj $<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
        # The limits on nesting count on a stack as large as Linux's.
        target_link_options(${target} PRIVATE LINKER:--stack,8388608)
    endif()
    get_target_property(type ${target} TYPE)
    if(WIN32 AND type STREQUAL "EXECUTABLE")
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:tilewright_manifest>)
    endif()
endfunction()

# A program that is installed carries its C++ runtime, since the system's may be older than the compiler's.
function(tilewright_program target)
    if(LINUX)
        target_link_options(${target} PRIVATE -static-libstdc++)
    endif()
endfunction()

# tilewright_sources(TARGET DIR...): every .cpp below the folders, built with the project's options. Of the
# folders named `posix` and `windows`, only the one for this system counts.
function(tilewright_sources target)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "/posix/[^/]*$")
    else()
        list(FILTER sources EXCLUDE REGEX "/windows/[^/]*$")
    endif()
    target_sources(${target} PRIVATE ${sources})

    # A unity build compiles each folder as one file.
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source ${sources})
        get_filename_component(folder ${source} DIRECTORY)
        get_filename_component(folder ${folder} NAME)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()

    # Highway compiles a *.simd.cpp file once per vector target by including it again, so it stays out of unity
    # builds. Unoptimised vector code is too slow to test.
    list(FILTER sources INCLUDE REGEX "\\.simd\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2
                                COMPILE_DEFINITIONS "HWY_BROKEN_EMU128=0;HWY_DISABLED_TARGETS=(HWY_SSSE3|(HWY_AVX3-1))")

    tilewright_options(${target})
endfunction()

# tilewright_module(NAME USES module... [PUBLIC library...] [PRIVATE library...])
function(tilewright_module name)
    cmake_parse_arguments(arg "" "" "USES;PUBLIC;PRIVATE" ${ARGN})
    set(target tilewright_${name})
    add_library(${target} STATIC)
    add_library(Tilewright::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    tilewright_sources(${target} ${PROJECT_SOURCE_DIR}/src/${name})
    target_compile_features(${target} PUBLIC cxx_std_23)
    list(TRANSFORM arg_USES PREPEND Tilewright::)
    target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/${name})

    # Each module gets include roots that hold only its own headers, so using one that is not in USES fails. Those in
    # src/tilewright are shared among the modules, but not installed.
    foreach(tree include src)
        set(root ${PROJECT_SOURCE_DIR}/${tree})
        if(UNIX)
            set(headers ${root}/tilewright/${name})
            set(root ${PROJECT_BINARY_DIR}/modules/${name}/${tree})
            file(MAKE_DIRECTORY ${root}/tilewright)
            file(CREATE_LINK ${headers} ${root}/tilewright/${name} SYMBOLIC)
        endif()
        target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
    endforeach()
endfunction()
