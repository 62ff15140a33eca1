tilewright_module(core PUBLIC fmt::fmt
                  PRIVATE PkgConfig::libisal PkgConfig::libutf8proc PkgConfig::libzip Threads::Threads)
tilewright_module(grid USES core)
tilewright_module(autotile USES grid PRIVATE PkgConfig::libhwy)
tilewright_module(world USES autotile)
tilewright_module(codec USES core
                  PRIVATE GIF::GIF PkgConfig::libdeflate PkgConfig::libhwy PkgConfig::libisal PkgConfig::spng ZLIB::ZLIB)
find_path(TILEWRIGHT_STB_FOLDER stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(tilewright_codec SYSTEM PRIVATE ${TILEWRIGHT_STB_FOLDER})
# stb would draw a BMP's colours beyond its palette from whatever lies on the stack.
target_compile_options(tilewright_codec PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ftrivial-auto-var-init=zero>)
tilewright_module(formats USES world codec
                  PRIVATE pugixml::pugixml simdjson::simdjson yaml-cpp
                          PkgConfig::libdeflate PkgConfig::libzstd ZLIB::ZLIB)
tilewright_module(render USES world PRIVATE Fontconfig::Fontconfig Freetype::Freetype PkgConfig::libhwy)
tilewright_module(nav USES world)
tilewright_module(tools USES formats render nav PRIVATE PkgConfig::libhwy)
include(tools/site/PageFiles.cmake)
tilewright_module(game USES formats render nav)

# All that needs no window.
add_library(tilewright_all INTERFACE)
add_library(Tilewright::Tilewright ALIAS tilewright_all)
set_target_properties(tilewright_all PROPERTIES EXPORT_NAME Tilewright)
target_link_libraries(tilewright_all INTERFACE Tilewright::tools Tilewright::game)

find_package(SDL2 2.0.18 QUIET)
if(SDL2_FOUND)
    tilewright_module(sdl USES game codec PRIVATE SDL2::SDL2)
    pkg_check_modules(SDL2_mixer QUIET IMPORTED_TARGET SDL2_mixer)
    if(SDL2_mixer_FOUND)
        tilewright_module(audio USES nav PRIVATE PkgConfig::SDL2_mixer SDL2::SDL2)
    endif()
endif()
