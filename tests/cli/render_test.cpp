#include <set>

#include <tilewright/codec/image_file.hpp>

#include "support/support.hpp"
#include "support/zip.hpp"

namespace tw::test::render_command {

using testing::HasSubstr;

constexpr std::string_view two_cells =
    R"(<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
 <tileset firstgid="1" name="t" tilewidth="1" tileheight="1"><image source="tiles.png"/></tileset>
 <layer name="ground" width="2" height="1"><data encoding="csv">2,1</data></layer>
</map>)";

class RenderCommand : public testing::Test {
public:
    TempFolder folder;
    std::string sheet = folder.write("game/tiles.png", encode_png(picture({"rg"})));
    std::string map = folder.write("game/map.tmx", two_cells);

    Image output(std::string_view name) const { return require(decode_image(folder.read(name), "output")); }
};

TEST_F(RenderCommand, TakesTmxrasterizersArguments) {
    const Outcome outcome =
        run_tilewright({"render", "--show-layer", "Ground", "-s", "2", "--no-smoothing", map, folder.path("out.png")});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(output("out.png"), picture({"ggrr", "ggrr"}));
}

TEST_F(RenderCommand, NumbersStillsFromZero) {
    run_tilewright({"render", map, "--frames", "2", "-o", folder.path("out.png")});
    EXPECT_EQ(output("out0.png"), output("out1.png"));
}

TEST_F(RenderCommand, AnUnknownLayerIsRefusedWithTheRealNames) {
    const Outcome outcome = run_tilewright({"render", map, "--show-layer", "sky", "-o", folder.path("out.png")});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("ground"));
}

TEST_F(RenderCommand, NeverDrawsOverTheMapsOwnSheet) {
    EXPECT_EQ(run_tilewright({"render", map, "-o", sheet}).status, 2);
    EXPECT_EQ(output("game/tiles.png"), picture({"rg"}));
}

TEST_F(RenderCommand, ADamagedSheetIsNamedAndTheStatusIsOne) {
    const std::string whole = folder.read("game/tiles.png");
    folder.write("game/tiles.png", whole.substr(0, whole.size() - 20));
    const Outcome outcome = run_tilewright({"render", map, "-o", folder.path("out.png")});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("tiles.png"));
}

TEST_F(RenderCommand, ATallSheetGivesItsTopTilesAndDamageBelowThemIsStillFound) {
    Image tall({300, 300}, blue);
    tall.paste(picture({"rg"}), {0, 0, 2, 1}, {});
    std::string bytes = encode_png(tall);
    folder.write("game/tiles.png", bytes);
    EXPECT_EQ(run_tilewright({"render", map, "-o", folder.path("out.png")}).status, 0);
    EXPECT_EQ(output("out.png"), picture({"gr"}));

    bytes[bytes.size() - 30] ^= 1;
    folder.write("game/tiles.png", bytes);
    EXPECT_EQ(run_tilewright({"render", map, "-o", folder.path("out.png")}).status, 1);
}

TEST_F(RenderCommand, OneBadMapDoesNotStopTheRestOfAProject) {
    folder.write("game/broken.tmx", two_cells.substr(0, 120));
    const Outcome outcome = run_tilewright({"render", folder.path("game"), "-o", folder.path("out"), "--json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("broken.tmx:2"));
    EXPECT_TRUE(json_at(outcome.out, "/pictures/0"));
    EXPECT_FALSE(json_at(outcome.out, "/pictures/1"));
    EXPECT_EQ(output("out/map.png"), picture({"gr"}));
}

TEST_F(RenderCommand, ANameInAZipCannotLeadOutOfTheOutputFolder) {
    const std::string zip = folder.write(
        "a.zip", zipped({{"../../up.tmx", std::string(two_cells)}, {"tiles.png", folder.read("game/tiles.png")}}));
    EXPECT_EQ(run_tilewright({"render", zip, "-o", folder.path("deep/er/out")}).status, 0);
    EXPECT_EQ(output("deep/er/out/up.png"), picture({"gr"}));
}

TEST_F(RenderCommand, AFileOfAnotherKindGetsOneMessageAndNoOutput) {
    const Outcome outcome = run_tilewright({"render", sheet, "-o", folder.path("out.png")});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("tiles.png: error: "));
    EXPECT_FALSE(File::open(folder.path("out.png")));
}

TEST_F(RenderCommand, InfoGivesTheSizeInCells) {
    const std::string facts = run_tilewright({"info", map, "--json"}).out;
    EXPECT_EQ(json_at(facts, "/width"), "2");
    EXPECT_EQ(json_at(facts, "/layers/0/count"), "2");
}

TEST_F(RenderCommand, WritesTheSameBytesWithEachVectorUnit) {
    std::set<std::string> files;
    for (const char* unit : {"baseline", "sse4", "avx2", "avx512"}) {
        const ScopedVariable chosen("TILEWRIGHT_VECTOR_UNIT", unit);
        const Outcome outcome = run_tilewright(
            {"render", source_path("examples/village/Data/Map001.rvdata2"), "-s", "1.3", "-o", folder.path("out.png")});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        files.insert(folder.read("out.png"));
    }
    EXPECT_EQ(files.size(), 1U);
}

}  // namespace tw::test::render_command
