// How a user picks out tiles, values and objects, to say that they block or cost more.
//
//     const tw::Selector water{.layer = "ground", .tile = "0"};
//     const auto same = tw::parse_selector("layer:ground,tile:0");
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tilewright/core/finding.hpp>

namespace tw {

/// Matches what meets every condition that is set. Names match in any letter case.
struct Selector {
    std::string layer;        ///< Its name or a parent's. Alone, it matches all that the layer holds.
    std::string tile;         ///< As `paint --tile` takes it, or a range such as `5-9`. Flips are ignored.
    std::string value;        ///< A number, a range or a name from the layer's legend.
    std::optional<int> flag;  ///< One of the game's own eight flags, from 0.
    std::string property;     ///< `name`, which must not be false, 0 or empty; or `name=value`.
    std::string type;         ///< The class of a tile or an object.

    friend bool operator==(const Selector&, const Selector&) = default;
};

/// Conditions such as `flag:0` or `property:kind=lava`, joined by commas.
[[nodiscard]] Result<Selector> parse_selector(std::string_view text);
std::string to_string(const Selector& selector);

}  // namespace tw
