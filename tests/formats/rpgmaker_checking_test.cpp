// What `check` must not hold against a game that works.
#include <tilewright/tools/check.hpp>

#include "rpgmaker_project.hpp"

namespace tw::rpg::checking_test {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::uint32_t land = 1536;
constexpr std::uint32_t sea = 2048;

/// Two shores with a strait between them, and someone to talk to on the far one.
Sketch strait() {
    Sketch sketch(Engine::mv, {5, 1});
    sketch.has_art = true;
    std::ranges::copy(std::array{land, sea, sea, land, land}, sketch.data.begin());
    sketch.flags[land] = 0x600;
    sketch.flags[sea] = 0x80f;
    sketch.add_event({4, 0}, {Properties{{"list", List{command(101, {})}}}});
    return sketch;
}

/// The codes for a project whose second map is the strait, and whose first runs these commands in one cell.
std::vector<std::string> faults_with(Cell cell, List commands, const std::map<std::string, std::string>& more = {}) {
    Sketch first = strait();
    first.events.resize(1);
    first.add_event(cell, {Properties{{"list", std::move(commands)}}});
    first.extra = more;
    first.extra["Data/Map002.json"] = strait().files().at("Data/Map001.json");
    first.extra["Data/MapInfos.json"] = "[null]";
    Loader loader;
    std::vector<std::string> codes;
    for (const Finding& finding : check_files({File::in_memory(first.files())}, loader).findings)
        codes.push_back(finding.code);
    return codes;
}

Value transfer_to(int x) { return command(201, {0, 2, x, 0, 0, 0}); }

TEST(RpgMakerCheck, AVehicleThatAnotherMapPlacesReachesTheFarShore) {
    EXPECT_THAT(faults_with({0, 0}, {transfer_to(0)}), ElementsAre("out-of-reach"));
    EXPECT_THAT(faults_with({0, 0}, {command(202, {0, 0, 2, 1, 0}), transfer_to(0)}), IsEmpty());
}

TEST(RpgMakerCheck, ATransferFromWaterToWaterIsMadeByShip) {
    EXPECT_THAT(faults_with({1, 0}, {transfer_to(1)}), IsEmpty());
    EXPECT_THAT(faults_with({0, 0}, {transfer_to(1)}), ElementsAre("link-into-wall"));
}

TEST(RpgMakerCheck, CommonEventsBringWalkersAndVehiclesToo) {
    const auto with_common = [](const Value& step) {
        const List events{{}, Properties{{"name", "Warp"}, {"list", List{step}}}};
        return faults_with({0, 0}, {transfer_to(0)}, {{"Data/CommonEvents.json", to_json(events)}});
    };
    EXPECT_THAT(with_common(transfer_to(3)), IsEmpty());
    EXPECT_THAT(with_common(command(202, {0, 0, 2, 1, 0})), IsEmpty());
    EXPECT_THAT(with_common(transfer_to(9)), testing::Contains("link-off-map"));
}

TEST(RpgMakerCheck, TextUnderTheEnginesExtensionMattersOnlyInTheDatabase) {
    Sketch sketch(Engine::xp);
    sketch.has_art = true;
    sketch.extra = {{"Data/MapInfos.rxdata", std::string("\x04\x08{\x00", 4)},
                    {"Text/Items.rxdata", "Potion"},
                    {"Data/Credits.rxdata", "Thanks"}};
    const auto errors = [&] {
        Loader loader;
        return check_files({File::in_memory(sketch.files())}, loader).count(Severity::error);
    };
    EXPECT_EQ(errors(), 0);
    sketch.extra["Data/Items.rxdata"] = "Potion";
    EXPECT_EQ(errors(), 1);
}

}  // namespace tw::rpg::checking_test
