// What each engine's rules show for all 256 neighbourhoods, found without the workshop's own code.
#pragma once

#include <array>
#include <string>
#include <vector>

#include <tilewright/tools/check.hpp>

#include "support/support.hpp"

namespace tw::workshop_test {

/// Bit n of a neighbourhood is the nth of these.
inline constexpr std::array<Cell, 8> clockwise{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// A tile for each neighbourhood.
using Shown = std::vector<Image>;

Shown shown_by_celeste(const std::string& rule_file, char id);
Shown shown_by_tiled(const std::string& tileset, std::size_t terrain = 0);
/// The top left block of the picture.
Shown shown_by_rpgmaker(const Image& sheet, int side);
Shown shown_by_godot(const std::string& resource, const Image& sheet, int side);

/// The neighbourhoods for which the two differ.
std::vector<int> differences(const Shown& a, const Shown& b);

/// Opaque, with no two parts alike.
Image speckled(Size size, std::uint32_t seed = 1);
File opened(const std::string& path);
/// What `check` finds that is more than a note.
Findings faults_in(const std::string& path);

}  // namespace tw::workshop_test
