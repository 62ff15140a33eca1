#include <random>

#include "formats/rpgmaker/data_file.hpp"
#include "support/support.hpp"

namespace tw::marshal {

using namespace std::string_literals;
using testing::HasSubstr;

namespace {

/// Made by Ruby 3.1 from an array with a value of each kind, the last two of them links to earlier ones.
const std::string& menagerie() {
    static const std::string bytes =
        "\004\010[\0340TFi\376\324\376f\0100.5l+\010\000\000\000\000\000\001I:\007\303\251"s
        "\006:\006ET;\000\042\006bo:\012Thing\007:\007@bi\007:\007@ai"s
        "\006e:\010Mixo;\007\007;\010i\007;\011i\006S:\011Pair\007:\006l"s
        "i\006:\006ri\007C:\010Row[\006i\006U:\010Own[\006i\006I/\006"s
        "a\001\006;\006Fc\012Thingm\010Mix}\007i\007i\006i\006i\007i\014"s
        "Iu:\010Raw\007ab\006:\015encoding\042\016Shift_J"s
        "IS\042\024x\234+(-)V0\344\002\000\012\261\002(I\042\011last\006;\006T"s
        "@\026@\024"s;
    return bytes;
}

std::unique_ptr<rpg::DataFile> data_file(const std::string& body) {
    return std::make_unique<rpg::DataFile>(*File::in_memory({{"a.rvdata2", "\x04\x08" + body}}).find("a.rvdata2"));
}

Value value_in(const std::string& body) {
    const auto file = data_file(body);
    return rpg::ValueReader(*file)(file->root());
}

Result<Tree> parsed(const std::string& bytes) {
    return attempt([&] { return Tree(bytes, "a.rvdata2"); });
}

}  // namespace

TEST(Marshal, EveryKindOfValueIsWrittenBackAsItWas) { EXPECT_EQ(Tree(menagerie(), "").write(), menagerie()); }

TEST(Marshal, LinksCountSlotsAsRubyDoes) {
    const Tree tree(menagerie(), "");
    const auto items = tree.children(tree.root());
    EXPECT_EQ(tree.bytes(items[items.size() - 2]), "last");
    EXPECT_EQ(tree.tag(items.back()), Tag::opaque);
}

TEST(Marshal, NumbersOfEveryWidthSurvive) {
    for (const std::int64_t value :
         {0, 1, -1, 122, 123, -123, -124, 255, 256, -256, -257, 65535, 65536, (1 << 30) - 1, -(1 << 30)}) {
        std::string bytes = "\x04\x08i";
        append_long(bytes, value);
        const Tree tree(bytes, "");
        EXPECT_EQ(tree.node(tree.root()).value, value);
        EXPECT_EQ(tree.node(tree.root()).lead, 0);
    }
    std::string bytes;
    append_long(bytes, -257);
    EXPECT_EQ(bytes, "\xfe\xff\xfe");
}

TEST(Marshal, NumbersThatAreWiderThanNeedBeStaySoThroughAnEdit) {
    const std::string body = "[\x01\x05i\x01\x08i\x05:\x01\x01x;\x01\x00@\x02\x00\x00 and a tail"s;
    EXPECT_EQ(data_file(body)->write(), "\x04\x08" + body);
    EXPECT_EQ(data_file("[\x01\x01i\x01\x08")->write(List{8}, List{9}), "\x04\x08[\x01\x01i\x01\x09");
    EXPECT_EQ(data_file("[\x01\x01i\x01\x08")->write(List{8}, List{300}), "\x04\x08[\x01\x01i\x02\x2c\x01");
}

TEST(Marshal, ALinkedValueIsCopiedBeforeItChanges) {
    const auto twins = data_file("[\x07[\x07\"\x06x\"\x06y@\x06");
    const Value old = List{"x", "y"};
    const Value changed = List{"z", "y"};
    EXPECT_EQ(twins->write(List{old, old}, List{changed, old}), "\x04\x08[\x07[\x07\"\x06z\"\x06y[\x07\"\x06x@\x08");
    EXPECT_EQ(twins->write(List{old, old}, List{old, changed}), "\x04\x08[\x07[\x07\"\x06x\"\x06y[\x07\"\x06z@\x08");
}

TEST(Marshal, TextThatIsNotAsciiIsMarkedAsUtf8) {
    EXPECT_EQ(data_file("[\x06\"\x06x")->write(List{"x"}, List{"é"}), "\x04\x08[\x06I\"\x07é\x06:\x06"s + "ET");
}

TEST(Marshal, EveryTruncationIsRefusedWithItsByte) {
    for (std::size_t size = 0; size < menagerie().size(); ++size) {
        const Result<Tree> tree = parsed(menagerie().substr(0, size));
        ASSERT_FALSE(tree) << size;
        EXPECT_LE(tree.error().place.byte.value(), size);
    }
}

TEST(Marshal, AbsurdCountsAndDepthsAreRefused) {
    EXPECT_THAT(parsed("\x04\x08[\x04\xff\xff\xff\x3f").error().message, HasSubstr("longer than the file"));
    EXPECT_THAT(parsed("\x04\x08@\x06").error().message, HasSubstr("no earlier value"));
    std::string deep = "\x04\x08";
    for (int i = 0; i < 1000; ++i) deep += "[\x06";
    EXPECT_THAT(parsed(deep + "0").error().message, HasSubstr("nested"));
}

TEST(Marshal, WhateverDamagedDataIsAcceptedIsWrittenBackAsItWas) {
    std::mt19937 random(1);
    int accepted = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string bytes = menagerie();
        for (int i = 0; i < 2; ++i) bytes[random() % bytes.size()] = bytes[random() % bytes.size()];
        const Result<Tree> tree = parsed(bytes);
        if (!tree) continue;
        ASSERT_EQ(tree->write(), bytes);
        ++accepted;
    }
    EXPECT_GT(accepted, 100);
}

TEST(Marshal, AnyDataCanBeReadAsText) {
    const std::string text = to_json(value_in(menagerie().substr(2)));
    for (const char* part :
         {"0.5", "0x000000000001", R"({"class":"Symbol","name":"é"})", R"({"class":"Thing","a":1,"b":2})"})
        EXPECT_THAT(text, HasSubstr(part));
    EXPECT_THAT(to_json(value_in("[\x06@\x00"s)), HasSubstr("holds this one"));
}

TEST(Marshal, LinksThatDoubleTheDataAtEachLevelAreRefused) {
    Tree tree;
    Id level = tree.add_bytes(Tag::symbol, std::string(1 << 16, 'a'));
    for (int i = 0; i < 60; ++i) level = tree.add_parent(Tag::array, std::array{level, level});
    tree.set_root(level);
    EXPECT_EQ(attempt([&] { return value_in(tree.write().substr(2)); }).error().code, "too-large");
}

TEST(Marshal, AValueThatIsSpelledAnewReadsBackTheSame) {
    const Value value = List{{},
                             true,
                             -300,
                             0.25,
                             "é",
                             "\xff",
                             Properties{{"class", "Symbol"}, {"name", "up"}},
                             Properties{{"class", "Tone"}, {"channels", List{1.0, -2.0, 3.0, 0.0}}},
                             Properties{{"class", "Table"}, {"size", List{1, 2, 1}}, {"values", List{7, 8}}},
                             Properties{{"class", "Hash"}, {"entries", List{List{1, "one"}, List{2, "two"}}}},
                             Properties{{"class", "RPG::SE"}, {"name", "Bell"}}};
    EXPECT_EQ(value_in(rpg::DataFile::spell(data_file("0")->file(), value).substr(2)), value);
}

}  // namespace tw::marshal
