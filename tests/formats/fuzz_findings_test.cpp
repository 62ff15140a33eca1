// Faults that fuzzing found, each in its smallest form.
#include <tilewright/tools/paint.hpp>

#include "celeste_fixtures.hpp"

namespace tw::fuzz_findings {

namespace {

using namespace std::string_literals;

/// A map whose one element has these attributes. Its only string is "a".
std::string celeste_map(char count, const std::string& attributes) {
    return std::string(celeste::map_signature) + "\0\1\0\1a\0\0"s + count + attributes + "\0\0"s;
}

TEST(FuzzFindings, ACelesteLengthThatWouldNotBeWrittenBackIsRefused) {
    EXPECT_TRUE(celeste::read_map_tree(celeste_map(1, "\0\0\6\1x"s), "a.bin"));
    const auto padded = celeste::read_map_tree(celeste_map(1, "\0\0\6\x81\0x"s), "a.bin");
    ASSERT_FALSE(padded);
    EXPECT_EQ(padded.error().message, "a text's length is padded with zeros");
}

TEST(FuzzFindings, ACelesteMapBehindAByteOrderMarkIsRefusedUnderAnyName) {
    const File folder = File::in_memory({{"copy.bak", "\xef\xbb\xbf" + celeste_map(0, "")}});
    const auto document = Loader().open(*folder.find("copy.bak"));
    ASSERT_FALSE(document);
    EXPECT_EQ(document.error().place.file, "copy.bak");
}

TEST(FuzzFindings, OneCelesteTextPackedInThreeWaysKeepsEach) {
    const std::string bytes = celeste_map(3, "\0\0\7\2\0\3x"s + "\0\0\7\4\0\1x\2x"s + "\0\0\7\4\0\2x\1x"s);
    const celeste::MapTree tree = require(celeste::read_map_tree(bytes, "a.bin"));
    EXPECT_THAT(tree.root.attributes, testing::Each(testing::Field(&celeste::Attribute::text, "xxx")));
    EXPECT_EQ(require(celeste::write_map_tree(tree)), bytes);
}

TEST(FuzzFindings, ACollectionWithoutATileSizeGetsNoEmptyGridWidth) {
    const File folder = File::in_memory({{"c.tsx", R"(<tileset name="c"></tileset>)"}});
    const DocumentPtr document = require(Loader().open(*folder.find("c.tsx")));
    require(run_paint_script(*document, {{"set", "grid.height=2"}}));
    EXPECT_THAT(require(document->encode()).front().bytes,
                testing::HasSubstr(R"(<grid orientation="orthogonal" height="2"/>)"));
}

}  // namespace

}  // namespace tw::fuzz_findings
