#include <tilewright/tools/check.hpp>

#include "support/support.hpp"

namespace tw::checking::tests {

namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

constexpr std::string_view cart = "pico-8 cartridge\nversion 41\n__map__\n";

constexpr Kind whole{.name = "file"};

/// Says whatever it is told to.
class Staged final : public Document {
public:
    Staged(const Findings& read, Findings checked)
        : Document(*File::in_memory({{"a", ""}}).find("a")), checked_(std::move(checked)) {
        for (const Finding& finding : read) report(finding);
    }
    std::string kind() const override { return "staged"; }
    Findings own_check() const override { return checked_; }
    Record read_records() const override { return Record(whole); }
    std::vector<EncodedFile> write(const Revision& /*revision*/) const override { return {}; }

private:
    Findings checked_;
};

TEST(Check, OneUnreadableFileDoesNotStopTheOthers) {
    const File folder = File::in_memory({{"b.p8", "nonsense"},
                                         {"a.p8", std::string(cart) + "01\n"},
                                         {"c.p8", std::string(cart)},
                                         {"notes.txt", "hello"}});
    Loader loader;
    const CheckReport report = check_files({folder, *folder.find("a.p8")}, loader);
    EXPECT_EQ(report.files, 3);
    EXPECT_THAT(report.findings, ElementsAre(Field(&Finding::code, "row-length"), Field(&Finding::code, "bad-cart")));
    EXPECT_EQ(report.count(Severity::error), 1);
}

TEST(Check, TheManualsExampleListsFindings) {
    const File mod = File::in_memory({{"b.p8", "nonsense"}});
    std::string text;
    tw::Loader loader;
    const tw::CheckReport report = tw::check_files({mod}, loader);
    for (const tw::Finding& finding : report.findings) text += to_string(finding) + "\n";
    EXPECT_THAT(text, HasSubstr("b.p8:1: error: "));
}

TEST(Check, AFolderWithNothingToCheckIsAnError) {
    Loader loader;
    EXPECT_THAT(check_files({File::in_memory({{"notes.txt", "hello"}})}, loader).findings,
                ElementsAre(Field(&Finding::code, "nothing-to-check")));
}

TEST(Check, SaysEachThingOnceAndCountsLongRuns) {
    Findings walls;
    for (int x = 0; x < 10; ++x)
        walls.push_back({Severity::warning, "wall", {.room = "a-01", .cell = Cell{x, 0}}, "an invisible wall"});
    const Staged document({walls[0]}, walls);
    const Findings found = check_document(document);
    ASSERT_EQ(found.size(), 3);
    EXPECT_EQ(found[0].place.file, document.file().display());
    EXPECT_EQ(found[1].place.cell, (Cell{1, 0}));
    EXPECT_EQ(found[2].message, "an invisible wall (and 7 more like it, the last at a-01 9,0)");
    EXPECT_EQ(check_document(document, {.most_repeats = 0}).size(), 10);
}

TEST(Check, MissingArtIsOneErrorAndStockArtANote) {
    Staged document({}, {});
    const Finding own{Severity::error, "missing-art", {"a"}, "no picture"};
    const Finding stock{Severity::error, "missing-stock-art", {"b"}, "only the game has"};
    document.map().add_tileset(
        Tileset{.sheets = {Sheet::stand_in("x", {1, 1}, own), Sheet::stand_in("dirt", {1, 1}, stock)}});
    document.map().add_layer({.content = ImageLayer{Sheet::stand_in("sky", {1, 1}, own)}});
    const Findings found = check_document(document);
    EXPECT_THAT(found,
                ElementsAre(Field(&Finding::severity, Severity::error), Field(&Finding::severity, Severity::note)));
    EXPECT_THAT(found.at(0).message, HasSubstr("sky, x"));
}

}  // namespace

}  // namespace tw::checking::tests
