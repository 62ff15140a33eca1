#include <tilewright/world/cell_rules.hpp>

namespace tw {

std::string CellRules::spell(std::uint32_t authored) const { return std::to_string(authored); }

std::optional<std::uint32_t> CellRules::parse(std::string_view text) const { return parse_number<std::uint32_t>(text); }

Result<> CellRules::admit(const Map& map, const Layer& layer, Cell /*cell*/, std::uint32_t authored) const {
    const Tile tile{authored};
    if (layer.cells()->authored != Authored::tiles || tile.empty()) return {};
    if (const auto found = map.find_tile(tile); found && found->tileset->has(found->number)) return {};
    return fail("unknown-tile", {}, "none of the map's tilesets has tile " + std::to_string(tile.id()));
}

void CellRules::derive(MapWriter& /*writer*/, LayerId /*layer*/, std::span<const Cell> /*changed*/) const {}

std::vector<Terrain> CellRules::terrains(const Map& /*map*/, const Layer& /*layer*/) const { return {}; }

Result<> CellRules::paint_terrain(MapWriter& /*writer*/, LayerId /*layer*/, std::span<const Cell> /*cells*/,
                                  std::optional<std::uint32_t> /*terrain*/) const {
    return fail("unknown-terrain", {}, "this layer has no terrains");
}

std::optional<LayerId> CellRules::layer_for(LayerId /*current*/, std::optional<Tile> /*tile*/) const {
    return std::nullopt;
}

Result<> CellRules::place(MapWriter& /*writer*/, LayerId /*current*/, std::span<const Patch::Entry> /*tiles*/) const {
    return fail("no-layer", {}, "in this kind of map the author chooses the layer");
}

std::optional<std::uint32_t> CellRules::terrain_at(const Map& /*map*/, const Layer& /*layer*/, Cell /*cell*/) const {
    return std::nullopt;
}

std::string CellRules::explain(const Map& /*map*/, const Layer& /*layer*/, Cell /*cell*/) const { return {}; }

List CellRules::verdicts(const Map& /*map*/, const Layer& /*layer*/, Cell /*cell*/) const { return {}; }

const CellRules& rules_of(const CellLayer& layer) {
    static const CellRules plain;
    return layer.rules ? *layer.rules : plain;
}

}  // namespace tw
