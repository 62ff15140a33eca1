// Making versions of a map agree on their gids.
#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "../numbering.hpp"
#include "aligning.hpp"

namespace tw::tiled {

namespace {

/// One tileset in all the versions that have it.
struct Kin {
    std::vector<std::optional<Record>> versions;
    std::uint32_t used = 1;  ///< One more than its highest tile in use.
    std::uint32_t room = 0;  ///< How many ids some version gives it; 0 if none tells.
    std::uint32_t first = 0;
};

/// The same name is best, and then the same picture under another name.
Kin& kin_of(std::vector<Kin>& all, const Record& tileset, const Record& map, std::size_t version, std::size_t count) {
    for (const std::string_view field : {"name", "image"})
        for (Kin& kin : all)
            for (const std::optional<Record>& other : kin.versions)
                if (other && !kin.versions[version] && tileset.field(field) && (*other)[field] == tileset[field] &&
                    (field == "name" || !map.child(kinds::tileset, other->key())))
                    return kin;
    return all.emplace_back(std::vector<std::optional<Record>>(count));
}

std::vector<Kin> match_tilesets(std::span<const Draft> versions) {
    std::vector<Kin> all;
    for (std::size_t i = 0; i < versions.size(); ++i) {
        const Record& map = versions[i].at({});
        const std::map<std::uint32_t, Record> tilesets = tilesets_of(map);
        for (auto tileset = tilesets.begin(); tileset != tilesets.end(); ++tileset) {
            Kin& kin = kin_of(all, tileset->second, map, i, versions.size());
            kin.versions[i] = tileset->second;
            if (const auto next = std::next(tileset); next != tilesets.end())
                kin.room = std::max(kin.room, next->first - tileset->first);
        }
    }
    return all;
}

void count_use(std::vector<Kin>& all, const Record& map, std::size_t version) {
    std::map<std::uint32_t, Kin*> by_first;
    for (Kin& kin : all)
        if (kin.versions[version]) by_first.emplace(first_gid(*kin.versions[version]), &kin);
    for_each_gid(map, [&](std::uint32_t id) {
        if (auto after = by_first.upper_bound(id); after != by_first.begin()) {
            --after;
            after->second->used = std::max(after->second->used, id - after->first + 1);
        }
    });
}

bool is_numbered_alike(const std::vector<Kin>& all, std::size_t a, std::size_t b) {
    return std::ranges::all_of(all, [&](const Kin& kin) {
        return kin.versions[a] && kin.versions[b] ? first_gid(*kin.versions[a]) == first_gid(*kin.versions[b])
                                                  : !kin.versions[a] && !kin.versions[b];
    });
}

}  // namespace

void restore_used_tilesets(Draft& merged, const Record& side) {
    const std::map<std::uint32_t, Record> own = tilesets_of(side);
    std::map<std::uint32_t, Record> kept = tilesets_of(merged.at({}));
    if (std::ranges::all_of(own | std::views::keys, [&](std::uint32_t first) { return kept.contains(first); })) return;
    for_each_gid(Record(merged.at({})), [&](std::uint32_t id) {
        const auto after = own.upper_bound(id);
        if (after == own.begin()) return;
        const auto& [first, tileset] = *std::prev(after);
        if (const auto other = kept.lower_bound(first); other != kept.end() && other->first <= id) return;
        kept.emplace(first, tileset);
        merged.insert({}, tileset, tileset_place(merged.at({})));
        merged.note({Severity::warning,
                     "not-followed",
                     {},
                     fmt::format("{} was removed on one side, but stays, since the other uses it", title_of(tileset))});
    });
}

void align_tilesets(const TiledDocument& document, std::span<Draft> versions) {
    std::vector<Kin> all = match_tilesets(versions);
    const std::size_t last = versions.size() - 1;
    if (is_numbered_alike(all, 0, 1) && is_numbered_alike(all, 0, last)) return;
    for (std::size_t i = 1; i < versions.size(); ++i) count_use(all, versions[i].at({}), i);

    // The side that renumbered sets the numbers, and ours if both did. What only the others have goes behind.
    const std::size_t lead = is_numbered_alike(all, 0, 1) ? last : 1;
    const auto place = [&](const Kin& kin) {
        const std::array order{lead, 1 + last - lead, 0UZ};
        const auto found = std::ranges::find_if(order, [&](std::size_t i) { return kin.versions[i].has_value(); });
        return std::pair(!kin.versions[lead] ? (*found == 0 ? 2 : 1) : 0, &*kin.versions[*found]);
    };
    std::ranges::stable_sort(
        all, {}, [&](const Kin& kin) { return std::pair(place(kin).first, first_gid(*place(kin).second)); });
    std::uint32_t free = 1;
    for (std::size_t i = 0; i < all.size(); ++i) {
        Kin& kin = all[i];
        const Record& tileset = *place(kin).second;
        kin.first = std::max(free, first_gid(tileset));
        // Without its file there is no telling how long a tileset is. Tiled closes a gap when it next saves.
        constexpr std::uint32_t generous = 1 << 13;
        const bool is_followed_as_before = i + 1 < all.size() && all[i + 1].versions[lead];
        std::uint32_t length =
            is_followed_as_before
                ? 0
                : document.tile_count(versions[lead], tileset).value_or(kin.room ? kin.room : generous);
        for (const std::optional<Record>& version : std::span(kin.versions).subspan(1))
            if (version && kin.versions[0] && version->number("tilecount") > kin.versions[0]->number("tilecount"))
                length = std::max(
                    length, static_cast<std::uint32_t>(std::min<double>(version->number("tilecount"), Tile::id_mask)));
        free = kin.first + std::max(kin.used, length);
    }
    for (std::size_t i = 0; i < versions.size(); ++i) {
        std::map<std::uint32_t, std::uint32_t> firsts;
        for (const Kin& kin : all)
            if (kin.versions[i]) firsts.emplace(first_gid(*kin.versions[i]), kin.first);
        move_tilesets(versions[i], {}, firsts);
    }
}

}  // namespace tw::tiled
