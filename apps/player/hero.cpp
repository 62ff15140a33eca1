#include "hero.hpp"

#include <array>

namespace tw::player {

namespace {

constexpr Size frame_size{10, 12};

/// Facing down, up and right, each standing and striding.
Image hero_sheet() {
    constexpr std::array<std::string_view, frame_size.height> rows{
        "...oooo... ...oooo... ...oooo... ...oooo... ...oooo... ...oooo...",
        "..oRRrro.. ..oRRrro.. ..oRRrro.. ..oRRrro.. ..oRRrro.. ..oRRrro..",
        ".oRRrrrro. .oRRrrrro. .oRRrrrro. .oRRrrrro. .oRRrrrro. .oRRrrrro.",
        ".orrrrrro. .orrrrrro. .orrrrrro. .orrrrrro. .orrrrrrro .orrrrrrro",
        ".ohssssho. .ohssssho. .ohhhhhho. .ohhhhhho. .ohhsssso. .ohhsssso.",
        ".osossoso. .osossoso. .ohhhhhho. .ohhhhhho. .ohsssoso. .ohsssoso.",
        "..osssso.. ..osssso.. ..ohhhho.. ..ohhhho.. ..osssso.. ..osssso..",
        ".oByyyybo. .oByyyybo. .oByyyybo. .oByyyybo. .oyyyyyo.. oyyyyyyo..",
        "osBBbbbbso .oBBbbbbso osBByybbso .oBByybbso ..oBsbbo.. .ooBBbsso.",
        ".oBbbbbbo. osBbbbbbo. .oBbbbbbo. osBbbbbbo. ..oBbbbo.. ..oBbbbo..",
        "..ohooho.. ..ohoooo.. ..ohooho.. ..ohoooo.. ...ohho... .ohhoohho.",
        "..oo..oo.. ..oo...... ..oo..oo.. ..oo...... ...oooo... ..oo..oo..",
    };
    constexpr std::string_view letters = "oRrhsyBb";
    constexpr std::array<std::uint32_t, 8> colors{0x1c1428, 0xff7a6b, 0xd63a4a, 0x6b3a2e,
                                                  0xffd2a8, 0xffd84d, 0x6cc3f0, 0x3a7fd0};
    Image sheet({6 * frame_size.width, frame_size.height});
    for (int y = 0; y < sheet.height(); ++y)
        for (int x = 0; x < sheet.width(); ++x)
            if (const auto index = letters.find(rows[y][x + x / frame_size.width]); index != std::string_view::npos)
                sheet[{x, y}] = Color::rgb(colors[index]);
    return sheet;
}

}  // namespace

Hero::Hero()
    : sheet_(hero_sheet(), frame_size),
      wading_(Effect::custom(
          [](Color color, Vec2 uv, const Parameters&) { return uv.y > 0.66 ? faded(color, 0.4) : color; })),
      hurting_(Effect::silhouette(Color::rgb(0xff2020), 0.7)) {}

Sprite Hero::sprite(const Stance& stance, Size cell, Time time) {
    const int pair = stance.facing == side::down ? 0 : (stance.facing == side::up ? 2 : 4);
    const auto beat = static_cast<int>(time / std::chrono::milliseconds(110) % 4);
    const bool striding = stance.moving && beat % 2 == 0;
    const Block block{.index = pair + (striding ? 1 : 0),
                      .flip_x = pair == 4 ? stance.facing == side::left : striding && beat == 2};
    const Stamp& stamp = stance.hurt      ? sheet_.stamp(block, hurting_)
                         : stance.in_bush ? sheet_.stamp(block, wading_)
                                          : sheet_.stamp(block);
    Sprite result = standing(stamp, stance.feet);
    const int scale = std::max(1, (std::min(cell.width, cell.height * 3 / 2) + 4) / frame_size.height);
    result.pose.scale = to_vec2({scale, scale});
    return result;
}

}  // namespace tw::player
