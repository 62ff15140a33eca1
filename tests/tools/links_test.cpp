#include "tools/links.hpp"

#include <filesystem>

#include "support/support.hpp"

namespace tw::links_test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Links : public testing::Test {
protected:
    void SetUp() override {
        folder.copy_from(test::source_path("examples/village"));
        village = require(open_document(folder.path("Data/Map001.rvdata2")));
        bakery = require(open_document(folder.path("Data/Map002.rvdata2")));
    }

    Link& door() const { return village->map().layers.back().objects()->objects[0].links[0]; }
    static void put(const DocumentPtr& document, Cell cell, std::uint32_t tile) {
        document->map().layer(require(document->map().find_layer("2")))->cells()->tiles.set(cell, {tile});
    }
    Findings check_all() {
        return check_links(std::array<const Document*, 2>{village.get(), bakery.get()}, loader, true);
    }
    Findings check_village() { return check_links(std::array<const Document*, 1>{village.get()}, loader, false); }

    static constexpr std::uint32_t barrel = 6;
    test::TempFolder folder;
    Loader loader;
    DocumentPtr village;
    DocumentPtr bakery;
};

MATCHER_P2(is, severity, code, "") { return arg.severity == severity && arg.code == code; }

TEST_F(Links, ASoundProjectHasNoFindings) { EXPECT_THAT(check_all(), IsEmpty()); }

TEST_F(Links, ALinkOffAMapIsAnErrorAtTheObject) {
    door().cell = {17, 3};
    const Findings findings = check_village();
    ASSERT_THAT(findings, ElementsAre(is(Severity::error, "link-off-map")));
    EXPECT_EQ(findings[0].place.cell, (Cell{15, 5}));
    EXPECT_THAT(findings[0].message, HasSubstr("17,3 on Map002.rvdata2, which is only 17x13"));
}

TEST_F(Links, ALinkIntoAWallIsAWarningUnlessACutsceneUsesIt) {
    door().cell = {0, 0};
    EXPECT_THAT(check_all(), ElementsAre(is(Severity::warning, "link-into-wall")));
    door().active = false;
    EXPECT_THAT(check_all(), ElementsAre(is(Severity::note, "link-into-wall")));
}

TEST_F(Links, LinksIntoACutscenesWallsComeToOneNote) {
    door().cell = {0, 0};
    village->map().layers.back().objects()->objects[1].links = {door()};
    bakery->map().layers.back().objects()->objects[1].starts_scene = true;
    const Findings findings = check_all();
    ASSERT_THAT(findings, ElementsAre(is(Severity::note, "link-into-wall")));
    EXPECT_THAT(findings[0].message, HasSubstr("and 1 more"));
}

TEST_F(Links, ALinkToAMissingMapIsAnError) {
    std::filesystem::remove(folder.path("Data/Map002.rvdata2"));
    EXPECT_THAT(check_village(), ElementsAre(is(Severity::error, "link-to-nowhere")));
}

TEST_F(Links, WhatNoEntranceReachesIsFoundOnlyInAWholeProject) {
    put(village, {3, 4}, 0);
    const Findings findings = check_all();
    ASSERT_THAT(findings, ElementsAre(is(Severity::warning, "out-of-reach")));
    EXPECT_THAT(findings[0].message, HasSubstr("\"Scout\" at 1,1"));
    EXPECT_THAT(check_village(), IsEmpty());
}

TEST_F(Links, AnObjectIsReachedAcrossACounter) {
    put(bakery, {7, 4}, barrel);
    put(bakery, {7, 5}, barrel);
    EXPECT_THAT(check_all(), IsEmpty());
    put(bakery, {5, 7}, barrel);
    EXPECT_THAT(check_all(), ElementsAre(is(Severity::warning, "out-of-reach")));
}

}  // namespace tw::links_test
