#include "work_layer.hpp"

#include <algorithm>

namespace tw::tiled::automap {

WorkLayer::WorkLayer(const Map& map, Target target) : target_(std::move(target)) {
    const auto found = std::ranges::find_if(map.layers, [&](const Layer& layer) {
        return layer.name == target_.name &&
               (target_.holds_objects ? layer.objects() != nullptr : layer.cells() != nullptr);
    });
    if (found != map.layers.end()) original_ = &*found;
    for (const Layer* layer = original_; layer && !is_locked_; layer = map.layer(layer->parent))
        is_locked_ = layer->locked;
}

const WorkLayer::Chunk* WorkLayer::chunk_at(Cell cell) const {
    if (const auto strip = strips_.find(cell.y & -side); strip != strips_.end())
        if (const auto chunk = strip->second.find(cell.x & -side); chunk != strip->second.end()) return &chunk->second;
    return original_ && original_->cells() ? original_->cells()->tiles.chunk_at(cell) : nullptr;
}

Tile WorkLayer::at(Cell cell) const {
    const Chunk* chunk = chunk_at(cell);
    return chunk ? (*chunk)[CellStore<Tile>::index_in_chunk(cell)] : Tile{};
}

void WorkLayer::open_rows(int top, int bottom) {
    for (int y = top & -side; y < bottom; y += side) strips_.try_emplace(y);
}

WorkLayer::Chunk& WorkLayer::own_chunk(Cell cell) {
    const Chunk* seen = chunk_at(cell);
    auto& strip = strips_.at(cell.y & -side);
    return (seen ? strip.try_emplace(cell.x & -side, *seen) : strip.try_emplace(cell.x & -side)).first->second;
}

Pen::Pen(WorkLayer& layer, CellRect area)
    : layer_(&layer),
      span_(CellRect::from_edges(area.x >> 5, area.y >> 5, ceil_div(area.right(), 32), ceil_div(area.bottom(), 32))) {}

}  // namespace tw::tiled::automap
