#include "glyphs.hpp"

#include <array>
#include <utility>
#include <vector>

#include <tilewright/core/text.hpp>

namespace tw::celeste {

namespace {

/// By `Glyph`, row after row: `#` its colour, `+` lighter, `-` darker, and a letter for each fixed colour.
/// A row that ends in `|` is the left half of one that is the same on both sides.
constexpr auto glyph_rows = std::to_array<std::string_view>({
    "#",
    "..g.g| ...gg| .##gg| ##+##| #+##w| ##w##| -####| .-#w#| ..-##| ...--|",
    "+++++++- +######- +####-#- +###-##- +#-####- +######- +######- --------",
    "..####.. .######. ###ssss. ###sksk. ##.ssss. #.bbbb.. .bbbbbb. .sbbbbs. ..bbbb.. ..d..d.. ..d..d.. .dd..dd.",
    "........++++| ...+++.+####| .++###+#####| +###########| -###########| .--####--###| ...----..---|",
    "......+| .+...+#| ..+#.##| ..#####| ...##++| .+##+++| +###++w| -###+++| .-###++| ...-###| ..-####| ..--.-#| "
    ".-...--| ......-|",
    "....w| ...w+| ..w+#| .w+##| w+###| w####| .w-##| ..w-#| ...w-| ....w|",
    "...+..+..... ..+####+.... .+######+..# +#wk#####.## +#kk######## -########.## .-++++##-..# ..-++++-.... "
    "...-..-.....",
    "w####... w######. w####### w####--. w---.... w....... w....... w....... w....... w....... w....... w.......",
    "..++..| .+##+.| +#w##+| +#####| ######| -#####| .-####| ..-###| ...-##| ....-#| .....-|",
    "....++++| ..++####| .+######| +#######| --------| ..+..+..| ..+..+..| ...+..+.|",
    ".+++....... +#.##+++++# #...####### -#.##..#.#. .---...-.-.",
    "...-| ..--| .-##| .#++| .#+w| .#++| ..##|",
    ".....+++| ...++###| ..+#####| .+##++##| .+#++###| +##+####| +#######| +#######| ########| ########| -#######| "
    ".-######| .-######| ..-#####| ...--###| .....---|",
    ".+++. +###- ####- .#--.",
    "++++++++ #######- -------- ........ ........ ........ ........ ........",
    "...+++| .++...| .+....| #....w| #...ww| #...ww| #...ww| #....w| .-....| .--...| ...---|",
    "........ ........ ........ .+...+.. .+...+.. +#-.+#-. +#-.+#-. ###-###-",
    "++++++| ######| ...ww.| ....ww| ...ww.| .-----|",
    ".++++| +#kk#| +#kw#| .----| ....#| ....#| ....#| ....#| ....#| ...##| ..#..| .#...|",
});
static_assert(glyph_rows.size() == std::to_underlying(Glyph::viewer) + 1);

/// Five rows of three pixels, an octal digit to a row.
constexpr auto capital_bits = std::to_array<std::uint16_t>(
    {025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447, 057755,
     065555, 025552, 065644, 025573, 065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247});
constexpr auto digit_bits =
    std::to_array<std::uint16_t>({075557, 026227, 061247, 061216, 055711, 074616, 034757, 071222, 075757, 075716});

Color ink_of(char symbol, Color color) {
    switch (symbol) {
        case '#': return color;
        case '+': return mixed(color, white, 0.45);
        case '-': return mixed(color, black, 0.4);
        case 'w': return white;
        case 'k': return Color::rgb(0x22202e);
        case 'g': return Color::rgb(0x5fbf4f);
        case 's': return Color::rgb(0xf2c9a0);
        case 'b': return Color::rgb(0x5b8be0);
        case 'd': return Color::rgb(0x8f6a52);
        default: return {};
    }
}

}  // namespace

Image draw_glyph(Glyph glyph, Color color) {
    const std::vector<std::string_view> rows = split(glyph_rows[std::to_underlying(glyph)], ' ');
    const bool is_half = rows.front().ends_with('|');
    const int written = static_cast<int>(rows.front().size()) - (is_half ? 1 : 0);
    Image image({is_half ? 2 * written : written, static_cast<int>(rows.size())});
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            image[{x, y}] = ink_of(rows[y][x < written ? x : image.width() - 1 - x], color);
    return image;
}

Image draw_label(std::string_view text, Color ink, Color plate) {
    Image image({label_width(text.size()), label_height}, plate);
    int left = 1;
    for (const char c : text) {
        const unsigned bits = c >= 'A' && c <= 'Z'   ? capital_bits[c - 'A']
                              : c >= '0' && c <= '9' ? digit_bits[c - '0']
                                                     : 0U;
        for (int bit = 0; bit < 15; ++bit)
            if ((bits >> (14 - bit) & 1U) != 0) image[{left + bit % 3, 1 + bit / 3}] = ink;
        left += letter_step;
    }
    return image;
}

}  // namespace tw::celeste
