#include <array>
#include <map>

#include <fmt/format.h>

#include <tilewright/game/text_sprite.hpp>

namespace tw {

namespace {

/// A character to a line, then its rows from the top. Seven rows stand above the baseline, and a glyph is as wide as
/// its widest row.
constexpr std::string_view pixel_glyphs = R"glyphs(! # # # # # . #
" #.# #.#
# . .#.#. ##### .#.#. ##### .#.#.
$ ..#.. .#### #.#.. .###. ..#.# ####. ..#..
% ##..# ##..# ...#. ..#.. .#... #..## #..##
& .##.. #..#. #.#.. .#... #.#.# #..#. .##.#
' # #
( .# #. #. #. #. #. .#
) #. .# .# .# .# .# #.
* . #.# .#. #.#
+ . ..#.. ..#.. ##### ..#.. ..#..
, . . . . . . .# #.
- . . . ###
. . . . . . . #
/ ..# ..# .#. .#. .#. #.. #..
0 .##. #..# #..# #..# #..# #..# .##.
1 .#. ##. .#. .#. .#. .#. ###
2 .##. #..# ...# ..#. .#.. #... ####
3 ###. ...# ...# .##. ...# ...# ###.
4 #..# #..# #..# #### ...# ...# ...#
5 #### #... ###. ...# ...# #..# .##.
6 .##. #... ###. #..# #..# #..# .##.
7 #### ...# ...# ..#. .#.. .#.. .#..
8 .##. #..# #..# .##. #..# #..# .##.
9 .##. #..# #..# #..# .### ...# .##.
: . . # . . . #
; . . .# . . . .# #.
< . ..# .#. #.. .#. ..#
= . . #### . ####
> . #.. .#. ..# .#. #..
? .##. #..# ...# ..#. .#.. . .#..
@ .###. #...# #.### #.#.# #.### #.... .###.
A .##. #..# #..# #### #..# #..# #..#
B ###. #..# #..# ###. #..# #..# ###.
C .##. #..# #... #... #... #..# .##.
D ###. #..# #..# #..# #..# #..# ###.
E #### #... #... ###. #... #... ####
F #### #... #... ###. #... #... #...
G .##. #..# #... #.## #..# #..# .###
H #..# #..# #..# #### #..# #..# #..#
I ### .#. .#. .#. .#. .#. ###
J ...# ...# ...# ...# ...# #..# .##.
K #..# #..# #.#. ##.. #.#. #..# #..#
L #... #... #... #... #... #... ####
M #...# ##.## #.#.# #.#.# #...# #...# #...#
N #...# ##..# ##..# #.#.# #..## #..## #...#
O .###. #...# #...# #...# #...# #...# .###.
P ###. #..# #..# ###. #... #... #...
Q .###. #...# #...# #...# #.#.# #..#. .##.#
R ###. #..# #..# ###. #.#. #..# #..#
S .### #... #... .##. ...# ...# ###.
T ##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..
U #..# #..# #..# #..# #..# #..# .##.
V #...# #...# #...# #...# .#.#. .#.#. ..#..
W #...# #...# #...# #.#.# #.#.# #.#.# .#.#.
X #...# #...# .#.#. ..#.. .#.#. #...# #...#
Y #...# #...# .#.#. ..#.. ..#.. ..#.. ..#..
Z #### ...# ..#. .#.. #... #... ####
[ ## #. #. #. #. #. ##
\ #.. #.. .#. .#. .#. ..# ..#
] ## .# .# .# .# .# ##
^ .#. #.#
_ . . . . . . . ####
` #. .#
a . . .##. ...# .### #..# .###
b #... #... ###. #..# #..# #..# ###.
c . . .## #.. #.. #.. .##
d ...# ...# .### #..# #..# #..# .###
e . . .##. #..# #### #... .###
f ..# .#. ### .#. .#. .#. .#.
g . . .### #..# #..# #..# .### ...# .##.
h #... #... ###. #..# #..# #..# #..#
i # . # # # # #
j .# . .# .# .# .# .# .# #.
k #... #... #..# #.#. ##.. #.#. #..#
l #. #. #. #. #. #. .#
m . . ####. #.#.# #.#.# #.#.# #.#.#
n . . ###. #..# #..# #..# #..#
o . . .##. #..# #..# #..# .##.
p . . ###. #..# #..# #..# ###. #... #...
q . . .### #..# #..# #..# .### ...# ...#
r . . #.# ##. #.. #.. #..
s . . .### #... .##. ...# ###.
t . .#. ### .#. .#. .#. ..#
u . . #..# #..# #..# #..# .###
v . . #...# #...# .#.#. .#.#. ..#..
w . . #...# #.#.# #.#.# #.#.# .#.#.
x . . #..# #..# .##. #..# #..#
y . . #..# #..# #..# #..# .### ...# .##.
z . . #### ...# .##. #... ####
{ ..# .#. .#. #.. .#. .#. ..#
| # # # # # # # #
} #.. .#. .#. ..# .#. .#. #..
~ . . .#.# #.#.
ß .##. #..# #..# #.#. #..# #..# #.#.
æ . . ##.#. ..#.# .#### #.#.. .#.##
Æ .#### #.#.. #.#.. ##### #.#.. #.#.. #.###
œ . . .#.#. #.#.# #.### #.#.. .#.##
Œ .#### #.#.. #.#.. #.### #.#.. #.#.. .####
ø . . .###. #..## #.#.# ##..# .###.
Ø .###. #..## #..## #.#.# ##..# ##..# .###.
ł .#. .#. .## ##. .#. .#. ..#
Ł .#... .#... .#.#. .##.. ##... .#... .####
đ ...#. ..### ...#. .###. #..#. #..#. .###.
Đ .###. .#..# .#..# ###.# .#..# .#..# .###.
ð .#.# ..#. .#.# .### #..# #..# .##.
Ð .###. .#..# .#..# ###.# .#..# .#..# .###.
þ #... #... ###. #..# #..# #..# ###. #... #...
Þ #... ###. #..# #..# ###. #... #...
ď ...#.# ...#.# .###.. #..#.. #..#.. #..#.. .###..
ť ...# .#.# ###. .#.. .#.. .#.. ..#.
ľ #.# #.# #.. #.. #.. #.. .#.
ı . . # # # # #
¡ . . # . # # # # #
¿ . . ..#. . ..#. .#.. #... #..# .##.
« . . ..#.# .#.#. #.#.. .#.#. ..#.#
» . . #.#.. .#.#. ..#.# .#.#. #.#..
‘ .# #.
’ .# #.
“ .#.# #.#.
” .#.# #.#.
„ . . . . . . .#.# #.#.
– . . . ####
— . . . #######
… . . . . . . #.#.#
° .#. #.# .#.
× . . #.# .#. #.#
€ ..### .#... ####. .#... ####. .#... ..###
£ ..## .#.. .#.. ###. .#.. .#.. ####
  ..)glyphs";

struct Accent {
    std::array<std::string_view, 2> rows;
    std::u32string_view letters;  ///< Each accented letter, then its plain one.
    bool is_below = false;
};

constexpr std::array<Accent, 12> pixel_accents{{
    {{"#.", ".#"}, U"àaèeìıòoùuÀAÈEÌIÒOÙU"},
    {{".#", "#."}, U"áaéeíıóoúuýyćcńnśsźzŕrÁAÉEÍIÓOÚUÝYĆCŃNŚSŹZŔR"},
    {{".#.", "#.#"}, U"âaêeîıôoûuÂAÊEÎIÔOÛU"},
    {{".#.#", "#.#."}, U"ãañnõoÃAÑNÕO"},
    {{".", "#.#"}, U"äaëeïıöoüuÿyÄAËEÏIÖOÜUŸY"},
    {{"##", "##"}, U"åaůuÅAŮU"},
    {{"#.#", ".#."}, U"čcěeňnřršsžzČCĎDĚEŇNŘRŠSŤTŽZ"},
    {{"#..#", ".##."}, U"ăağgĂAĞG"},
    {{".", "#"}, U"żzėeŻZĖEİI"},
    {{".", "###"}, U"āaēeīıōoūuĀAĒEĪIŌOŪU"},
    {{"#.#", "#.#"}, U"őoűuŐOŰU"},
    {{".#", "#."}, U"çcşsșsțtąaęeÇCŞSȘSȚTĄAĘE", true},
}};

/// From the top of the line, which is one row above a capital.
using GlyphRows = std::vector<std::string>;

std::size_t width_of(const auto& rows) {
    std::size_t width = 0;
    for (const std::string_view row : rows) width = std::max(width, row.size());
    return width;
}

GlyphRows accented(GlyphRows rows, const Accent& accent) {
    const std::size_t width = std::max(width_of(rows), width_of(accent.rows));
    const std::size_t indent = (width - width_of(rows)) / 2;
    for (std::string& row : rows) row.insert(0, indent, '.');
    // A capital gives up two of its rows to make room.
    if (!accent.is_below && rows[1].contains('#')) rows = {"", "", "", rows[1], rows[3], rows[4], rows[5], rows[7]};
    const std::size_t top = accent.is_below ? 8 : 0;
    rows.resize(std::max(rows.size(), top + 2));
    for (std::size_t y = 0; y < accent.rows.size(); ++y)
        rows[top + y] = std::string((width - width_of(accent.rows)) / 2, '.').append(accent.rows[y]);
    return rows;
}

std::map<char32_t, GlyphRows> all_pixel_glyphs() {
    std::map<char32_t, GlyphRows> glyphs;
    for (const std::string_view line : split_lines(pixel_glyphs)) {
        GlyphRows& rows = glyphs[to_utf32(line).front()] = {""};
        for (const std::string_view row : split(line.substr(line.find(' ', 1) + 1), ' ')) rows.emplace_back(row);
    }
    for (const Accent& accent : pixel_accents)
        for (std::size_t i = 0; i < accent.letters.size(); i += 2)
            glyphs[accent.letters[i]] = accented(glyphs.at(accent.letters[i + 1]), accent);
    return glyphs;
}

std::string bdf_glyph(char32_t character, const GlyphRows& rows) {
    const std::size_t width = width_of(rows);
    std::string text =
        fmt::format("STARTCHAR c{0}\nENCODING {0}\nSWIDTH 500 0\nDWIDTH {1} 0\nBBX {2} {3} 0 {4}\nBITMAP\n",
                    std::uint32_t{character}, width + 1, width, rows.size(), 8 - std::ssize(rows));
    for (const std::string_view row : rows) {
        unsigned bits = 0;
        for (std::size_t x = 0; x < row.size(); ++x) bits |= row[x] == '#' ? 0x80U >> x : 0;
        text += fmt::format("{:02X}\n", bits);
    }
    return text + "ENDCHAR\n";
}

/// As a BDF file, so that it is a font like any other.
Font make_pixel_font() {
    const std::map<char32_t, GlyphRows> glyphs = all_pixel_glyphs();
    std::string bdf = fmt::format(
        "STARTFONT 2.1\nFONT tilewright\nSIZE 10 72 72\nFONTBOUNDINGBOX 7 10 0 -2\nSTARTPROPERTIES 5\nPIXEL_SIZE 10\n"
        "FONT_ASCENT 8\nFONT_DESCENT 2\nCHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS "
        "{}\n",
        glyphs.size());
    for (const auto& [character, rows] : glyphs) bdf += bdf_glyph(character, rows);
    return Font::open(*File::in_memory({{"pixel.bdf", bdf + "ENDFONT\n"}}).find("pixel.bdf")).value();
}

}  // namespace

Font pixel_font() {
    static const Font font = make_pixel_font();
    return font;
}

}  // namespace tw
