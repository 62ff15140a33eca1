#include <random>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/formats/pico8.hpp>
#include <tilewright/tools/merge.hpp>
#include <tilewright/world/history.hpp>

#include "formats/pico8/cart_file.hpp"
#include "formats/pico8/code.hpp"
#include "formats/pico8/sha1.hpp"
#include "laws.hpp"
#include "support/support.hpp"

namespace tw::pico8::tests {

namespace {

using testing::HasSubstr;

constexpr std::string_view header = "pico-8 cartridge // http://www.pico-8.com\nversion 41\n";
constexpr std::string_view code = "__lua__\n-- \xe2\x99\xa5\n__index__\n\nx=1\n";
constexpr std::string_view sound = "__sfx__\n000100001\n__music__\n00 01424344\n\n";

std::string row(std::string start, std::size_t digits) {
    start.resize(digits, '0');
    return start + "\n";
}

std::string small_cart() {
    return std::string(header).append(code) + "__gfx__\n" + row("700000008c", 128) + "__gff__\n" + row("0081", 256) +
           row("", 256) + "__map__\n" + row("0001a3", 256) + std::string(sound);
}

Result<DocumentPtr> open_cart(const std::string& bytes, const std::string& name = "game.p8") {
    return Loader().open(*File::in_memory({{name, bytes}}).find(name));
}

Cart cart_in(const std::string& bytes) { return require(load_cart(*File::in_memory({{"a", bytes}}).find("a"))); }

std::string saved(const Document& document) { return require(document.encode()).front().bytes; }

void paint(History& history, Cell cell, std::uint32_t sprite) {
    Edit edit = history.begin("Paint");
    require(edit.paint(1, cell, Ink::exact(sprite)));
    edit.commit();
}

Address code_of(const Document& cart) {
    const auto& parts = cart.records().at({}).children();
    return Address{} / *std::ranges::find(parts, "lua", &Record::key);
}

std::string painted(const std::string& bytes, Cell cell, std::uint32_t sprite, const std::string& name = "game.p8") {
    const DocumentPtr document = require(open_cart(bytes, name));
    History history(document->map());
    paint(history, cell, sprite);
    return saved(*document);
}

std::vector<std::uint8_t> rom_in(const std::string& png) {
    const Image picture = require(decode_image(png, "cart"));
    std::vector<std::uint8_t> rom;
    for (const Color c : picture.pixels()) rom.push_back((c.a & 3) << 6 | (c.r & 3) << 4 | (c.g & 3) << 2 | (c.b & 3));
    return rom;
}

/// A chunk of text, with its CRC.
constexpr std::string_view comment{"\0\0\0\3tEXta\0b\xdc\x49\xa2\x3b", 15};

std::string png_cart(bool with_checksum) {
    std::mt19937 random(5);
    std::vector<std::uint8_t> rom(160 * 205);
    for (std::size_t i = 0; i <= 0x8000; ++i) rom[i] = static_cast<std::uint8_t>(random());
    if (with_checksum) std::ranges::copy(sha1(std::span(rom).first(0x8000)), rom.begin() + 0x8006);
    Image picture({160, 205});
    std::ranges::transform(rom, picture.pixels().begin(), [](std::uint8_t byte) {
        const auto channel = [&](int high, int shift) { return static_cast<std::uint8_t>(high | (byte >> shift & 3)); };
        return Color{channel(0x80, 4), channel(0x40, 2), channel(0x20, 0), channel(0xfc, 6)};
    });
    return encode_png(picture).insert(33, comment);
}

TEST(Pico8, AnIndentedCartIsRefusedRatherThanReadAsEmpty) {
    EXPECT_THAT(open_cart("  pico-8 cartridge\n  version 41\n  __map__\n  01\n").error().message,
                HasSubstr("indented"));
}

TEST(Pico8, ReadsSpritesFlagsAndMap) {
    const Cart cart = cart_in(small_cart());
    EXPECT_EQ(cart.pixel({8, 0}), 8);
    EXPECT_EQ(cart.pixel({9, 0}), 12);
    EXPECT_EQ(cart.flags(1), 0x81);
    EXPECT_EQ(cart.sprite_at({2, 0}), 0xa3);
    EXPECT_EQ(cart.sprite_at({-1, 0}), 0);
    const Map map = cart.map();
    EXPECT_EQ(map.layers[0].cells()->tiles.at({1, 0}), Tile{1});
    EXPECT_EQ(map.traits_of({1}), (Traits{.blocked = side::all, .flags = 0x81}));
    EXPECT_EQ(cart.map({}, 2).traits_of({1}).blocked, 0);
}

TEST(Pico8, DrawsSpritesWithAChangedPalette) {
    const Cart cart = cart_in(small_cart());
    EXPECT_EQ((cart.sprite(1)[{0, 0}]), Color::rgb(0xff004d));
    EXPECT_EQ((cart.sprite(1)[{2, 0}]), Color{});
    const Image both = cart.sprite(0, {2, 1}, Palette{}.with(8, 129).with_transparent(12).with_transparent(0, false));
    EXPECT_EQ((both[{8, 0}]), Color::rgb(0x111d35));
    EXPECT_EQ((both[{9, 0}]), Color{});
    EXPECT_EQ((both[{10, 0}]), black);
}

TEST(Pico8, TheManualsExampleRecoloursASprite) {
    const test::TempFolder folder;
    const std::string path = folder.write("rally.p8", small_cart());
    const tw::pico8::Cart cart = tw::require(tw::pico8::load_cart(path));
    const tw::Image car = cart.sprite(1, {2, 2});
    const tw::Image rival = cart.sprite(1, {2, 2}, tw::pico8::Palette{}.with(8, 12));
    const tw::Map map = cart.map({}, 0b110);
    EXPECT_EQ((car[{0, 0}]), color(8));
    EXPECT_EQ((rival[{0, 0}]), color(12));
    EXPECT_EQ(map.traits_of({1}).blocked, 0);
}

TEST(Pico8, LowerMapIsSpriteMemoryWithTheLowDigitFirst) {
    std::string text = std::string(header) + "__gfx__\n";
    for (int i = 0; i < 65; ++i) text += row("", 128);
    const Cart cart = cart_in(text + row("a3", 128));
    EXPECT_EQ(cart.sprite_at({64, 32}), 0x3a);
    EXPECT_EQ(cart.pixel({0, 65}), 0xa);
}

TEST(Pico8, PaintingTheLowerMapChangesTheSheetUntilUndone) {
    const DocumentPtr document = require(open_cart(small_cart()));
    const auto pixel = [&](Point at) { return document->map().tilesets[0].tileset->sheets[0]->image()[at]; };
    History history(document->map());
    paint(history, {65, 33}, 0xc8);
    EXPECT_EQ(pixel({2, 67}), color(8));
    EXPECT_EQ(pixel({3, 67}), color(12));
    history.undo();
    EXPECT_EQ(pixel({2, 67}), Color{});
}

TEST(Pico8, PaintingBackInALaterRunRestoresTheBytes) {
    std::string windows;
    for (const char c : small_cart()) windows += c == '\n' ? "\r\n" : std::string(1, c);
    const std::string bare = std::string(header).append(code);
    for (const std::string& text :
         {small_cart(), windows, bare, bare + std::string(sound), bare.substr(0, bare.size() - 1)})
        for (const Cell cell : {Cell{5, 0}, Cell{127, 31}, Cell{70, 40}}) {
            const std::string changed = painted(text, cell, 0x4d);
            EXPECT_EQ(cart_in(changed).sprite_at(cell), 0x4d);
            EXPECT_EQ(painted(changed, cell, 0), text) << cell;
        }
}

TEST(Pico8, SectionsOfOtherToolsKeepTheirShape) {
    std::string text = std::string(header) + "__gff__\n" + row("01", 256) + "__map__\n";
    for (int y = 0; y < 40; ++y) text += row("0A", 256);
    EXPECT_EQ(cart_in(text).sprite_at({0, 39}), 10);
    EXPECT_EQ(saved(*require(open_cart(text))), text);
    EXPECT_EQ(painted(painted(text, {0, 3}, 1), {0, 3}, 10), text);
    EXPECT_EQ(cart_in(painted(text, {0, 39}, 0)).sprite_at({0, 39}), 0);
}

TEST(Pico8, AnUnknownSectionEndsTheOneBeforeItAndIsKept) {
    const std::string text = std::string(header) + "__map__\n" + row("01", 256) + "__change_mask__\nfaffffff\n";
    EXPECT_EQ(cart_in(text).sprite_at({0, 1}), 0);
    EXPECT_EQ(painted(text, {0, 1}, 2),
              std::string(header) + "__map__\n" + row("01", 256) + row("02", 256) + "__change_mask__\nfaffffff\n");
}

TEST(Pico8, ARomIsTheCartsMemory) {
    std::string rom(0x8000, '\0');
    rom[0x2001] = 7;
    rom[0x4300] = 'x';
    EXPECT_EQ(require(open_cart(rom, "game.p8.rom"))->map().layers[0].cells()->tiles.at({1, 0}), Tile{7});
    const std::string changed = painted(rom, {0, 1}, 9, "game.p8.rom");
    rom[0x2080] = 9;
    EXPECT_EQ(changed, rom);
    EXPECT_EQ(require(open_cart(rom.substr(0, 0x2100), "game.p8.rom"))->check().at(0).code, "short-rom");
    EXPECT_FALSE(open_cart(rom, "other.rom"));
}

TEST(Pico8, ARomOfCodeAloneKeepsItsCodeWhenPainted) {
    const DocumentPtr plain = require(open_cart("x=1", "game.p8.rom"));
    EXPECT_EQ(plain->records().at(code_of(*plain)).text("text"), "x=1");
    const std::string tiny("\0pxa code", 9);
    EXPECT_EQ(saved(*require(open_cart(tiny, "game.p8.rom"))), tiny);
    const std::string full = painted(tiny, {0, 0}, 1, "game.p8.rom");
    EXPECT_EQ(full.size(), 0x8000);
    EXPECT_EQ(full.substr(0x4300, tiny.size()), tiny);
}

TEST(Pico8, RandomEditsSurviveSavingAndUndoRestoresTheBytes) {
    for (const auto& [name, bytes] : {std::pair{"game.p8", small_cart()}, {"game.p8.png", png_cart(true)}}) {
        const DocumentPtr document = require(open_cart(bytes, name));
        History history(document->map());
        std::mt19937 random(1);
        for (int round = 0; round < 3; ++round) {
            for (int i = 0; i < 12; ++i)
                paint(history, {static_cast<int>(random() % 128), static_cast<int>(random() % 64)}, random() % 256);
            const DocumentPtr again = require(open_cart(saved(*document), name));
            EXPECT_TRUE(again->map().layers[0].cells()->tiles == document->map().layers[0].cells()->tiles);
            EXPECT_TRUE(again->map().tilesets[0].tileset->sheets[0]->image() ==
                        document->map().tilesets[0].tileset->sheets[0]->image());
            EXPECT_TRUE(again->records().at({}) == document->records().at({}));
        }
        while (history.can_undo()) history.undo();
        EXPECT_TRUE(saved(*document) == bytes) << name;
    }
}

TEST(Pico8, SavedPictureKeepsItsLabelChunksAndARightChecksum) {
    for (const bool with_checksum : {false, true}) {
        const std::string changed = painted(png_cart(with_checksum), {0, 0}, 7, "game.p8.png");
        std::vector<std::uint8_t> expected = rom_in(png_cart(with_checksum));
        expected[0x2000] = 7;
        if (with_checksum) std::ranges::copy(sha1(std::span(expected).first(0x8000)), expected.begin() + 0x8006);
        EXPECT_TRUE(rom_in(changed) == expected);
        EXPECT_NE(changed.find(comment), std::string::npos);
        EXPECT_EQ((require(decode_image(changed, ""))[{32, 51}].r & 0xfc), 0x80);
        EXPECT_THAT(require(open_cart(changed, "game.p8 (1).png"))->check(), testing::IsEmpty());
    }
}

TEST(Pico8, Sha1MatchesThePublishedExample) {
    const std::array<std::uint8_t, 3> abc{'a', 'b', 'c'};
    EXPECT_THAT(sha1(abc), testing::ElementsAre(0xa9, 0x99, 0x3e, 0x36, 0x47, 0x06, 0x81, 0x6a, 0xba, 0x3e, 0x25, 0x71,
                                                0x78, 0x50, 0xc2, 0x6c, 0x9c, 0xd0, 0xd8, 0x9d));
}

TEST(Pico8, SavesFlagsAndRefusesOtherTraits) {
    const DocumentPtr document = require(open_cart(small_cart()));
    History history(document->map());
    Edit edit = history.begin("Flags");
    require(edit.set_traits(std::array{Tile{200}}, {.blocked = side::all, .flags = 4}));
    EXPECT_EQ(cart_in(saved(*document)).flags(200), 5);
    EXPECT_THAT(edit.set_traits(std::array{Tile{3}}, {.ladder = true}).error().message, HasSubstr("sprite 3"));
}

TEST(Pico8, RefusesWhatACartCannotHold) {
    const DocumentPtr document = require(open_cart(small_cart()));
    History history(document->map());
    Edit edit = history.begin("Paint");
    EXPECT_FALSE(edit.paint(1, Cell{}, Ink::exact(256)));
    EXPECT_FALSE(edit.paint(1, Cell{}, Ink::exact(1 | Tile::flip_x)));
    EXPECT_FALSE(edit.add_tile_layer("more"));
    EXPECT_FALSE(edit.set(code_of(*document), "text", "x=1\n__map__\n01"));
    EXPECT_EQ(saved(*document), small_cart());
}

TEST(Pico8, EditsAndMergesHold) {
    for (const auto& [name, bytes] : {std::pair{"game.p8", small_cart()}, {"game.p8.png", png_cart(true)}}) {
        const File file = *File::in_memory({{name, bytes}}).find(name);
        test::expect_edits_hold(file, {.seeds = 2, .edits = 40});
        test::expect_merges_hold(file, {.seeds = 2, .edits = 30});
    }
}

TEST(Pico8, CodeIsMergedLineByLineInEveryContainer) {
    for (const auto& [name, bytes] :
         {std::pair{"a.p8", small_cart()}, {"a.p8.png", png_cart(true)}, {"a.p8.rom", std::string(0x8000, '\0')}}) {
        const auto version = [&](const char* text) {
            const DocumentPtr document = require(open_cart(bytes, name));
            History history(document->map());
            Edit edit = history.begin("Code");
            require(edit.set(code_of(*document), "text", text));
            return *File::in_memory({{name, saved(*document)}}).find(name);
        };
        const Merged merged = require(
            merge_files(version("a=1\nb=1\nc=1"), version("a=\"♥\"\nb=1\nc=1"), version("a=1\nb=1\nc=btn(⬅️)\nd=1")));
        EXPECT_THAT(merged.clashes, testing::IsEmpty());
        const DocumentPtr result = require(open_cart(merged.bytes, name));
        EXPECT_EQ(result->records().at(code_of(*result)).text("text"), "a=\"♥\"\nb=1\nc=btn(⬅️)\nd=1") << name;
        EXPECT_THAT(result->check(), testing::IsEmpty());
    }
}

TEST(Pico8, SoundReadsTheSameInEveryContainer) {
    std::string rom(0x8000, '\0');
    for (int sfx = 0; sfx < 64; ++sfx) rom[0x3200 + sfx * 68 + 65] = 16;
    for (int pattern = 0; pattern < 64; ++pattern) rom.replace(0x3100 + pattern * 4, 4, "ABCD");
    const File silent = *File::in_memory({{"a.p8.rom", rom}}).find("a.p8.rom");
    rom.replace(0x3200, 2, "\xa6\x9b");
    rom[0x3100] = '\x81';
    const File loud = *File::in_memory({{"a.p8.rom", rom}}).find("a.p8.rom");
    const auto parts = read_rom_cart(rom, {})->parts();
    EXPECT_EQ(parts.at(1).text + '\n', row("0010000026e51", 168));
    EXPECT_EQ(parts.at(2).text, "01 01424344");
    EXPECT_TRUE(require(merge_files(silent, silent, loud)).bytes == rom);
}

TEST(Pico8, CodeIsUnpackedAndPackedAgain) {
    using namespace std::string_view_literals;
    // "a", "b", a spelled-out "A", then four characters from three back.
    EXPECT_EQ(unpack_code(":c:\0\0\7\0\0\x0d\x0e\0A\x3c\x23\0"sv), "abAabAa");
    EXPECT_FALSE(unpack_code(":c:\0\0\7\0\0\x3c\x23\0"sv));

    std::string every;
    for (int c = 1; c < 256; ++c) every += static_cast<char>(c);
    std::string text = unpack_code(every).value();
    EXPECT_EQ(pack_code(text, 300), every);
    std::mt19937 random(3);
    for (int line = 0; line < 400; ++line) text += "if (btn(" + std::to_string(random() % 50) + ")) x+=1\n";
    const std::string packed = pack_code(text, 2500);
    EXPECT_TRUE(packed.starts_with("\0pxa"sv));
    EXPECT_EQ(unpack_code(packed), text);
    EXPECT_THAT(attempt([&] { pack_code(text, 100); }).error().message, HasSubstr("compressed"));
}

TEST(Pico8, NamesWhatIsWrongWithADamagedCart) {
    EXPECT_EQ(open_cart(std::string(header) + "__map__\n00zz\n").error().place,
              (Place{open_cart(small_cart()).value()->file().display(), 4, 3}));
    EXPECT_THAT(open_cart("print(1)").error().message, HasSubstr("pico-8 cartridge"));
    EXPECT_THAT(open_cart(encode_png(Image({16, 20})), "a.p8.png").error().message, HasSubstr("160x205"));
    EXPECT_EQ(open_cart(png_cart(false).substr(0, 500), "a.p8.png").error().code, "truncated");
    EXPECT_EQ(require(open_cart(std::string(header) + "__map__\n01\n"))->check().at(0).code, "row-length");
    Image scratched = require(decode_image(png_cart(true), ""));
    scratched[{0, 0}].b ^= 1;
    EXPECT_EQ(require(open_cart(encode_png(scratched), "a.p8.png"))->check().at(0).code, "bad-checksum");
}

}  // namespace

}  // namespace tw::pico8::tests
