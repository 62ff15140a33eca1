// The input's first letter picks a file of the project, and the rest says how to change it: as the choices of random
// edits, or as a script.
#include <algorithm>
#include <array>

#include <tilewright/core/limits.hpp>
#include <tilewright/tools/paint.hpp>

#include "formats/law_trials.hpp"
#include "target.hpp"

namespace tw::fuzz {

namespace {

constexpr std::array subjects{
    "town/town.tmx", "rules.ldtk", "Maps/cave.bin",   "Data/Map002.rvdata2",  "Data/Map001.json",
    "diamonds.tmj",  "hexes.tmx",  "town/ground.tsx", "town/land.world",      "cart.p8",
    "maps/map1.txt", "tiles.tres", "rules.xml",       "Data/Tilesets.rvdata2"};

File changeable_project() {
    Files files = project_files({"village", "cave"});
    for (const std::string_view seed :
         {"ldtk/rules.ldtk", "tiled/diamonds.tmj", "tiled/hexes.tmx", "cart/cart.p8", "godot/tiles.tres"}) {
        const File file = *source_file("fuzz/seeds").find(seed);
        files[file.name()] = require(file.read());
    }
    files["Data/Map001.json"] = require(source_file("fuzz/seeds/marshal/Map001.json").read());
    files["maps/map1.txt"] = require(source_file("fuzz/seeds/text-grids/map1.txt").read());
    return File::in_memory(std::move(files));
}

/// `a` is the first.
File take_subject(std::string_view& input) {
    static const File project = changeable_project();
    const auto letter = static_cast<unsigned char>(input.empty() ? 0 : input.front() - 'a');
    if (!input.empty()) input.remove_prefix(1);
    return *project.find(subjects[letter % subjects.size()]);
}

/// An edit takes about six choices.
test::Trials trials_for(std::string_view choices) {
    return {.edits = static_cast<int>(std::min<std::size_t>(1 + choices.size() / 6, 16))};
}

Result<> edit_at_random(std::string_view input) {
    const File file = take_subject(input);
    expect_done(test::try_edits(file, trials_for(input), test::Dice(input)));
    return {};
}

Result<> merge_at_random(std::string_view input) {
    const File file = take_subject(input);
    const std::string_view first_half = input.substr(0, input.size() / 2);
    const test::Trials trials = trials_for(first_half);
    const test::Dice ours(first_half);
    const test::Dice theirs(input.substr(first_half.size()));
    switch (input.size() % 3) {
        case 0: expect_done(test::try_one_sided_merge(file, trials, ours)); break;
        case 1: expect_done(test::try_merge(file, trials, ours, theirs)); break;
        default: expect_done(test::try_any_merge(file, trials, ours, theirs));
    }
    return {};
}

/// A script that asks for a large map is rightly slow, unless it asks for more than may be.
bool may_be_slow(std::string_view script) {
    std::int64_t number = 0;
    for (const char c : std::string(script) + '\n') {
        const bool is_digit = c >= '0' && c <= '9';
        if (!is_digit && number > 400 && number <= limits::pixel_coordinate) return true;
        number = is_digit ? std::min(number * 10 + (c - '0'), std::int64_t{1} << 40) : 0;
    }
    return false;
}

Result<> run_script(std::string_view input) {
    const File file = take_subject(input);
    if (may_be_slow(input)) return {};
    const DocumentPtr document = expect_done(Loader().open(file));
    const Result<std::size_t> done = run_paint_script(*document, parse_paint_script(input, "script.txt"));
    const Result<std::vector<EncodedFile>> saved = document->encode();
    if (!done) {
        expect(saved && saved->front().bytes == file.read(), "a script that failed left a change");
        return std::unexpected(done.error());
    }
    return saved.transform([&](const auto& files) { expect_done(Loader().open(file, files.front().bytes)); });
}

}  // namespace

std::vector<Target> change_targets() {
    return {{"edits", edit_at_random}, {"merges", merge_at_random}, {"scripts", run_script}};
}

}  // namespace tw::fuzz
