#include <atomic>
#include <numeric>

#include <tilewright/core/parallel.hpp>
#include <tilewright/core/transform.hpp>
#include <tilewright/core/value.hpp>

#include "support/support.hpp"

namespace tw::test::values {

using testing::ElementsAre;

TEST(Text, EveryEncodingGivesTheSameTextAndItsOwnBytesBack) {
    for (const Encoding encoding : {Encoding::utf8, Encoding::utf8_with_mark, Encoding::utf16_le, Encoding::utf16_be}) {
        const Text text = require(decode_text(encode_text({"숲 π 🌲\r\n", encoding}), "a.txt"));
        EXPECT_EQ(text.utf8, "숲 π 🌲\r\n");
        EXPECT_EQ(text.encoding, encoding);
    }
    EXPECT_EQ(encode_text({"a", Encoding::utf16_be}), std::string("\xfe\xff\0a", 4));
}

TEST(Text, Utf16WithNoMarkIsRefusedByName) {
    for (const Encoding encoding : {Encoding::utf16_le, Encoding::utf16_be})
        EXPECT_THAT(decode_text(encode_text({"<map/>", encoding}).substr(2), "a.tmx").error().message,
                    testing::HasSubstr("UTF-16"));
}

TEST(Text, Utf32IsRefusedByName) {
    EXPECT_EQ(decode_text(std::string("\xff\xfe\0\0<\0\0\0", 8), "a").error().message, "this is UTF-32 text");
}

TEST(Text, LinesEndInAnyOfThreeWays) {
    EXPECT_THAT(split_lines("a\nb\r\n\rc\n"), ElementsAre("a", "b", "", "c"));
    EXPECT_EQ(LineIndex("ab\r\ncd", "f").place(5), (Place{"f", 2, 2}));
}

TEST(Text, ANumberMustFillItsText) {
    EXPECT_EQ(parse_number<int>(" +12 "), 12);
    EXPECT_FALSE(parse_number<double>("1,5"));
    EXPECT_FALSE(parse_number<double>("nan"));
    EXPECT_FALSE(parse_number<std::uint8_t>("256"));
}

TEST(Text, APairIsExactlyTwoNumbers) {
    EXPECT_EQ(parse_pair<Point>("-3, 4", ','), (Point{-3, 4}));
    for (const char* text : {"", "3", "3,", ",4", "3,4,5", "3.5,4"}) EXPECT_FALSE(parse_pair<Point>(text, ',')) << text;
}

TEST(Finding, ANameFromAFileCannotSteerTheTerminalOrForgeALine) {
    EXPECT_EQ(to_string(Finding{Severity::warning, "odd", {"a.tmx", 3}, "layer \x1b[2J\nb.tmx", "Rename it."}),
              "a.tmx:3: warning: layer \\x1b[2J b.tmx [odd]\n    Rename it.");
}

TEST(Value, PrintsAsJsonAndAsText) {
    const Value value =
        Properties{{"name", "a\"b"}, {"rooms", List{Properties{{"x", -1}, {"tiles", Properties{{"fg", 2}}}}}}};
    EXPECT_EQ(to_json(value), R"({"name":"a\"b","rooms":[{"x":-1,"tiles":{"fg":2}}]})");
    EXPECT_EQ(to_json(List{Value(), true, 0.5, List{}, Properties{}, "\\\n\xc2\x9bé\xff"}),
              "[null,true,0.5,[],{},\"\\\\\\n\\u009bé\xef\xbf\xbd\"]");
    EXPECT_EQ(to_text(value), "name: a\"b\nrooms:\n  - x: -1, tiles: {fg: 2}\n");
}

TEST(Color, MultiplyingRoundsToNearest) {
    for (unsigned a = 0; a < 256; ++a)
        for (unsigned b = 0; b < 256; ++b) ASSERT_EQ(multiply_255(a, b), (a * b + 127) / 255);
}

TEST(Color, IsReadWithAlphaFirstOrLast) {
    EXPECT_EQ(parse_color("#80102030", AlphaPlace::first), (Color{0x10, 0x20, 0x30, 0x80}));
    EXPECT_EQ(parse_color("10203080"), (Color{0x10, 0x20, 0x30, 0x80}));
    EXPECT_FALSE(parse_color("#123"));
}

TEST(Geometry, DivisionRoundsDown) {
    EXPECT_EQ(floor_div(-1, 8), -1);
    EXPECT_EQ(floor_mod(-1, 8), 7);
    EXPECT_EQ(ceil_div(-7, 8), 0);
}

TEST(Pose, TurnsClockwiseAboutItsPivot) {
    const Affine transform = Pose{.position = {10, 10}, .pivot = {1, 1}, .scale = {2, 2}, .rotation = 90}.transform();
    EXPECT_EQ(transform({2, 1}), (Vec2{10, 12}));
    EXPECT_EQ(transform.inverse()({10, 12}), (Vec2{2, 1}));
}

TEST(Image, DrawingClipsToBothPictures) {
    Image image = picture({"rr", "rr"});
    image.draw(picture({"g.", "bb"}), {0, -1, 5, 5}, {-1, -1});
    EXPECT_EQ(image, picture({"rr", "br"}));
}

TEST(Pipeline, TakesInOrderWhatEachSlotWasGiven) {
    std::vector<std::size_t> slots(pipeline_slots());
    std::vector<std::size_t> taken;
    ordered_pipeline(
        500, [&](std::size_t index, std::size_t slot) { slots[slot] = index; },
        [&](std::size_t, std::size_t slot) { taken.push_back(slots[slot]); });
    std::vector<std::size_t> expected(500);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(taken, expected);
}

}  // namespace tw::test::values
