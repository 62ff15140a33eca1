#include <tilewright/autotile/mask_rules.hpp>

#include <algorithm>

namespace tw {

bool MaskTerrain::connects(TerrainId self, TerrainId neighbour) const {
    if (neighbour == 0) return false;
    if (neighbour == self || std::ranges::contains(exceptions, neighbour)) return true;
    return !ignores_all && !std::ranges::contains(ignores, neighbour);
}

bool MaskTerrain::passes(char symbol, TerrainId self, TerrainId neighbour) const {
    if (symbol == 'x') return true;
    if (symbol == 'y') return neighbour != self;
    if (symbol == '0' || symbol == '1') return connects(self, neighbour) == (symbol == '1');
    const auto filter = filters.find(symbol);
    return filter == filters.end() ||
           std::ranges::contains(filter->second.terrains, neighbour) != filter->second.inverted;
}

Cell MaskTerrain::offset_of(std::size_t symbol) const {
    const int index = static_cast<int>(symbol);
    return {index % scan.width - scan.width / 2, index / scan.width - scan.height / 2};
}

std::string mask_symbols(std::string_view mask) {
    std::string symbols(mask);
    std::erase_if(symbols, [](char c) { return c == '-' || c == ' '; });
    return symbols;
}

std::string dashed_mask(std::string_view symbols, int width) {
    std::string mask;
    for (std::size_t at = 0; at < symbols.size(); at += width)
        mask.append(at > 0 ? "-" : "").append(symbols.substr(at, width));
    return mask;
}

std::optional<std::size_t> pool_for_scan(const MaskTerrain& terrain, std::span<const TerrainId> scan) {
    const TerrainId self = scan[scan.size() / 2];
    if (!terrain.interior.empty() &&
        std::ranges::all_of(scan, [&](TerrainId id) { return terrain.connects(self, id); }))
        return terrain.rules.size();
    const auto passes = [&](char symbol, TerrainId id) { return terrain.passes(symbol, self, id); };
    for (std::size_t i = 0; i < terrain.rules.size(); ++i)
        if (std::ranges::equal(mask_symbols(terrain.rules[i].mask), scan, passes)) return i;
    return std::nullopt;
}

}  // namespace tw
