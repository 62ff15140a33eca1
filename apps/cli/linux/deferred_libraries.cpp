// Most jobs open no zip and draw no text, yet the nine libraries behind those would take a third of the command's
// start. The command therefore defines their functions itself, and loads a library at the first call into it. If a
// function is missing here, its library is simply linked as usual.
#include <dlfcn.h>

#include <tuple>

#include <fmt/format.h>
#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <zip.h>
#include FT_FREETYPE_H

#include <tilewright/core/finding.hpp>

namespace {

void* function_in(const char* library, const char* name) {
    void* const handle = dlopen(library, RTLD_LAZY);
    void* const function = handle ? dlsym(handle, name) : nullptr;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): glibc keeps the message for each thread
    if (!function) tw::refuse("missing-program", {library}, fmt::format("cannot load the library: {}", dlerror()));
    return function;
}

template <class Function>
struct Signature;
template <class Return, class... Parameters>
struct Signature<Return(Parameters...)> {
    using Result = Return;
    template <std::size_t Index>
    using Parameter = std::tuple_element_t<Index, std::tuple<Parameters...>>;
};

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)
#define PARAMETERS_0(f)
#define PARAMETERS_1(f) Signature<decltype(f)>::Parameter<0> a
#define PARAMETERS_2(f) PARAMETERS_1(f), Signature<decltype(f)>::Parameter<1> b
#define PARAMETERS_3(f) PARAMETERS_2(f), Signature<decltype(f)>::Parameter<2> c
#define PARAMETERS_4(f) PARAMETERS_3(f), Signature<decltype(f)>::Parameter<3> d
#define PARAMETERS_5(f) PARAMETERS_4(f), Signature<decltype(f)>::Parameter<4> e
#define ARGUMENTS_0
#define ARGUMENTS_1 a
#define ARGUMENTS_2 a, b
#define ARGUMENTS_3 a, b, c
#define ARGUMENTS_4 a, b, c, d
#define ARGUMENTS_5 a, b, c, d, e
#define DEFER(library, f, count)                                                           \
    Signature<decltype(f)>::Result f(PARAMETERS_##count(f)) {                              \
        static const auto real = reinterpret_cast<decltype(&f)>(function_in(library, #f)); \
        return real(ARGUMENTS_##count);                                                    \
    }

DEFER(LIBZIP, zip_discard, 1)
DEFER(LIBZIP, zip_error_fini, 1)
DEFER(LIBZIP, zip_error_init_with_code, 2)
DEFER(LIBZIP, zip_error_strerror, 1)
DEFER(LIBZIP, zip_fclose, 1)
DEFER(LIBZIP, zip_file_strerror, 1)
DEFER(LIBZIP, zip_fopen_index, 3)
DEFER(LIBZIP, zip_fread, 3)
DEFER(LIBZIP, zip_get_name, 3)
DEFER(LIBZIP, zip_get_num_entries, 2)
DEFER(LIBZIP, zip_open, 3)
DEFER(LIBZIP, zip_stat_index, 4)
DEFER(LIBZIP, zip_strerror, 1)

DEFER(LIBFONTCONFIG, FcCharSetAddChar, 2)
DEFER(LIBFONTCONFIG, FcCharSetCreate, 0)
DEFER(LIBFONTCONFIG, FcCharSetDestroy, 1)
DEFER(LIBFONTCONFIG, FcConfigBuildFonts, 1)
DEFER(LIBFONTCONFIG, FcConfigCreate, 0)
DEFER(LIBFONTCONFIG, FcConfigParseAndLoadFromMemory, 3)
DEFER(LIBFONTCONFIG, FcConfigSetCurrent, 1)
DEFER(LIBFONTCONFIG, FcConfigSubstitute, 3)
DEFER(LIBFONTCONFIG, FcDefaultSubstitute, 1)
DEFER(LIBFONTCONFIG, FcFontMatch, 3)
DEFER(LIBFONTCONFIG, FcPatternAddBool, 3)
DEFER(LIBFONTCONFIG, FcPatternAddCharSet, 3)
DEFER(LIBFONTCONFIG, FcPatternAddInteger, 3)
DEFER(LIBFONTCONFIG, FcPatternAddString, 3)
DEFER(LIBFONTCONFIG, FcPatternCreate, 0)
DEFER(LIBFONTCONFIG, FcPatternDestroy, 1)
DEFER(LIBFONTCONFIG, FcPatternGetInteger, 4)
DEFER(LIBFONTCONFIG, FcPatternGetString, 4)

DEFER(LIBFREETYPE, FT_Done_FreeType, 1)
DEFER(LIBFREETYPE, FT_Get_Char_Index, 2)
DEFER(LIBFREETYPE, FT_Get_Kerning, 5)
DEFER(LIBFREETYPE, FT_Init_FreeType, 1)
DEFER(LIBFREETYPE, FT_Load_Glyph, 3)
DEFER(LIBFREETYPE, FT_New_Face, 4)
DEFER(LIBFREETYPE, FT_New_Memory_Face, 5)
DEFER(LIBFREETYPE, FT_Select_Size, 2)
DEFER(LIBFREETYPE, FT_Set_Pixel_Sizes, 3)
// NOLINTEND(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)
