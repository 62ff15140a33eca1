#include "flag_modes.hpp"

#include <algorithm>

#include <tilewright/formats/tileset_list.hpp>
#include <tilewright/world/cell_rules.hpp>

namespace tw::editor {

namespace {

template <class T>
FlagMode member_mode(std::string name, T Traits::* member, FlagMode::Kind kind = FlagMode::Kind::toggle,
                     int count = 2) {
    return {std::move(name), kind, [member](const Traits& traits) { return static_cast<int>(traits.*member); },
            [member](Traits& traits, int value) { traits.*member = static_cast<T>(value); }, count};
}

FlagMode passage_mode(int count) {
    return {"Passage", FlagMode::Kind::passage,
            [](const Traits& traits) { return traits.see_through            ? 2
                                              : traits.blocked == side::all ? 1
                                                                            : 0; },
            [](Traits& traits, int value) { traits = with_passage(traits, static_cast<TilePassage>(value)); }, count};
}

FlagMode bit_mode(int bit) {
    return {"Flag " + std::to_string(bit), FlagMode::Kind::toggle,
            [bit](const Traits& traits) { return traits.flags >> bit & 1; },
            [bit](Traits& traits, int value) {
                traits.flags = static_cast<std::uint8_t>((traits.flags & ~(1 << bit)) | value << bit);
            }};
}

bool can_save(Session& session, Tile tile, const FlagMode& mode, int value) {
    Traits traits = session.map().traits_of(tile);
    mode.set(traits, value);
    session.drop_draft();
    const bool accepted = session.draft({}).set_traits({&tile, 1}, traits) && session.document().encode();
    session.drop_draft();
    return accepted;
}

}  // namespace

FlagMode::Change FlagMode::click(const Traits& clicked, Vec2 within, bool backward) const {
    const Vec2 away = within - Vec2{0.5, 0.5};
    const int edge = std::abs(away.x) > std::abs(away.y) ? (away.x < 0 ? side::left : side::right)
                                                         : (away.y < 0 ? side::up : side::down);
    const int value =
        kind == Kind::directions ? get(clicked) ^ edge : floor_mod(get(clicked) + (backward ? -1 : 1), count);
    return [apply = set, value, is_passage = kind == Kind::passage](Traits traits, std::uint8_t blocking_sides) {
        apply(traits, value);
        if (is_passage) traits.blocked &= blocking_sides;
        return traits;
    };
}

std::vector<FlagMode> flag_modes_of(Session& session, Tile tile) {
    if (!session.document().holds_traits()) return {};
    std::vector<FlagMode> modes{passage_mode(can_save(session, tile, passage_mode(3), 2) ? 3 : 2)};
    for (const FlagMode& mode : {member_mode("Directions", &Traits::blocked, FlagMode::Kind::directions),
                                 member_mode("Ladder", &Traits::ladder), member_mode("Bush", &Traits::bush),
                                 member_mode("Counter", &Traits::counter), member_mode("Damage floor", &Traits::damage),
                                 member_mode("Terrain tag", &Traits::surface, FlagMode::Kind::number, 8),
                                 member_mode("Platform", &Traits::platform)})
        if (can_save(session, tile, mode, 1)) modes.push_back(mode);
    if (can_save(session, tile, bit_mode(7), 1))
        for (int bit = 1; bit < 8; ++bit) modes.push_back(bit_mode(bit));
    return modes;
}

Result<> change_flags(Session& session, const Layer& layer, const std::vector<Tile>& tiles,
                      const FlagMode::Change& change) {
    // Each call copies the tileset, so tiles that end up alike share one.
    std::vector<std::pair<Traits, std::vector<Tile>>> groups;
    for (const Tile tile : tiles) {
        const Traits traits = change(session.map().traits_of(tile), rules_of(*layer.cells()).blocking_sides(tile));
        auto group = std::ranges::find(groups, traits, &decltype(groups)::value_type::first);
        if (group == groups.end()) group = groups.insert(group, {traits, {}});
        group->second.push_back(tile);
    }
    return session.edit("Tile Flags", [&](Edit& edit) {
        return attempt([&] {
            for (const auto& [traits, alike] : groups) require(edit.set_traits(alike, traits));
            require(session.document().encode());
        });
    });
}

}  // namespace tw::editor
