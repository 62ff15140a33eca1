// Small pictures and lettering for entities whose sprites are not at hand.
#pragma once

#include <cstdint>
#include <string_view>

#include <tilewright/core/image.hpp>

namespace tw::celeste {

enum class Glyph : std::uint8_t {
    none,
    berry,
    brick,
    climber,
    cloud,
    crystal,
    diamond,
    fish,
    flag,
    heart,
    jelly,
    key,
    lamp,
    orb,
    pebble,
    plank,
    ring,
    spikes,
    spring,
    viewer,
};

Image draw_glyph(Glyph glyph, Color color);

inline constexpr int letter_step = 4;
inline constexpr int label_height = 7;
constexpr int label_width(std::size_t letters) { return static_cast<int>(letters) * letter_step + 1; }

/// Capitals and digits on a plate; any other character is a gap.
Image draw_label(std::string_view text, Color ink, Color plate);

}  // namespace tw::celeste
