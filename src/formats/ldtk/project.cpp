#include "project.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <tilewright/core/parallel.hpp>

#include "entity_reader.hpp"

namespace tw::ldtk {

namespace {

std::optional<Finding> staleness_of(const ShownLayer& layer, const Map& map, const std::string& room, Version version) {
    const Dialect own = layer.rules->tiler().dialect;
    const std::vector<Cell> stale = layer.rules->stale_cells(map, own);
    if (stale.empty()) return std::nullopt;
    const Place place = place_in(room, layer.instance.json, stale.front());
    // LDtk keeps a layer's tiles until something there is edited, so they may be much older than the file.
    const auto explains = [&](Dialect other) { return other != own && layer.rules->stale_cells(map, other).empty(); };
    if (version < Version{0, 6, 0} ||
        std::ranges::any_of(std::array{Dialect::first, Dialect::every_flip, Dialect::flips_seeded, Dialect::blocks},
                            explains))
        return Finding{
            Severity::note, "other-version-tiles", place,
            fmt::format("the tiles of layer {} were made by another version of LDtk; running its rules changes {}",
                        layer.instance.name, counted(stale.size(), "cell"))};
    return Finding{Severity::warning, "stale-auto-layer", place,
                   fmt::format("the stored tiles of layer {} are not what its rules give in {}", layer.instance.name,
                               counted(stale.size(), "cell")),
                   "Games show only the stored tiles. `tilewright rules` brings them up to date."};
}

}  // namespace

JsonPtr read_json(const File& file) { return std::make_shared<const JsonFile>(require(file.read()), file.display()); }

ShownProject::ShownProject(Json project, const File& project_file, std::shared_ptr<const Definitions> defined,
                           const std::vector<Json>& level_texts, Loader& loader, Map& map)
    : definitions(std::move(defined)), art(project, project_file, loader, map) {
    if (level_texts.empty()) refuse("not-a-map", project.place(), "the project has no levels");
    map.grid.cell = {definitions->grid_size, definitions->grid_size};
    for (const Room& room : map.rooms) {
        map.canvas = map.canvas.united(room.area);
        map.cells = map.cells.united(room.cells);
    }
    LevelReader reader(*definitions, art, map);
    // Kept as results, so that the first fault in the file is the one reported.
    std::vector<Result<std::vector<StoredLayer>>> waiting(pipeline_slots());
    ordered_pipeline(
        level_texts.size(),
        [&](std::size_t index, std::size_t slot) {
            waiting[slot] =
                attempt([&] { return stored_layers(level_texts[index], *definitions, map.rooms[index].area.size()); });
        },
        [&](std::size_t index, std::size_t slot) {
            levels.push_back(reader.read(level_texts[index], index, require(std::move(waiting[slot]))));
        });
    art.add_extras_to(map);
    errors = reader.errors();
    reading_faults = reader.faults();
}

Findings ShownProject::faults(const Map& map, bool has_all_levels) const {
    Findings found = reading_faults;
    for (const LayerDefinition& layer : definitions->layers | std::views::values)
        if (layer.rules && layer.rules->fault) found.push_back(*layer.rules->fault);
    ReferenceCheck references;
    for (const auto& [level, room] : std::views::zip(levels, map.rooms)) {
        const Result<> checked = attempt([&] {
            references.add_level(level.json, room.name);
            for (const ShownLayer& layer : level.layers | std::views::reverse)
                if (layer.rules && !layer.rules->tiler().list->fault &&
                    art.atlas(*layer.instance.tileset)->knows_opacity())
                    if (std::optional<Finding> stale = staleness_of(layer, map, room.name, definitions->version))
                        found.push_back(*std::move(stale));
        });
        if (!checked) found.push_back(checked.error());
    }
    found.append_range(references.faults(has_all_levels));
    return found;
}

}  // namespace tw::ldtk
