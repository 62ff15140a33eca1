// The input holds a saved game of the example village, a recording of input, and a selector.
#include <filesystem>

#include <fmt/format.h>
#include <unistd.h>

#include <tilewright/core/output_file.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/game/input.hpp>
#include <tilewright/game/world.hpp>

#include "target.hpp"

namespace tw::fuzz {

namespace {

Result<> load_game(std::string_view bytes) {
    static const std::string path =
        generic_path(std::filesystem::temp_directory_path() / fmt::format("tilewright-fuzz-{}.save", getpid()));
    World world = expect_done(World::open(source_file("examples/village/Data/Map001.rvdata2"), {}));
    expect_done(write_file(path, bytes, Durability::cached));
    const Result<Properties> values = world.load(path);
    std::filesystem::remove(path);
    if (!values) return std::unexpected(values.error());

    DrawList list;
    world.draw(list, {.size = {320, 180}}, std::chrono::seconds(1));
    const std::size_t things = world.within(to_rectf(world.map().canvas)).size();
    world.in_cell(world.start());
    expect_done(world.save(path, *values));
    expect_done(world.load(path));
    std::filesystem::remove(path);
    expect(world.within(to_rectf(world.map().canvas)).size() == things, "saving again changed what there is");
    return {};
}

Result<> replay(std::string_view text) {
    return Recording::parse(text, "input.txt").transform([](const Recording& recording) {
        expect(expect_done(Recording::parse(recording.text(), "again.txt")).entries == recording.entries,
               "a recording does not read back");
        Input input;
        for (const Recording::Entry& entry : recording.entries) input.apply(entry.event);
    });
}

Result<> pick_out(std::string_view text) {
    return parse_selector(text).transform([](const Selector& selector) {
        expect(parse_selector(to_string(selector)) == selector, "a selector does not read back");
    });
}

Result<> play(std::string_view input) {
    Result<> outcome;
    for (const auto read : {load_game, replay, pick_out})
        if (const std::string_view bytes = take_file(input); !bytes.empty())
            if (Result<> done = read(bytes); !done) outcome = std::move(done);
    return outcome;
}

}  // namespace

Target game_target() { return {"game", play}; }

}  // namespace tw::fuzz
