// What breaks a map for those who download it: its rooms, spawns and berries, and what it needs from other mods.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>

#include "checks.hpp"
#include "entity_kinds.hpp"
#include "manifest.hpp"
#include "rule_syntax.hpp"

namespace tw::celeste {

namespace {

/// A mod may add to these, so a decal that it lacks there can still be the game's.
constexpr std::array stock_decal_folders{"0-prologue",  "1-forsakencity", "2-oldsite",    "3-resort",
                                         "4-cliffside", "5-temple",       "6-reflection", "7-summit",
                                         "8-epilogue",  "9-core",         "10-farewell",  "generic"};

Cell cell_in_room(const Element& entity, Vec2 offset = {}) {
    return tile_grid.cell_at(Vec2{pixels_of(entity, "x"), pixels_of(entity, "y")} + offset);
}

Place place_in(const std::string& file, const Level& level, std::optional<Cell> cell = {}) {
    return {.file = file, .room = std::string(level.name()), .cell = cell};
}

void check_start(const Element& root, std::span<const Level> levels, const std::string& file, Findings& found) {
    if (levels.empty()) {
        found.push_back({Severity::error, "no-spawn", {file}, "the map has no rooms, so the player cannot enter it"});
        return;
    }
    const Level& start = levels[start_room(root, levels)];
    if (const std::string_view named = named_start(root); !named.empty() && named != short_room_name(start.name()))
        found.push_back(
            {Severity::warning,
             "unknown-room",
             {file},
             fmt::format(R"(StartLevel is "{}", which is no room, so the map starts in "{}")", named, start.name())});
    if (!std::ranges::contains(start.items("entities"), "player", &Element::name))
        found.push_back({Severity::error, "no-spawn", place_in(file, start),
                         "the map starts in this room, which has no spawn point",
                         "Add a player entity to it, or name another room as StartLevel."});
}

void check_placing(std::span<const Level> levels, const std::string& file, Findings& found) {
    std::set<std::string_view> names;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const Level& level = levels[i];
        if (!names.insert(short_room_name(level.name())).second)
            found.push_back({Severity::warning, "duplicate-room", place_in(file, level),
                             fmt::format(R"(an earlier room is called "{}" too, so the game loads that one instead)",
                                         short_room_name(level.name())),
                             "Rename one of them."});
        const auto earlier = levels.first(i);
        const auto other =
            std::ranges::find_if(earlier, [&](const Level& any) { return any.area.overlaps(level.area); });
        if (other != earlier.end())
            found.push_back(
                {Severity::warning, "rooms-overlap",
                 place_in(file, level, level.cells.intersected(other->cells).origin() - level.cells.origin()),
                 fmt::format(R"(the rooms "{}" and "{}" overlap)", other->name(), level.name()),
                 "The later one's tiles replace the other's there. Move or shrink one of them."});
    }
}

void check_entities(const Level& level, const Characters& solids, const TerrainSet& terrains, const std::string& file,
                    Findings& found) {
    std::set<double> berries;
    for (const Element& entity : level.items("entities")) {
        const auto warn = [&](std::string code, std::string message, std::string remedy) {
            found.push_back({Severity::warning, std::move(code), place_in(file, level, cell_in_room(entity)),
                             std::move(message), std::move(remedy)});
        };
        // The position is that of the feet.
        if (entity.name == "player" &&
            solids.at(level.cells.origin() + cell_in_room(entity, {0, -tile_side / 2.0})) != 0)
            warn("spawn-in-solid", "this spawn point is inside solid tiles", "Move it to open ground.");
        if (const char32_t id = tile_type(entity); id != 0 && terrains.source().file && !terrains.rules().find(id))
            warn("undefined-id",
                 fmt::format("a {} has the tile type {}, which no Tileset defines", entity.name, quoted(id)),
                 fmt::format("Choose another, or define it in {}.", terrains.rules().name));
        if (entity.name.ends_with("berry") || entity.name.ends_with("Berry"))
            if (const double id = entity.number("id").value_or(0); !berries.insert(id).second)
                warn("duplicate-berry",
                     fmt::format("two berries in this room have the id {}, so collecting one counts for both", id),
                     "Give one of them an id that is free.");
    }
}

/// For each helper, its first element and that one's room.
using HelperUses = std::map<std::string_view, std::pair<const Element*, std::string_view>>;

void note_helpers(const Element& element, std::string_view room, HelperUses& helpers) {
    if (element.name == "level") room = element.text("name");
    if (const std::string_view helper = helper_of(element.name); !helper.empty())
        helpers.try_emplace(helper, &element, room);
    for (const Element& child : element.children) note_helpers(child, room, helpers);
}

/// Whether one letter was added, dropped or changed, or two were swapped.
bool is_one_slip_from(std::string_view a, std::string_view b) {
    const std::size_t start = std::ranges::mismatch(a, b).in1 - a.begin();
    a.remove_prefix(start);
    b.remove_prefix(start);
    const std::size_t end = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
    a.remove_suffix(end);
    b.remove_suffix(end);
    return std::max(a.size(), b.size()) == 1 || (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

void check_decals(const ModNeeds& needs, const Manifest& manifest, const std::string& file, Findings& found) {
    if (needs.missing_decals.empty()) return;
    std::set<std::string> own;
    for (const std::string& path : decals_in(needs.mod)) own.insert(atlas_key(path));
    std::set<std::string> folders;
    for (const std::string& path : own) folders.insert(split_path(path).folder);

    std::vector<std::string> elsewhere;
    for (const MissingDecal& decal : needs.missing_decals) {
        const std::string path = atlas_key(decal.path);
        const bool may_be_stock =
            !needs.has_game && std::ranges::contains(stock_decal_folders, path.substr(0, path.find('/')));
        const auto like =
            std::ranges::find_if(own, [&](const std::string& any) { return is_one_slip_from(any, path); });
        const bool is_own = like != own.end() || folders.contains(split_path(path).folder);
        if (may_be_stock || (!is_own && (!needs.has_game || manifest.needs_other_mods()))) {
            elsewhere.push_back(decal.path);
            continue;
        }
        found.push_back({Severity::warning,
                         "missing-decal",
                         {.file = file, .room = decal.room, .cell = decal.cell},
                         fmt::format("there is no decal {}", decal.path),
                         like == own.end() ? "Put it under Graphics/Atlases/Gameplay/decals, or correct its texture."
                                           : fmt::format("The mod has {}.", *like)});
    }
    if (!elsewhere.empty())
        found.push_back({Severity::note,
                         "missing-stock-art",
                         {file},
                         fmt::format("decals from the game or from other mods are missing: {}", listed(elsewhere, 4)),
                         std::string(stock_art_remedy)});
}

}  // namespace

Findings check_rooms(const Element& root, std::span<const Level> levels, const Characters& solids,
                     const TerrainSet& terrains, const std::string& file) {
    Findings found;
    check_start(root, levels, file, found);
    check_placing(levels, file, found);
    for (const Level& level : levels) check_entities(level, solids, terrains, file, found);
    return found;
}

Findings check_needs(const Element& root, const ModNeeds& needs, const std::string& file) {
    const Manifest manifest =
        needs.manifest ? parse_manifest(require(needs.manifest->read()), needs.manifest->display()) : Manifest{};
    Findings found = manifest.errors;
    HelperUses helpers;
    // A map that lies in no mod has nowhere to declare them.
    if (found.empty() && (needs.manifest || needs.mod.find("Maps"))) note_helpers(root, {}, helpers);
    for (const auto& [helper, use] : helpers)
        if (!manifest.provides(helper))
            // The mod's own code may define entities under any name.
            found.push_back(
                {manifest.has_code ? Severity::note : Severity::warning,
                 "undeclared-dependency",
                 {.file = file, .room = std::string(use.second)},
                 fmt::format("the map uses {}, but everest.yaml does not depend on {}", use.first->name, helper),
                 "Add that mod under Dependencies, or players who lack it will find these missing."});
    check_decals(needs, manifest, file, found);
    return found;
}

}  // namespace tw::celeste
