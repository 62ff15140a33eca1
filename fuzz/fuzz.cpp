// libFuzzer targets for the parsers, chosen with --target=NAME. The input replaces files of a small project in memory,
// and whatever opens is then checked, described, drawn and saved, and then edited, saved and opened again.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>

#include <fmt/format.h>

#include <tilewright/codec/aseprite.hpp>
#include <tilewright/render/renderer.hpp>
#include <tilewright/tools/check.hpp>
#include <tilewright/tools/dump.hpp>
#include <tilewright/tools/info.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/shapes.hpp>

namespace tw::fuzz {

namespace {

struct Target {
    std::string_view name;
    std::string_view example;  ///< A folder whose files are added to those of fuzz/project.
    /// The file that the input becomes. An input that starts with `{` or a PNG's first byte becomes `other_form`.
    std::string_view file;
    std::string_view other_form;
    std::string_view served;  ///< A map that uses the file, if that is no map itself.
};

constexpr std::array targets{
    Target{"marshal", "examples/village", "Data/Map001.rvdata2", "Data/Map001.json"},
    Target{"tilesets", "examples/village", "Data/Tilesets.rvdata2", "", "Data/Map002.rvdata2"},
    Target{"celeste-map", "examples/cave", "Maps/cave.bin"},
    Target{"celeste-masks", "", "rules.xml", "", "grid.txt"},
    Target{"celeste-atlas", "", "Graphics/Atlases/Gameplay.meta", "", "grid.txt"},
    Target{"cart", "", "cart.p8", "cart.p8.png"},
    Target{"digit-map", "", "maps/map1.txt"},
    Target{"tiled", "", "map.tmx", "map.tmj"},
    Target{"ldtk", "", "world.ldtk"},
    Target{"godot", "", "tiles.tres"},
    Target{"aseprite", "", "sheet.aseprite"},
};

/// An atlas is two files, so one input holds both.
constexpr std::string_view page_marker = "\nPAGE\n";

File source_file(std::string_view path) {
    return require(File::open(fmt::format("{}/{}", TILEWRIGHT_SOURCE_DIR, path)));
}

void exercise(const Document& document) {
    check_document(document);
    to_json(summarize(document));
    if (!document.has_map()) {
        to_text(dump(document));
        return;
    }
    const Map& map = document.map();
    const Scene scene(map);
    const Point corner = map.rooms.empty() ? map.canvas.origin() : map.rooms.front().area.origin();
    render_image(scene, {Rect::at(corner, {96, 64}), std::chrono::seconds(1), true});
    // The text of a huge but nearly empty map is rightly huge.
    if (map.cells.size().area() < 1 << 12) to_text(dump(document));
}

void expect(bool holds, std::string_view complaint) {
    if (holds) return;
    fmt::print(stderr, "{}\n", complaint);
    std::abort();
}

/// Changes the middle cell of the first layer that has one. Saving may be refused, but must not lose or spoil a cell.
void edit_and_reopen(Document& document, Loader& loader) {
    Map& map = document.map();
    const auto layer = std::ranges::find_if(map.layers, is_paintable);
    if (layer == map.layers.end() || map.cells.size().area() > 1 << 16) return;
    const CellLayer& cells = *layer->cells();
    const CellRect area = map.rooms.empty() ? cells.bounds : map.rooms.front().cells;
    const std::uint32_t number = cells.authored_at(area.center()) != 0 ? 0 : cells.authored_at(area.origin());
    if (!paint(map, layer->id, area.center(), Ink::exact(number))) return;
    const auto saved = document.encode();
    if (!saved || saved->size() > 1) return;

    const auto reopened = loader.open(document.file(), saved->front().bytes);
    expect(reopened.has_value(), reopened ? "" : "an edited document does not open: " + to_string(reopened.error()));
    const Layer* twin = (*reopened)->map().layer(layer->id);
    expect(twin && twin->cells() &&
               (cells.authored == Authored::values ? twin->cells()->values == cells.values
                                                   : twin->cells()->tiles == cells.tiles),
           "an edited document did not keep its cells");
}

Result<> play_frames(std::string_view input) {
    return attempt([&] {
        const Aseprite art = require(Aseprite::read(std::string(input), "sheet.aseprite"));
        for (const Aseprite::Tag& tag : art.tags())
            expect(art.frame_at(tag, std::chrono::seconds(7)) < art.durations().size(), "a tag left the frames");
        // A vast canvas is rightly slow.
        if (art.sheet_size().area() < 1 << 16)
            expect(require(art.sheet()).size() == art.sheet_size(), "a sheet has another size");
    });
}

class Harness {
public:
    explicit Harness(const Target& target) : target_(target) {
        for (const std::string_view folder : {std::string_view("fuzz/project"), target.example}) {
            if (folder.empty()) continue;
            const File project = source_file(folder);
            for (const File& file : project.files_below()) files_[file.path_from(project)] = require(file.read());
        }
        files_.try_emplace(std::string(target.file));
        if (!target.other_form.empty()) files_.try_emplace(std::string(target.other_form));
    }

    /// Gives the reason if the input does not open.
    Result<> run(std::string_view input) {
        // What maps share is read once for many runs, but a loader keeps all that it was ever asked for.
        constexpr int runs_to_a_loader = 500;
        if (target_.name == "aseprite") return play_frames(input);
        if (!target_.served.empty()) return serve(input);
        if (runs_++ % runs_to_a_loader == 0) start_project(files_);
        return open(input);
    }

private:
    Result<> open(std::string_view input) {
        const bool other = !target_.other_form.empty() && (input.starts_with('{') || input.starts_with('\x89'));
        const auto document = loader_->open(*root_.find(other ? target_.other_form : target_.file), std::string(input));
        if (!document) return std::unexpected(document.error());
        exercise(**document);
        const auto saved = (*document)->encode();
        expect(!saved || saved->front().bytes == input, "an unedited document did not keep its bytes");
        if (saved) edit_and_reopen(**document, *loader_);
        return {};
    }

    void start_project(std::map<std::string, std::string> files) {
        root_ = File::in_memory(std::move(files));
        loader_.emplace(LoadOptions{.rules = target_.served == "grid.txt" ? root_.find("rules.xml") : std::nullopt});
    }

    /// Puts the input into the project and opens the map that uses it.
    Result<> serve(std::string_view input) {
        std::map<std::string, std::string> files = files_;
        if (const std::size_t split = input.find(page_marker);
            target_.name == "celeste-atlas" && split != std::string_view::npos) {
            files["Graphics/Atlases/Gameplay0.data"] = input.substr(split + page_marker.size());
            input = input.substr(0, split);
        }
        files[std::string(target_.file)] = input;
        start_project(std::move(files));
        const auto map = loader_->open(*root_.find(target_.served));
        if (map) exercise(**map);
        if (target_.name != "celeste-atlas") return open(input);
        // An atlas is no document. Its faults show in the map's findings.
        if (!map) return std::unexpected(map.error());
        if (!(*map)->findings().empty()) return std::unexpected((*map)->findings().front());
        return {};
    }

    Target target_;
    std::map<std::string, std::string> files_;
    File root_ = File::in_memory({});
    std::optional<Loader> loader_;
    std::int64_t runs_ = 0;
};

std::optional<Harness>& harness() {
    static std::optional<Harness> chosen;
    return chosen;
}

/// A seed that does not open would leave all but the first lines of its parser untried.
void start(const Target& target) {
    harness().emplace(target);
    for (const File& seed : source_file(fmt::format("fuzz/seeds/{}", target.name)).children()) {
        const Result<> opened = harness()->run(require(seed.read()));
        if (opened) continue;
        fmt::print(stderr, "the seed {} does not open: {}\n", seed.name(), to_string(opened.error()));
        std::_Exit(2);
    }
}

/// Replaces a few of the numbers written in `text`. Changing bytes at random seldom spells one that is extreme.
std::string with_extreme_numbers(std::string text, unsigned seed) {
    constexpr std::array extremes{"0",         "-1",        "1",          "255",        "2048",        "16384",
                                  "-16384",    "65536",     "524288",     "1048576",    "-1048576",    "16777215",
                                  "-16777216", "134217728", "-134217728", "2147483647", "-2147483648", "4294967295",
                                  "0.5",       "0.001",     "1e-300",     "1e300"};
    constexpr std::string_view digits = "0123456789";
    std::minstd_rand random(seed);
    for (auto left = 1 + random() % 3; left > 0; --left) {
        const std::size_t inside = text.find_first_of(digits, random() % (text.size() + 1));
        if (inside == std::string::npos) continue;
        const std::size_t start = text.find_last_not_of("0123456789.-", inside) + 1;
        text.replace(start, text.find_first_not_of(digits, inside) - start, extremes[random() % extremes.size()]);
    }
    return text;
}

}  // namespace

}  // namespace tw::fuzz

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer names and types these.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    for (const tw::fuzz::Target& target : tw::fuzz::targets) {
        if (std::count(*argv, *argv + *argc, fmt::format("--target={}", target.name)) == 0) continue;
        tw::with_threads(1, [&] { tw::fuzz::start(target); });
        return 0;
    }
    fmt::print(stderr, "name one of the folders in fuzz/seeds with --target=NAME\n");
    std::_Exit(2);
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    const bool has_numbers = size > 0 && (data[0] == '<' || data[0] == '{' || data[0] == '[');
    if (!has_numbers || seed % 3 == 0) return LLVMFuzzerMutate(data, size, room);
    return tw::fuzz::with_extreme_numbers({data, data + size}, seed).copy(reinterpret_cast<char*>(data), room);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    tw::with_threads(1,
                     [&] { static_cast<void>(tw::fuzz::harness()->run({reinterpret_cast<const char*>(data), size})); });
    return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
