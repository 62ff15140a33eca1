#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "checks.hpp"
#include "rule_syntax.hpp"
#include "tile_text.hpp"

namespace tw::celeste {

namespace {

enum class CellFault { undefined_id, invisible, empty_pool, undefined_sprite };

/// The cells of one room that have one fault.
struct Sighting {
    Cell first;
    std::size_t count = 0;
    const TilePool* pool = nullptr;
    std::string scan;
};

class CellChecker {
public:
    CellChecker(const TerrainLayer& rules, const Map& map) : rules_(rules), set_(rules.terrain_set()), map_(map) {}

    Findings run(const std::string& file) {
        const Layer& layer = *map_.layer(rules_.id());
        cells_ = rules_.layout().surrounded(layer.cells()->values, rules_.depth());
        rules_.for_each_block(cells_, [&](const Block& block) { look_at(block); });

        Findings found;
        for (const auto& [key, sighting] : sightings_) {
            const auto [room, id, fault] = key;
            Finding finding = describe(fault, id, sighting, layer.name);
            const Cell origin = room ? map_.rooms[*room].cells.origin() : Cell{};
            finding.place = {.file = file, .room = room ? map_.rooms[*room].name : "", .cell = sighting.first - origin};
            if (sighting.count > 1)
                finding.remedy =
                    fmt::format("It is the first of {} here. {}", counted(sighting.count, "cell"), finding.remedy);
            found.push_back(std::move(finding));
        }
        report_own_missing_sheets(found);
        return found;
    }

private:
    std::optional<CellFault> fault_of(TerrainId terrain, Pool pool) const {
        if (terrain > set_.rules().tilesets.size()) return CellFault::undefined_id;
        if (pool.size() == 0) return pool ? CellFault::empty_pool : CellFault::invisible;
        if (std::ranges::any_of(set_.overlays(pool), &Overlay::undefined)) return CellFault::undefined_sprite;
        return std::nullopt;
    }

    void look_at(const Block& block) {
        const TerrainGrid grid = block.grid();
        const Layout& layout = rules_.layout();
        for (Cell cell = block.area.origin(); cell.y < block.area.bottom(); ++cell.y)
            for (cell.x = block.area.x; cell.x < block.area.right(); ++cell.x) {
                const TerrainId terrain = grid.at(cell);
                const Pool pool = block.pools[block.index(cell)];
                const auto fault = terrain == 0 ? std::nullopt : fault_of(terrain, pool);
                if (!fault) continue;
                // Outside the rooms, only what stops the game matters.
                const auto room = layout.room_at(cell);
                if (layout.has_rooms && !room && *fault <= CellFault::invisible) continue;
                Sighting& sighting = sightings_[{room, cells_.at(cell), *fault}];
                if (sighting.count++ == 0) sighting = {cell, 1, set_.pool_of(terrain, pool), scan_at(grid, cell)};
            }
    }

    std::string scan_at(const TerrainGrid& grid, Cell cell) const {
        const TilesetRules* tileset = set_.tileset_of(grid.at(cell));
        std::string scan;
        for (std::size_t i = 0; tileset && std::cmp_less(i, tileset->terrain.scan.area()); ++i)
            scan +=
                tileset->terrain.passes('1', tileset->self, grid.at(cell + tileset->terrain.offset_of(i))) ? '1' : '0';
        return scan;
    }

    Finding describe(CellFault fault, char32_t id, const Sighting& sighting, const std::string& layer) const {
        const RuleFile& file = set_.rules();
        if (fault == CellFault::undefined_id)
            return {Severity::warning,
                    "undefined-id",
                    {},
                    fmt::format("{} has the id {}, which no Tileset defines", layer, quoted(id)),
                    fmt::format("Everest draws a placeholder. Repaint it, or define it in {}.", file.name)};
        const TilesetRules& tileset = *file.find(id);
        const std::string where = fmt::format("{}:{}", file.name, tileset.line);
        if (fault == CellFault::invisible)
            return {Severity::warning,
                    "invisible-wall",
                    {},
                    fmt::format("no rule of {} matches, so the game leaves {}", quoted(id),
                                rules_.depth() == Depth::foreground ? "an invisible wall" : "a hole in the background"),
                    fmt::format("Add a rule at {}:\n{}", where, offer_for(sighting.scan, tileset.terrain.scan))};
        if (fault == CellFault::empty_pool)
            return {Severity::error,
                    "empty-pool",
                    {},
                    fmt::format("{} needs the {} tiles of {}, which has none", layer, sighting.pool->mask, quoted(id)),
                    fmt::format(R"(Add <set mask="{}" tiles="COLUMN,ROW"/> at {}.)", sighting.pool->mask, where)};
        const std::vector<Overlay>& overlays =
            set_.overlays(set_.tiler().pool(tileset.self, sighting.pool - tileset.pools.data()));
        const auto name = std::ranges::find(overlays, true, &Overlay::undefined) - overlays.begin();
        return {Severity::error,
                "undefined-sprite",
                {},
                fmt::format("{} uses the sprite \"{}\", which the animation file does not define", quoted(id),
                            sighting.pool->sprites[name]),
                fmt::format("Define it, or take it out of {}:{}. Spaces count as part of a name.", file.name,
                            sighting.pool->line)};
    }

    /// The game's own sheets are only a note; these are not among them.
    void report_own_missing_sheets(Findings& found) const {
        std::vector<std::string> names;
        int line = 0;
        for (const TilesetRules& tileset : set_.rules().tilesets) {
            if (!set_.source().file || !set_.used().contains(tileset.id) || find_stock_tileset(tileset.path)) continue;
            const Sheet& sheet = *set_.sheet(tileset);
            if (!sheet.is_stand_in() || sheet.problem()->code != "missing-stock-art") continue;
            if (names.empty()) line = tileset.line;
            names.push_back(sheet.name());
        }
        if (!names.empty())
            found.push_back({Severity::warning,
                             "missing-sheet",
                             {set_.rules().name, line},
                             fmt::format("sheets in use are neither the game's nor in this mod: {}", listed(names)),
                             "Put them under Graphics/Atlases/Gameplay, or add --assets with the mod that has them."});
    }

    const TerrainLayer& rules_;
    const TerrainSet& set_;
    const Map& map_;
    Characters cells_;
    std::map<std::tuple<std::optional<std::size_t>, char32_t, CellFault>, Sighting> sightings_;
};

void find_repeated_keys(const Element& element, Place place, Findings& found) {
    if (element.name == "level") place.room = element.text("name");
    for (const Attribute& attribute : element.attributes)
        if (element.find(attribute.key) != &attribute)
            found.push_back({Severity::error, "repeated-attribute", place,
                             fmt::format("a {} has {} twice, so the game refuses the map", element.name, attribute.key),
                             "Open the map in an editor and save it again."});
    for (const Element& child : element.children) find_repeated_keys(child, place, found);
}

void require_whole_numbers(const Element& element, const Place& place, Findings& found) {
    for (const char* key : {"x", "y", "width", "height", "w", "h"})
        if (const Attribute* attribute = element.find(key); attribute && attribute->type >= Stored::real)
            found.push_back({Severity::error, "bad-number", place,
                             fmt::format("the {} of a {} is not stored as a whole number, so the game refuses the map",
                                         key, element.name),
                             "Set it to a whole number in an editor."});
}

void check_room(const Level& level, const Layout& layout, const Place& place, Findings& found) {
    require_whole_numbers(*level.element, place, found);
    for (const Depth depth : {Depth::background, Depth::foreground}) {
        const TileText text(level.text(tiles_element(depth)), TileText::Kind::room);
        const Size size = text.size();
        if (size.empty() || (size.width <= level.cells.width && size.height <= level.cells.height)) continue;
        if (!layout.bounds.contains(CellRect::at(level.cells.origin(), size)))
            found.push_back({Severity::warning, "outside-bounds", place,
                             "tile text runs past the game's grid, which may stop the map from loading",
                             "Open the map in Lönn and save it again, which clips the text."});
        else if (text.count_solid(size) > text.count_solid(level.cells.size()))
            found.push_back({Severity::warning, "loenn-differs", place,
                             "tiles spill past the room's edge; the game keeps them, and Lönn does not show them",
                             "Open the map in Lönn and save it again, which clips the text."});
    }
}

}  // namespace

Findings check_cells(const TerrainLayer& rules, const Map& map, const std::string& file) {
    return CellChecker(rules, map).run(file);
}

Findings check_structure(const MapTree& tree, std::span<const Level> levels, const Layout& layout,
                         const Chapter& chapter, const File& file) {
    const Place place{file.display()};
    Findings found;
    find_repeated_keys(tree.root, place, found);
    for (const Level& level : levels)
        check_room(level, layout, {.file = place.file, .room = std::string(level.name())}, found);
    for (const Element& rect : children_of(tree.root, "Filler")) require_whole_numbers(rect, place, found);
    for (const CellRect filler : layout.fillers)
        if (!filler.empty() && !layout.bounds.contains(filler))
            found.push_back({Severity::warning,
                             "outside-bounds",
                             {.file = place.file, .cell = filler.origin()},
                             "a Filler runs past the game's grid, which may stop the map from loading",
                             "Keep it within 8 tiles of the box around the rooms."});
    if (chapter.paths != chapter.own_paths)
        found.push_back({Severity::note, "loenn-differs", place,
                         "the game takes this map's rule files from its .meta.yaml or its A side, but Lönn does not",
                         "Set the same paths in the map's own metadata."});
    // A map with metadata is made for Everest anyway.
    if (!tree.root.child("meta") && tree.package != map_name(file))
        found.push_back({Severity::note, "needs-everest", place,
                         "the package name is not the map's path, which only the game without Everest minds"});
    return found;
}

}  // namespace tw::celeste
