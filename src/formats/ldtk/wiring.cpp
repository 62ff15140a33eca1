#include "wiring.hpp"

#include <algorithm>

namespace tw::ldtk {

std::optional<Wiring> wiring_of(std::span<const LayerInstance> layers, std::size_t index, Json level,
                                const Definitions& definitions, const Art& art) {
    const LayerInstance& instance = layers[index];
    const LayerDefinition& defined = *instance.definition;
    const Art::Atlas* atlas = art.atlas(instance.tileset.value_or(-1));
    if (!defined.rules || !atlas || (instance.type != LayerType::int_grid && instance.type != LayerType::auto_layer))
        return std::nullopt;
    const auto defined_by = [&](Json uid, LayerType type) -> std::optional<std::size_t> {
        const auto found = std::ranges::find(layers, &definitions.layer(uid), &LayerInstance::definition);
        if (!uid || found == layers.end() || found->type != type) return std::nullopt;
        return found - layers.begin();
    };
    const std::optional<std::size_t> source =
        instance.type == LayerType::int_grid ? index
                                             : defined_by(defined.json["autoSourceLayerDefUid"], LayerType::int_grid);
    if (!source) return std::nullopt;
    return Wiring{{.list = defined.rules,
                   .groups = defined.rules->group_states(instance.json, level),
                   .dialect = dialect_of(definitions.version),
                   .seed = static_cast<std::uint32_t>(instance.json["seed"].integer_or(0)),
                   .grid = instance.grid,
                   .size = instance.size,
                   .source_size = layers[*source].size,
                   .tile_pivot = defined.tile_pivot,
                   .sheet_columns = std::max(atlas->tileset->cutting.columns, 1),
                   .is_opaque = [own = *atlas](int id) { return own.is_opaque(id); }},
                  *source,
                  defined_by(defined.json["autoTilesKilledByOtherLayerUid"], LayerType::tiles)};
}

}  // namespace tw::ldtk
