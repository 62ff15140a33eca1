// The tile flags that can be set by clicking on a sheet.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "session.hpp"

namespace tw::editor {

struct FlagMode {
    enum class Kind { passage, directions, toggle, number };
    /// What a click does to a tile, decided from the one that was clicked so that a whole autotile ends up alike.
    /// It is also given the sides that blocking the tile closes.
    using Change = std::function<Traits(Traits, std::uint8_t)>;

    std::string name;
    Kind kind = Kind::toggle;
    /// For passage 0 is open, 1 blocked and 2 star; for directions it is the blocked sides.
    std::function<int(const Traits&)> get;
    std::function<void(Traits&, int)> set;
    int count = 2;  ///< A click steps through this many values.

    /// `within` runs from 0 to 1 across the tile, and picks a side for directions.
    Change click(const Traits& clicked, Vec2 within, bool backward) const;
};

/// Those that the session's format can save, found by trying each on `tile`.
std::vector<FlagMode> flag_modes_of(Session& session, Tile tile);

/// One step.
[[nodiscard]] Result<> change_flags(Session& session, const Layer& layer, const std::vector<Tile>& tiles,
                                    const FlagMode::Change& change);

}  // namespace tw::editor
