// The input replaces files of a small project in memory. Whatever opens is checked, described, drawn and saved, and
// then edited, saved and opened again.
#include <algorithm>

#include <tilewright/formats/scenarios.hpp>
#include <tilewright/render/renderer.hpp>
#include <tilewright/tools/check.hpp>
#include <tilewright/tools/dump.hpp>
#include <tilewright/tools/info.hpp>
#include <tilewright/tools/rules.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/shapes.hpp>

#include "target.hpp"

namespace tw::fuzz {

namespace {

struct Replacement {
    std::vector<std::string_view> files;  ///< What the input's files become, in order. An empty one replaces nothing.
    std::string_view other_form;          ///< What the first becomes if it starts with `{` or as a PNG does.
    std::string_view served;              ///< A map that uses the files, if they are no maps themselves.
    std::vector<std::string_view> examples;
};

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

    const DocumentPtr reopened = expect_done(loader.open(document.file(), saved->front().bytes));
    const Layer* twin = reopened->map().layer(layer->id);
    expect(twin && twin->cells() &&
               (cells.authored == Authored::values ? twin->cells()->values == cells.values
                                                   : twin->cells()->tiles == cells.tiles),
           "an edited document did not keep its cells");
}

Result<> rerun_rules(Document& document, Loader& loader) {
    if (document.map().cells.size().area() > 1 << 12) return {};
    return run_rules(document).transform([&](const RulesOutcome& outcome) {
        if (outcome.changed) expect_done(loader.open(document.file(), expect_done(document.encode()).front().bytes));
    });
}

class FileHarness {
public:
    explicit FileHarness(Replacement replacement) : replacement_(std::move(replacement)) {}

    Result<> operator()(std::string_view input) {
        if (files_.empty()) files_ = project_files(replacement_.examples);
        return replacement_.files.size() == 1 && replacement_.served.empty() ? open_alone(input) : open_together(input);
    }

private:
    Result<> open_alone(std::string_view input) {
        // What maps share is read once for many runs, but a loader keeps all that it was ever asked for.
        constexpr int runs_to_a_loader = 500;
        const std::string_view other = replacement_.other_form;
        if (runs_++ % runs_to_a_loader == 0) {
            files_.try_emplace(std::string(replacement_.files.front()));
            if (!other.empty()) files_.try_emplace(std::string(other));
            start_project(files_);
        }
        const bool is_other = !other.empty() && (input.starts_with('{') || input.starts_with('\x89'));
        return open(*root_.find(is_other ? other : replacement_.files.front()), input);
    }

    Result<> open_together(std::string_view input) {
        Files given;
        for (const std::string_view name : replacement_.files)
            if (const std::string_view bytes = take_file(input); !bytes.empty()) given[std::string(name)] = bytes;
        Files files = given;
        files.insert(files_.begin(), files_.end());
        start_project(std::move(files));

        Result<> outcome = replacement_.served.empty() ? Result<>() : serve();
        for (const auto& [name, bytes] : given) {
            const File file = *root_.find(name);
            const Result<> opened = name.ends_with(".scen") ? load_scenarios(file).transform([](const auto& /*all*/) {})
                                                            : open(file, bytes);
            // What is no document shows its faults in the map that it serves.
            if (outcome && !opened && opened.error().code != "not-a-map") outcome = opened;
        }
        return outcome;
    }

    void start_project(Files files) {
        root_ = File::in_memory(std::move(files));
        loader_ = Loader({.rules = replacement_.served == "grid.txt" ? root_.find("rules.xml") : std::nullopt});
    }

    Result<> open(const File& file, std::string_view bytes) {
        const auto document = loader_.open(file, std::string(bytes));
        if (!document) return std::unexpected(document.error());
        exercise(**document);
        const auto saved = (*document)->encode();
        if (!saved) return {};
        expect(saved->front().bytes == bytes, "an unedited document did not keep its bytes");
        edit_and_reopen(**document, loader_);
        return rerun_rules(**document, loader_);
    }

    Result<> serve() {
        const auto map = loader_.open(*root_.find(replacement_.served));
        if (!map) return std::unexpected(map.error());
        exercise(**map);
        if (!replacement_.examples.empty()) loader_.open_project(root_);
        if (!(*map)->findings().empty()) return std::unexpected((*map)->findings().front());
        return rerun_rules(**map, loader_);
    }

    Replacement replacement_;
    Files files_;
    File root_ = File::in_memory({});
    Loader loader_;
    std::int64_t runs_ = 0;
};

}  // namespace

std::vector<Target> file_targets() {
    const auto target = [](std::string_view name, Replacement replacement) {
        return Target{name, FileHarness(std::move(replacement))};
    };
    return {
        target("marshal",
               {.files = {"Data/Map001.rvdata2"}, .other_form = "Data/Map001.json", .examples = {"village"}}),
        target("rpgmaker-project",
               {.files = {"Data/Tilesets.rvdata2", "Data/System.rvdata2", "Data/MapInfos.rvdata2", "Game.ini"},
                .served = "Data/Map002.rvdata2",
                .examples = {"village"}}),
        target("celeste-map", {.files = {"Maps/cave.bin"}, .examples = {"cave"}}),
        target("celeste-mod",
               {.files = {"everest.yaml", "DecalRegistry.xml", "Graphics/AnimatedTiles.xml", "Maps/cave.meta.yaml"},
                .served = "Maps/cave.bin",
                .examples = {"cave"}}),
        target("celeste-masks", {.files = {"rules.xml"}, .served = "grid.txt"}),
        target("celeste-atlas",
               {.files = {"Graphics/Atlases/Gameplay.meta", "Graphics/Atlases/Gameplay0.data"}, .served = "grid.txt"}),
        target("cart", {.files = {"cart.p8"}, .other_form = "cart.p8.png"}),
        target("text-grids", {.files = {"maps/map1.txt", "maze.map", "maze.map.scen"}}),
        target("tiled", {.files = {"map.tmx"}, .other_form = "map.tmj"}),
        target("tiled-project", {.files = {"town/town.tiled-project", "town/types.xml", "town/ground.tsx",
                                           "town/chest.tx", "town/land.world"},
                                 .served = "town/town.tmx"}),
        target("automapping", {.files = {"town/rules.txt", "town/paths.tmx"}, .served = "town/town.tmx"}),
        target("ldtk", {.files = {"world.ldtk"}}),
        target("godot", {.files = {"tiles.tres"}}),
    };
}

}  // namespace tw::fuzz
