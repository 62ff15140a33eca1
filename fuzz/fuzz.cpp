// libFuzzer targets for the parsers, chosen with --target=NAME. The input replaces files of a small project in memory,
// and whatever opens is then checked, described, drawn and saved.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>

#include <fmt/core.h>

#include <tilewright/render/renderer.hpp>
#include <tilewright/tools/check.hpp>
#include <tilewright/tools/dump.hpp>
#include <tilewright/tools/info.hpp>

namespace tw::fuzz {

namespace {

struct Target {
    std::string_view name;
    std::string_view project;  ///< Below the project's root.
    /// The file that the input becomes. An input that starts with `{` or a PNG's first byte becomes `other_form`.
    std::string_view file;
    std::string_view other_form;
    std::string_view opened;  ///< If that is not the file itself.
};

constexpr std::array targets{
    Target{"marshal", "examples/village", "Data/Map001.rvdata2", "Data/Map001.json"},
    Target{"tilesets", "examples/village", "Data/Tilesets.rvdata2", "", "Data/Map002.rvdata2"},
    Target{"celeste-map", "examples/cave", "Maps/cave.bin"},
    Target{"celeste-masks", "fuzz/project", "rules.xml", "", "grid.txt"},
    Target{"celeste-atlas", "fuzz/project", "Graphics/Atlases/Gameplay.meta", "", "grid.txt"},
    Target{"cart", "fuzz/project", "cart.p8", "cart.p8.png"},
    Target{"digit-map", "fuzz/project", "maps/map1.txt"},
    Target{"tiled", "fuzz/project", "map.tmx", "map.tmj"},
    Target{"ldtk", "fuzz/project", "world.ldtk"},
};

/// An atlas is two files, so one input holds both.
constexpr std::string_view page_marker = "\nPAGE\n";

struct Setup {
    Target target;
    std::map<std::string, std::string> files;
};

Setup& setup() {
    static Setup chosen;
    return chosen;
}

void exercise(const Document& document) {
    check_document(document);
    to_json(summarize(document));
    if (!document.has_map()) return;
    const Map& map = document.map();
    const Scene scene(map);
    const Point corner = map.rooms.empty() ? map.canvas.origin() : map.rooms.front().area.origin();
    render_image(scene, {Rect::at(corner, {96, 64}), std::chrono::seconds(1), true});
    // The text of a huge but nearly empty map is rightly huge.
    if (map.cells.size().area() < 1 << 14) to_text(dump(document));
}

void run(std::string_view input) {
    const Target& target = setup().target;
    std::map<std::string, std::string> files = setup().files;
    if (const std::size_t split = input.find(page_marker);
        target.name == "celeste-atlas" && split != std::string_view::npos) {
        files["Graphics/Atlases/Gameplay0.data"] = input.substr(split + page_marker.size());
        input = input.substr(0, split);
    }
    const bool other = !target.other_form.empty() && (input.starts_with('{') || input.starts_with('\x89'));
    const std::string name(other ? target.other_form : target.file);
    files[name] = input;

    const File root = File::in_memory(std::move(files));
    Loader loader({.rules = target.opened == "grid.txt" ? root.find("rules.xml") : std::nullopt});
    if (!target.opened.empty())
        if (const auto served = loader.open(*root.find(target.opened))) exercise(**served);

    const auto document = loader.open(*root.find(name));
    if (!document) return;
    exercise(**document);
    if (const auto saved = (*document)->encode(); saved && saved->front().bytes != input) {
        fmt::print(stderr, "an unedited document did not keep its bytes\n");
        std::abort();
    }
}

}  // namespace

}  // namespace tw::fuzz

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer names and types these.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    for (const tw::fuzz::Target& target : tw::fuzz::targets) {
        if (std::count(*argv, *argv + *argc, fmt::format("--target={}", target.name)) == 0) continue;
        tw::fuzz::setup().target = target;
        const tw::File project = require(tw::File::open(fmt::format("{}/{}", TILEWRIGHT_SOURCE_DIR, target.project)));
        for (const tw::File& file : project.files_below())
            tw::fuzz::setup().files[file.path_from(project)] = require(file.read());
        return 0;
    }
    fmt::print(stderr, "name one of the folders in fuzz/seeds with --target=NAME\n");
    std::_Exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    tw::with_threads(1, [&] { tw::fuzz::run({reinterpret_cast<const char*>(data), size}); });
    return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
