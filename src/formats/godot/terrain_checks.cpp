#include "checks.hpp"

#include <map>

#include <fmt/ranges.h>

#include <tilewright/world/wang_rules.hpp>

#include "../wang_check.hpp"
#include "terrains.hpp"

namespace tw::godot {

namespace {

std::string bits_with(const WangSet::Labels& labels, std::uint8_t terrain) {
    std::vector<std::string_view> names;
    for (std::size_t place = 0; place < labels.size(); ++place)
        if (labels[place] == terrain) names.push_back(peering_bits[place]);
    return fmt::format("({})", fmt::join(names, " "));
}

constexpr WangWording wording{"terrain set", "the bits", bits_with,
                              "These are the peering bits of the terrain named first."};

/// The number in a part of a key such as `terrain_3`.
std::optional<int> number_after(std::string_view prefix, std::string_view part) {
    const std::optional<int> number =
        part.starts_with(prefix) ? parse_number<int>(part.substr(prefix.size())) : std::nullopt;
    return number >= 0 ? number : std::nullopt;
}

/// A Wang label is one byte.
constexpr int most_terrains = 255;

class TerrainChecker {
public:
    explicit TerrainChecker(const Resource& resource) : resource_(&resource) {}

    Findings run() && {
        for (const Section& section : resource_->sections())
            if (section.tag == "resource") read_sets(section);
        for (const Section& section : resource_->sections())
            if (is_atlas(section)) read_tiles(section);
        for (const auto& [number, set] : sets_) {
            if (!is_square_ || set.last_terrain >= most_terrains) continue;
            WangSet wang = set.wang;
            wang.name = std::to_string(number);
            for (int terrain = 0; terrain <= set.last_terrain; ++terrain)
                wang.terrains.push_back({std::to_string(terrain)});
            for (const auto& [terrain, name] : set.names) wang.terrains[terrain].name = name;
            if (auto gaps = check_wang_set(wang, resource_->place(set.first_key), wording))
                found_.push_back(std::move(*gaps));
        }
        return std::move(found_);
    }

private:
    struct Set {
        std::string_view first_key;
        WangSet wang{.kind = kinds_by_mode[0]};
        std::map<int, std::string> names;
        int last_terrain = -1;
    };
    struct Member {
        Set* set = nullptr;
        WangSet::Labels* labels = nullptr;
    };

    void read_sets(const Section& section) {
        for (const Entry& entry : section.entries) {
            if (entry.key == "tile_shape") is_square_ = entry.integer() == 0;
            const std::vector<std::string_view> parts = split(entry.key, '/');
            const std::optional<int> number = number_after("terrain_set_", parts.front());
            if (!number || parts.size() < 2) continue;
            Set& set = sets_.try_emplace(*number, Set{entry.key}).first->second;
            if (const int mode = entry.integer().value_or(-1);
                parts[1] == "mode" && mode >= 0 && mode < std::ssize(kinds_by_mode))
                set.wang.kind = kinds_by_mode[mode];
            const std::optional<int> terrain = number_after("terrain_", parts[1]);
            if (terrain) set.last_terrain = std::max(set.last_terrain, *terrain);
            if (terrain && parts.back() == "name") set.names[*terrain] = unquoted(entry.value);
        }
    }

    void read_tiles(const Section& atlas) {
        std::map<std::pair<std::string_view, std::string_view>, Member> tiles;
        for (const Entry& entry : atlas.entries) {
            const std::vector<std::string_view> parts = split(entry.key, '/');
            if (parts.size() < 3 || !parts[2].starts_with("terrain") || entry.integer() == -1) continue;
            Member& tile = tiles[{parts[0], parts[1]}];
            if (parts[2] == "terrain_set")
                join(tile, entry);
            else if (parts[2] == "terrain" || parts[2] == "terrains_peering_bit")
                label(tile, entry, parts.size() > 3 ? parts[3] : "");
        }
    }

    void join(Member& tile, const Entry& entry) {
        const auto found = sets_.find(entry.integer().value_or(-1));
        if (found == sets_.end()) {
            warn(entry, fmt::format("there is no terrain set {}", entry.value));
            tile = {&unknown_set_};
            return;
        }
        auto& members = found->second.wang.tiles;
        tile = {&found->second, &members[static_cast<std::uint32_t>(members.size())]};
    }

    /// `bit` is empty for the tile's middle.
    void label(const Member& tile, const Entry& entry, std::string_view bit) {
        if (tile.set == &unknown_set_) return;
        const int terrain = entry.integer().value_or(-1);
        const auto place = std::ranges::find(peering_bits, bit) - peering_bits.begin();
        if (!tile.set)
            warn(entry, "a tile takes terrains only after its terrain_set");
        else if (terrain < 0 || terrain > tile.set->last_terrain)
            warn(entry, fmt::format("the tile's terrain set has no terrain {}", entry.value));
        else if (wang_places(tile.set->wang.kind) >> place & 1)
            (*tile.labels)[place] = static_cast<std::uint8_t>(terrain % most_terrains + 1);
        else if (is_square_ && !bit.empty())
            warn(entry, fmt::format("the mode of the tile's terrain set has no bit {}", bit));
    }

    void warn(const Entry& entry, std::string message) {
        found_.push_back({Severity::warning, "bad-terrain", resource_->place(entry.key), std::move(message)});
    }

    const Resource* resource_;
    bool is_square_ = true;
    std::map<int, Set> sets_;
    Set unknown_set_;
    Findings found_;
};

}  // namespace

Findings check_terrains(const Resource& resource) { return TerrainChecker(resource).run(); }

}  // namespace tw::godot
