// Reducing pictures to the colours that a GIF can hold.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include <tilewright/core/color.hpp>

namespace tw {

/// Chooses up to 255 colours for all the pixels that it is shown. Pixels that are more than half clear become clear.
class Quantizer {
public:
    void count(std::span<const Color> pixels);
    /// Counts all that another has.
    void absorb(Quantizer other);
    /// Entry 0 is clear. If there were at most 255 other colours, they are all kept exactly.
    const std::vector<Color>& choose_palette();
    /// The nearest entry of the chosen palette for each pixel.
    void map(std::span<const Color> pixels, std::span<std::uint8_t> indexes);

private:
    /// Tile art has few colours, so a small table in front spares nearly every look-up in the maps.
    struct Recent {
        Color color;
        std::uint8_t index = 0;
        std::uint64_t count = 0;
    };
    static constexpr int recent_bits = 14;

    Recent& recent_for(Color color);
    void hand_in_count(Recent& recent);
    std::uint8_t nearest(Color color);

    std::vector<Recent> recent_ = std::vector<Recent>(1 << recent_bits);
    std::unordered_map<std::uint32_t, std::uint64_t> counts_;
    std::unordered_map<std::uint32_t, std::uint8_t> nearest_;
    std::vector<Color> palette_;
};

}  // namespace tw
