#include <random>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/byte_reader.hpp>
#include <tilewright/formats/digit_map.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/render/renderer.hpp>
#include <tilewright/tools/merge.hpp>
#include <tilewright/world/history.hpp>

#include "laws.hpp"
#include "support/support.hpp"

namespace tw::digit_map::tests {

namespace {

using test::picture;
using testing::HasSubstr;

constexpr std::string_view two_layers = "000001002\r\n001001000\r\n000001000\r\n002000000\r\n";

/// 32 bits to a pixel, with the fourth byte zero, as Delphi writes it.
std::string bmp(const Image& image) {
    std::string bytes = "BM";
    const int data = 4 * image.width() * image.height();
    for (const int field : {54 + data, 0, 54, 40, image.width(), image.height(), 1 | 32 << 16, 0, data, 0, 0, 0, 0})
        append_bytes(bytes, field);
    for (int y = image.height() - 1; y >= 0; --y)
        for (const Color c : image.row(y)) append_bytes(bytes, Color{c.b, c.g, c.r, 0});
    return bytes;
}

File game(std::string_view text) {
    return File::in_memory({{"maps/a.txt", std::string(text)},
                            {"readme.txt", "1. Run the game\n"},
                            {"scores.txt", "100200\n300400\n"},
                            {"Ground/0.BMP", bmp(picture({"bb", "bb"}))},
                            {"Ground/1.png", encode_png(picture({"yy", "yy"}))},
                            {"Ground/2.bmp", bmp(picture({"gg", "gg"}))},
                            {"objects/1.bmp", bmp(picture({"rw", "wr"}))},
                            {"objects/2.png", encode_png(picture({"k.", "ww"}))}});
}

Result<DocumentPtr> open_text(std::string_view text) { return Loader().open(*game(text).find("maps/a.txt")); }

std::string saved(const Document& document) { return require(document.encode()).front().bytes; }

TEST(DigitMap, DrawsZeroAsGroundAndKeysPicturesWithoutAlpha) {
    EXPECT_EQ(render_image(require(open_text(two_layers))->map()), picture({"bbrygg", "bbyrgg", "kyyybb", "wwyybb"}));
}

TEST(DigitMap, WaterAndObjectsBlock) {
    const Map map = require(open_text(two_layers))->map();
    const CellLayer& ground = *map.layers[0].cells();
    EXPECT_EQ(ground.kind_of(0)->name, "water");
    EXPECT_EQ(ground.kind_of(0)->traits.blocked, side::all);
    EXPECT_EQ(ground.kind_of(1)->traits.blocked, 0);
    EXPECT_EQ(map.traits_of(map.layers[1].cells()->tiles.at({1, 0})).blocked, side::all);
}

TEST(DigitMap, OtherTextFilesOfAGameAreNotMaps) {
    const Project project = Loader().open_project(game(two_layers));
    ASSERT_EQ(project.maps.size(), 1);
    EXPECT_EQ(project.maps[0].title, "maps/a.txt");
}

TEST(DigitMap, NamesTheLineAndTheCauseOfAFault) {
    const Finding wide = open_text("0012001002\n001001000\n000001000\n002000000\n").error();
    EXPECT_EQ(wide.place.line, 1);
    EXPECT_THAT(wide.remedy, HasSubstr("four characters"));
    EXPECT_EQ(open_text("000001002\n001001\n000001000\n002000000\n").error().place.line, 2);
    EXPECT_EQ(open_text("000001002\n0010O1000\n000001000\n002000000\n").error().place.column, 5);
    EXPECT_THAT(open_text("000001002\n001001000\n000001000\n").error().message, HasSubstr("3 rows"));
    EXPECT_EQ(expect_map(*require(Loader().open(*File::in_memory({{"a.txt", std::string(two_layers)}}).find("a.txt"))))
                  .error()
                  .code,
              "missing-pictures");
}

TEST(DigitMap, Utf16WithoutAMarkIsNamedAsTheCause) {
    const std::string wide = encode_text({std::string(two_layers), Encoding::utf16_le});
    EXPECT_EQ(saved(*require(open_text(wide))), wide);
    EXPECT_THAT(open_text(wide.substr(2)).error().message, HasSubstr("UTF-16"));
}

TEST(DigitMap, AddedRowsEndAsTheOthersDo) {
    const DocumentPtr document = require(open_text("000001002\r000000001\r"));
    History history(document->map());
    Edit edit = history.begin("Grow");
    require(edit.resize({0, 0, 3, 2}));
    EXPECT_EQ(saved(*document), "000001002\r000000000\r000000001\r000000000\r");
}

TEST(DigitMap, AValueWithoutAPictureIsDrawnAsAStandIn) {
    const DocumentPtr document = require(open_text("000007\n000000\n"));
    const Scene scene(document->map());
    render_image(scene, {document->map().canvas});
    ASSERT_EQ(scene.problems().size(), 1);
    EXPECT_THAT(scene.problems()[0].message, testing::EndsWith("7"));
}

TEST(DigitMap, RandomEditsSurviveSavingAndUndoRestoresTheBytes) {
    for (const std::string_view text :
         {two_layers, std::string_view("\xef\xbb\xbf"
                                       "000001002 \n001001000\n\n000001000\n002000000")}) {
        const DocumentPtr document = require(open_text(text));
        History history(document->map());
        std::mt19937 random(3);
        const auto below = [&](int count) { return static_cast<int>(random() % count); };
        for (int i = 0; i < 30; ++i) {
            Edit edit = history.begin("Edit");
            if (i % 10 == 9) require(edit.resize({below(2) - 1, below(2), 2 + below(4), 1 + below(4)}));
            require(edit.paint(1 + below(2), Cell{below(3), below(2)},
                               i % 2 == 0 ? Ink::exact(below(3)) : Ink::terrain(1)));
            edit.commit();
            const DocumentPtr again = require(open_text(saved(*document)));
            EXPECT_EQ(render_image(again->map()), render_image(document->map()));
        }
        while (history.can_undo()) history.undo();
        EXPECT_EQ(saved(*document), text);
    }
}

TEST(DigitMap, EditsAndMergesHold) {
    const File file = require(open_text(two_layers))->file();
    test::expect_edits_hold(file);
    test::expect_merges_hold(file);
}

TEST(DigitMap, IsMergedWithoutItsPicturesUnlessItWasResized) {
    const auto bare = [](const char* text) { return *File::in_memory({{"a.txt", text}}).find("a.txt"); };
    const File base = bare("000001002\n001001000\n000001000\n002000000\n");
    const File ours = bare("003001002\n001001000\n000001000\n002000000\n");
    EXPECT_EQ(require(merge_files(base, ours, bare("000001002\n001001000\n000001000\n002000004\n"))).bytes,
              "003001002\n001001000\n000001000\n002000004\n");
    EXPECT_EQ(merge_files(base, ours, bare("000000000\n000001002\n001001000\n000000000\n000001000\n002000000\n"))
                  .error()
                  .code,
              "missing-pictures");
}

TEST(DigitMap, AVeryWideOneIsMergedWithoutItsPictures) {
    const auto text = [](const char* first, const char* last) {
        const std::string row(6000, '0');
        return std::string(first) + row + "\n000" + row + "\n000" + row + "\n" + row + last + "\n";
    };
    const auto bare = [](const std::string& bytes) { return *File::in_memory({{"a.txt", bytes}}).find("a.txt"); };
    EXPECT_EQ(require(merge_files(bare(text("001", "001")), bare(text("002", "001")), bare(text("001", "003")))).bytes,
              text("002", "003"));
}

TEST(DigitMap, RefusesValuesThatItCannotShowOrHold) {
    const DocumentPtr document = require(open_text(two_layers));
    History history(document->map());
    Edit edit = history.begin("Paint");
    EXPECT_THAT(edit.paint(1, Cell{}, Ink::exact(9)).error().message, HasSubstr("no picture 9"));
    edit.set_value(1, {1, 1}, 1000);
    EXPECT_EQ(document->encode().error().place.cell, (Cell{1, 1}));
}

TEST(DigitMap, AnyMapIsWrittenWithItsPicturesAndItsLosses) {
    Map map = Map::blank({.cell = {2, 2}}, {3, 1});
    map.add_tileset(Tileset::cut("tiles", Sheet::from_image("tiles", picture({"rgy.", "bw.."})), {2, 2}));
    map.add_tile_layer("../floor", {{1, 0, 1 | Tile::flip_x}});
    map.add_tile_layer("top", {{2, 2, 0}});
    map.add_layer({.name = "doors", .content = ObjectLayer{{Object{}}}, .role = LayerRole::objects});
    const test::TempFolder folder;
    const Converted written = require(write_digit_map(map, folder.path("out.txt")));
    EXPECT_EQ(render_image(require(load_map(folder.path("out.txt")))), render_image(map));
    ASSERT_EQ(written.losses.size(), 2);
    EXPECT_THAT(written.losses[0].message, HasSubstr("objects: doors"));
    EXPECT_THAT(written.losses[1].message, HasSubstr("passage through the empty cells"));

    map.layers.erase(map.layers.begin() + 1);
    EXPECT_EQ(write_digit_map(map, folder.path("out.txt")).error().code, "file-in-the-way");
}

TEST(DigitMap, AnEarlierExportDoesNotSetTheSizeOfTheCells) {
    const test::TempFolder folder;
    require(write_digit_map(require(open_text(two_layers))->map(), folder.path("out.txt")));
    Map map = Map::blank({.cell = {1, 1}}, {3, 1});
    map.add_tileset(Tileset::cut("tiles", Sheet::from_image("tiles", picture({"rgb"})), {1, 1}));
    map.add_tile_layer("Ground", {{2, 3, 2}});
    map.add_tile_layer("objects");
    require(write_digit_map(map, folder.path("out.txt")));
    EXPECT_EQ(render_image(require(load_map(folder.path("out.txt")))), picture({"gbg"}));
}

TEST(DigitMap, CanBeWrittenAgainUnderItsOwnName) {
    const test::TempFolder folder;
    require(write_digit_map(require(open_text(two_layers))->map(), folder.path("out.txt")));
    EXPECT_TRUE(write_digit_map(require(load_map(folder.path("out.txt"))), folder.path("out.txt")));
}

TEST(DigitMap, WritingKeepsTheNumbersOfTiles) {
    const test::TempFolder folder;
    require(write_digit_map(require(open_text(two_layers))->map(), folder.path("out.txt")));
    EXPECT_EQ(folder.read("out.txt"), two_layers);
}

}  // namespace

}  // namespace tw::digit_map::tests
