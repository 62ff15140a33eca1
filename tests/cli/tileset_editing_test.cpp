#include "support/support.hpp"

namespace tw::tileset_editing_test {

using testing::HasSubstr;

class TilesetCommand : public testing::Test {
protected:
    void SetUp() override { folder.copy_from(test::source_path("examples/village")); }

    test::Outcome run(const std::string& verb, std::vector<std::string> options, const char* file = list) const {
        options.insert(options.begin(), {"tileset", verb, folder.path(file)});
        return test::run_tilewright(options);
    }

    static constexpr const char* list = "Data/Tilesets.rvdata2";
    test::TempFolder folder;
};

TEST_F(TilesetCommand, AddsListsAndRemoves) {
    const std::string original = folder.read(list);
    EXPECT_THAT(run("add", {"--name", "Caves", "--mode", "field", "--sheet", "b=Crystals.png", "--json"}).out,
                HasSubstr("\"id\":2"));
    EXPECT_THAT(run("list", {}, "").out, HasSubstr("  2  Caves (field)\n       B   Crystals\n"));
    EXPECT_EQ(run("remove", {"--id", "2"}, "Data/Map001.rvdata2").status, 0);
    EXPECT_EQ(folder.read(list), original);
}

TEST_F(TilesetCommand, SetsFlagsThatInfoThenExplains) {
    const std::string original = folder.read(list);
    EXPECT_EQ(
        run("set", {"--id", "1", "--tile", "20,22-23", "--block", "up,left", "--damage", "on", "--boat", "on"}).status,
        0);
    EXPECT_THAT(test::run_tilewright({"info", folder.path(list)}).out,
                HasSubstr("blocked left+up, damage floor, no ship (0x050a): 20,22-23\n"));
    EXPECT_EQ(run("set", {"--id", "1", "--tile", "20-23", "--flags", "0x600"}).status, 0);
    EXPECT_EQ(folder.read(list), original);
}

TEST_F(TilesetCommand, KeepsATilesetThatMapsUse) {
    const test::Outcome refused = run("remove", {"--id", "1"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("Map001.rvdata2"));
    EXPECT_THAT(run("remove", {"--id", "1", "--force"}).out, HasSubstr("blanked"));
}

TEST_F(TilesetCommand, AWrongCallChangesNothing) {
    const std::string original = folder.read(list);
    const std::vector<std::vector<std::string>> calls{{},
                                                      {"--ladder", "on"},
                                                      {"--tile", "8"},
                                                      {"--tile", "8192", "--bush", "on"},
                                                      {"--tile", "8", "--flags", "65536"},
                                                      {"--tile", "8", "--terrain-tag", "16"},
                                                      {"--name", "New", "--sheet", "F=Moss"},
                                                      {"--mode", "3"}};
    for (std::vector<std::string> call : calls) {
        call.insert(call.end(), {"--id", "1"});
        EXPECT_EQ(run("set", call).status, 2) << call[0];
    }
    EXPECT_EQ(folder.read(list), original);
}

}  // namespace tw::tileset_editing_test
