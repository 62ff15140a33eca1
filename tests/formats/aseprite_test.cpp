#include <tilewright/codec/aseprite.hpp>
#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/formats/tiled.hpp>
#include <tilewright/game/clip.hpp>
#include <tilewright/render/renderer.hpp>
#include <tilewright/render/sprite_sheet.hpp>

#include "aseprite_files.hpp"
#include "support/support.hpp"

namespace tw::test::ase {

using namespace std::chrono_literals;

Image first_frame(const std::string& bytes) { return require(decode_image(bytes, "a.aseprite")); }

std::string tags(int direction, int repeats) {
    return chunk(0x2018, words({1}) + zeros(8) + words({0, 2}) + static_cast<char>(direction) + words({repeats}) +
                             zeros(10) + text("walk"));
}

std::string walker(int direction = 0, int repeats = 0) {
    return file({1, 1}, {{layer(), cel(0, picture({"r"})), tags(direction, repeats)},
                         {cel(0, picture({"g"}))},
                         {cel(0, 1, words({0}))}});
}

TEST(Aseprite, VisibleLayersAreFlattenedInTheirOrderAndClipped) {
    const Image all = picture({"kkkk"});
    EXPECT_EQ(
        first_frame(file(
            {4, 1}, {{layer(), layer(), layer({.flags = 0}), layer({.flags = 65}), layer({.flags = 0, .kind = 1}),
                      layer({.level = 1}), layer(), cel(0, picture({"yrrr"}), {-1, 0}), cel(1, picture({"gg"}), {1, 0}),
                      cel(2, all), cel(3, all), cel(5, all), cel(6, picture({"bbb"}), {2, 0}, -6)}})),
        picture({"rggb"}));
}

TEST(Aseprite, EachBlendModeGivesItsOwnColour) {
    const Image below({1, 1}, {200, 100, 50, 255});
    const Image above({1, 1}, {60, 180, 120, 255});
    const std::array<std::uint32_t, 19> expected{0x3cb478, 0x2f4718, 0xd5d192, 0xab8d2f, 0x3c6432, 0xc8b478, 0xffff5e,
                                                 0x152300, 0x5ea42f, 0xb17d30, 0x8c5046, 0xa68a7a, 0x1bb166, 0xb86840,
                                                 0x2fa76b, 0xd4703e, 0xffffaa, 0x8c0000, 0xff8e6a};
    for (int mode = 0; mode < 19; ++mode)
        EXPECT_EQ(first_frame(file({1, 1}, {{layer(), layer({.mode = mode}), cel(0, below), cel(1, above)}})),
                  Image({1, 1}, Color::rgb(expected[mode])))
            << mode;
}

TEST(Aseprite, AGroupIsFadedAsAWholeOnlyInFilesThatSaySo) {
    const std::vector chunks{layer({.kind = 1, .opacity = 128}), layer({.level = 1}), layer({.level = 1}),
                             cel(1, picture({"r"})), cel(2, picture({"b"}))};
    EXPECT_EQ(first_frame(file({1, 1}, {chunks}, 32, 3)), Image({1, 1}, {0, 0, 255, 128}));
    EXPECT_EQ(first_frame(file({1, 1}, {chunks})), picture({"b"}));
}

TEST(Aseprite, TheClearIndexShowsOnlyOnABackground) {
    const std::string palette =
        chunk(0x0004, words({1}) + fields<Byte, Byte>(0, 2) + rgba(picture({"r"})).substr(0, 3) +
                          rgba(picture({"b"})).substr(0, 3));
    const std::string pixels = cel(0, 0, words({2, 1, 0x0100}));
    EXPECT_EQ(first_frame(file({2, 1}, {{palette, layer(), pixels}}, 8)), picture({".b"}));
    EXPECT_EQ(first_frame(file({2, 1}, {{palette, layer({.flags = 9}), pixels}}, 8)), picture({"rb"}));
}

std::string tilemap() {
    const std::string tiles = stored(rgba(picture({"..", "..", "rg", "by"})));
    constexpr std::uint32_t x = 1U << 31;
    constexpr std::uint32_t d = 1U << 29;
    return file({8, 2}, {{chunk(0x2023, fields(0, 6, 2) + words({2, 2}) + zeros(16) + text("t") +
                                            fields(static_cast<int>(tiles.size())) + tiles),
                          layer({.kind = 2}),
                          cel(0, 3,
                              words({4, 1, 32}) + fields(d - 1, x, x >> 1, d) + zeros(10) +
                                  stored(fields(1U, 0U, 1 | x, 1 | x | d)))}});
}

TEST(Aseprite, TilemapsAreDrawnWithTheirFlips) { EXPECT_EQ(first_frame(tilemap()), picture({"rg..grbr", "by..ybyg"})); }

TEST(Aseprite, TagsPlayInTheirDirectionAndComeToRest) {
    const auto played = [](int direction, int repeats) {
        const Aseprite art = require(Aseprite::read(walker(direction, repeats), "a"));
        std::string frames;
        for (Time time{}; time < 1200ms; time += 100ms) frames += std::to_string(art.frame_at(*art.tag("walk"), time));
        return frames;
    };
    EXPECT_EQ(played(0, 0), "011222011222");
    EXPECT_EQ(played(1, 1), "222110000000");
    EXPECT_EQ(played(2, 0), "011222110112");
    EXPECT_EQ(played(2, 2), "011222110000");
    EXPECT_EQ(played(3, 1), "222110000000");
}

TEST(Aseprite, FramesBecomeSprites) {
    const File file = *File::in_memory({{"hero.aseprite", walker()}}).find("hero.aseprite");
    const Time now = 150ms;

    const tw::Aseprite hero = tw::require(tw::Aseprite::load(file));
    tw::SpriteSheet frames(tw::require(hero.sheet()), hero.size());
    const tw::Stamp& pose = frames.stamp({.index = static_cast<int>(hero.frame_at(*hero.tag("walk"), now))});

    EXPECT_EQ(pose.pixels()[0], premultiplied(green));
    EXPECT_EQ(require(hero.sheet()), picture({"rg", "r."}));
    EXPECT_FALSE(hero.frame(3));
}

TEST(Aseprite, ATagBecomesAClip) {
    const Aseprite hero = require(Aseprite::read(walker(), "hero.aseprite"));
    EXPECT_EQ(require(Clip::from_tag(hero, "walk")).at(150ms).pixels()[0], premultiplied(green));
    EXPECT_EQ(Clip::from_tag(hero, "run").error().code, "unknown-tag");
}

TEST(Aseprite, IsASheetThatNamesItsFileAndIsExportedAsAPng) {
    const TempFolder folder;
    folder.write("t.aseprite", walker());
    const Map map = require(load_map(folder.write("a.tmx", R"(<map width="1" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="t.aseprite"/></tileset>
        <layer><data encoding="csv">1</data></layer></map>)")));
    EXPECT_EQ(map.tilesets[0].tileset->sheets[0]->file()->name(), "t.aseprite");
    require(write_tiled(map, folder.path("b.tmx")));
    const Map copy = require(load_map(folder.path("b.tmx")));
    EXPECT_EQ(copy.tilesets[0].tileset->sheets[0]->file()->extension(), ".png");
    EXPECT_EQ(render_image(copy), picture({"r"}));
}

TEST(Aseprite, NoCutIsReadAsWholeAndNoChangedByteEscapesAsACrash) {
    for (const std::string& whole : {walker(), tilemap()}) {
        for (std::size_t i = 0; i < whole.size(); ++i) {
            EXPECT_FALSE(decode_image(whole.substr(0, i), "a")) << i;
            std::string changed = whole;
            changed[i] = static_cast<char>(changed[i] ^ 0x83);
            const Result<Image> image = decode_image(changed, "a");
            EXPECT_TRUE(image ? !image->empty() : image.error().place.file == "a") << i;
        }
    }
}

TEST(Aseprite, VastSizesAreRefusedBeforeTheirMemoryIsTaken) {
    EXPECT_EQ(decode_image(file({65535, 65535}, {{}}), "a").error().code, "too-large");
    EXPECT_EQ(require(Aseprite::read(file({9000, 9000}, {{}, {}}), "a")).sheet().error().code, "too-large");
    EXPECT_THAT(
        decode_image(file({1, 1}, {{layer(), cel(0, 2, words({9000, 9000}) + stored("x"))}}), "a").error().message,
        testing::HasSubstr("too few pixels"));
}

}  // namespace tw::test::ase
