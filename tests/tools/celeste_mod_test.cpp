// A map within its mod: entities' looks, the decal registry, links, and the check before publishing.
#include <filesystem>

#include <tilewright/formats/celeste/mod.hpp>
#include <tilewright/render/renderer.hpp>
#include <tilewright/tools/check.hpp>

#include "../formats/celeste_fixtures.hpp"

namespace tw::celeste::fixtures {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// One room with a floor and a spawn, in a mod that has nothing wrong with it.
class CelesteMod : public testing::Test {
protected:
    CelesteMod() {
        add_room(tree, "hall", {0, 0, 12, 8}, "\n\n\n\n\n\n\naaaaaaaaaaaa");
        place("player", {88, 56});
        files["everest.yaml"] = "- Name: Test\n  Version: 1.0.0\n";
    }

    Element& hall() { return tree.root.ensure_child("levels").children.front(); }
    Element& place(std::string name, Point at, std::string_view group = "entities") {
        return add_child(hall(), group, std::move(name)).set("x", at.x).set("y", at.y);
    }
    void add_picture(const std::string& key, Color color, Size size = {8, 8}) {
        files[gameplay + key + ".png"] = encode_png(Image(size, color));
    }
    void add_lamp(std::string_view registry) {
        add_picture("decals/me/lamp00", red);
        add_picture("decals/me/lamp01", green);
        add_picture("decals/me/lamp02", blue);
        place("decal", {16, 16}, "bgdecals").set("texture", "me/lamp00.png");
        files["DecalRegistry.xml"] = fmt::format("<decals>{}</decals>", registry);
    }

    DocumentPtr open() const { return open_in(mod_with(tree, files)); }
    Color seen_at(Point point, int milliseconds = 0) const {
        return render_image(Scene(open()->map()),
                            {Rect::at(point, {1, 1}), std::chrono::milliseconds(milliseconds)})[{}];
    }
    /// Errors and warnings, as they are printed.
    std::vector<std::string> faults() const {
        std::vector<std::string> found;
        for (const Finding& finding : check_document(*open()))
            if (finding.severity != Severity::note) found.push_back(to_string(finding));
        return found;
    }

    static constexpr Color red = Color::rgb(0xff0000);
    static constexpr Color green = Color::rgb(0x00ff00);
    static constexpr Color blue = Color::rgb(0x0000ff);
    MapTree tree{"test"};
    Files files;
};

TEST_F(CelesteMod, SpikesLieOnTheSideThatTheyPointTo) {
    for (const char* name : {"spikesUp", "spikesDown", "Other/RustySpikeUp"}) place(name, {16, 16}).set("width", 24);
    for (const char* name : {"spikesLeft", "spikesRight"}) place(name, {16, 16}).set("height", 24);
    const DocumentPtr document = open();
    std::vector<RectF> boxes;
    for (const Object& object : std::span(layer_of(*document, "entities").objects()->objects).subspan(1))
        boxes.push_back(object.shape.bounds());
    EXPECT_THAT(boxes, ElementsAre(RectF{16, 8, 24, 8}, RectF{16, 16, 24, 8}, RectF{16, 8, 24, 8}, RectF{8, 16, 8, 24},
                                   RectF{16, 16, 8, 24}));
}

TEST_F(CelesteMod, AnEntityShowsItsSpriteIfThatIsThere) {
    place("refill", {16, 16}).set("twoDash", true);
    place("spikesUp", {32, 16}).set("width", 16).set("type", "moss");
    place("Other/Orb", {16, 40}).set("directory", "objects/orb/");
    add_picture("objects/refillTwo/idle00", red);
    add_picture("danger/spikes/moss_up00", green);
    add_picture("objects/orb/idle00", blue);
    EXPECT_EQ(seen_at({12, 12}), red);
    EXPECT_EQ(seen_at({47, 9}), green);
    EXPECT_EQ(seen_at({47, 8}), black) << "spikes sink one pixel into their wall";
    EXPECT_EQ(seen_at({19, 43}), blue);
}

TEST_F(CelesteMod, WithoutSpritesEachKindOfEntityLooksDifferentAndNothingIsMissing) {
    std::vector<Image> pictures;
    for (const char* name :
         {"spinner", "strawberry", "refill", "spring", "booster", "eyebomb", "key", "checkpoint", "cloud", "glider",
          "blackGem", "touchSwitch", "towerviewer", "Other/Fan", "Other/Piston"}) {
        place(name, {24, 24});
        const DocumentPtr document = open();
        const Scene scene(document->map());
        const Image picture = render_image(scene, {{8, 8, 32, 32}});
        EXPECT_NE(picture, Image(picture.size(), black)) << name;
        EXPECT_FALSE(std::ranges::contains(pictures, picture)) << name;
        EXPECT_THAT(scene.problems(), IsEmpty());
        pictures.push_back(picture);
        hall().ensure_child("entities").children.pop_back();
    }
}

TEST_F(CelesteMod, AnEntityOfAnyLengthTakesFewPieces) {
    place("spikesUp", {0, 16}).set("width", 30'000'000);
    EXPECT_LT(layer_of(*open(), "entities").objects()->objects.back().figure.size(), 10U);
}

TEST_F(CelesteMod, TheRegistryPicksADecalsFramesAndSpeed) {
    add_lamp(R"(<decal path="Me/Lamp"><animation frames="2*2,1-0"/><animationSpeed value="1"/></decal>)");
    EXPECT_THAT(
        (std::vector{seen_at({16, 16}), seen_at({16, 16}, 1500), seen_at({16, 16}, 2500), seen_at({16, 16}, 3500)}),
        ElementsAre(blue, blue, green, red));
}

TEST_F(CelesteMod, OnlyTheClosestEntryOfTheRegistryApplies) {
    add_lamp(R"(<decal path="me/la*"><scale multiplyX="3"/></decal><decal path="me/l*"><animation frames="1"/></decal>
                <decal path="me/"><animation frames="2"/></decal>)");
    EXPECT_EQ(seen_at({5, 16}), red);
}

TEST_F(CelesteMod, ASwappedDecalStartsWithItsFlagOff) {
    add_lamp(R"(<decal path="me/"><flagSwap flag="lit" offPath="decals/me/dark" onPath="decals/me/lamp"/></decal>)");
    add_picture("decals/me/dark", white);
    EXPECT_EQ(seen_at({16, 16}), white);
}

TEST_F(CelesteMod, AFrameThatADecalLacksIsAnError) {
    add_lamp(R"(<decal path="me/lamp"><animation frames="0-3"/></decal>)");
    EXPECT_THAT(faults(), ElementsAre(HasSubstr("DecalRegistry.xml:1: error: me/lamp has no frame 3")));
}

TEST_F(CelesteMod, OnlyTheStartRoomNeedsASpawn) {
    add_room(tree, "attic", {0, -8, 12, 8}, "");
    EXPECT_THAT(faults(), IsEmpty());
    Element& mode = tree.root.ensure_child("meta").ensure_child("mode");
    mode.set("StartLevel", "attic");
    EXPECT_THAT(faults(), ElementsAre(HasSubstr("[no-spawn]")));
    mode.set("StartLevel", "cellar");
    EXPECT_THAT(faults(), ElementsAre(HasSubstr(R"("cellar", which is no room, so the map starts in "hall")")));
}

TEST_F(CelesteMod, CheckFindsFaultyRoomsAndEntities) {
    place("player", {8, 64});
    place("strawberry", {8, 8}).set("id", 5);
    place("goldenBerry", {24, 8}).set("id", 5);
    place("exitBlock", {40, 8}).set("tileType", "Q");
    add_room(tree, "lvl_hall", {11, 0, 4, 4}, "");
    EXPECT_THAT(faults(),
                ElementsAre(HasSubstr("[duplicate-room]"), HasSubstr("[rooms-overlap]"), HasSubstr("[spawn-in-solid]"),
                            HasSubstr("have the id 5"), HasSubstr(R"(tile type "Q")")));
}

TEST_F(CelesteMod, AHelperMustBeDeclaredUnderItsModsName) {
    for (const char* name : {"everest/npc", "outback/portal", "vitellary/crystal", "test/own"}) place(name, {8, 8});
    place("FrostHelper/Trigger", {8, 8}, "triggers");
    files["everest.yaml"] +=
        "  Dependencies:\n  - Name: OutbackHelper\n  - Name: CrystallineHelper\n  - Name: Frosty\n";
    EXPECT_THAT(faults(), ElementsAre(HasSubstr("does not depend on FrostHelper")));
}

TEST_F(CelesteMod, AManifestThatEverestCannotReadIsAnError) {
    for (const auto& [text, fault] :
         {std::pair{"- Name: A\n\tVersion: [1\n", "[bad-yaml]"},
          {"Name: A\n", "not a list of mods"},
          {"- Name: A\n  Version: 1\n", "everest.yaml:2: error: Everest cannot read the version"},
          {"- Name: A\n  Dependencies:\n  - Everest\n", "has no Name"}}) {
        files["everest.yaml"] = text;
        EXPECT_THAT(faults(), ElementsAre(HasSubstr(fault)));
        EXPECT_TRUE(has_errors(check_document(*open_in(files, "everest.yaml"))));
    }
}

TEST_F(CelesteMod, AMistypedDecalIsNamedAndTheGamesOwnAreNot) {
    add_picture("decals/me/lamp00", red);
    add_picture("decals/generic/mine", red);
    for (const char* name : {"em/lamp.png", "me/gone.png", "generic/grass_a.png", "another/thing.png"})
        place("decal", {8, 8}, "fgdecals").set("texture", name);
    EXPECT_THAT(faults(), ElementsAre(HasSubstr("The mod has me/lamp."), HasSubstr("there is no decal me/gone")));
}

TEST_F(CelesteMod, ALinkLeadsOutOfTheModOnlyIntoTheAssets) {
    const test::TempFolder folder;
    place("decal", {16, 16}, "bgdecals").set("texture", "out/secret.png");
    for (const auto& [path, bytes] : mod_with(tree, files)) folder.write("real/" + path, bytes);
    folder.write("private/secret.png", encode_png(Image({8, 8}, red)));
    std::filesystem::create_directories(folder.path("real/" + gameplay + "decals"));
    folder.link("real/" + gameplay + "decals/out", folder.path("private"));
    folder.link("mod", folder.path("real"));

    const DocumentPtr alone = require(open_document(folder.path("mod/Maps/test.bin")));
    const Scene scene(alone->map());
    EXPECT_NE((render_image(scene, {alone->map().canvas})[{16, 16}]), red);
    EXPECT_THAT(scene.problems(), ElementsAre(testing::Field(&Finding::code, "outside-mod")));
    const DocumentPtr allowed = require(
        open_document(folder.path("mod/Maps/test.bin"), {.assets = {require(File::open(folder.path("private")))}}));
    EXPECT_EQ((render_image(allowed->map())[{16, 16}]), red);
}

TEST_F(CelesteMod, AMapIsNamedAsItsFoldersSpellIt) {
    // A file that is renamed once it is found has the name that was typed, as on a system that ignores case.
    const test::TempFolder folder;
    folder.write("Maps/me/cave-b.bin", "");
    const File typed = require(File::open(folder.path("Maps/me/cave-b.bin")));
    std::filesystem::remove(folder.path("Maps/me/cave-b.bin"));
    folder.write("Maps/me/Cave-B.bin", "");
    folder.write("Maps/me/Cave.bin", "");
    EXPECT_EQ(map_name(typed), "me/Cave-B");
    EXPECT_EQ(sides_of(typed).front().name(), "Cave.bin");
}

}  // namespace

}  // namespace tw::celeste::fixtures
