#include "built_in.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>

namespace tw::tiled {

namespace {

constexpr int badge_side = 32;

struct Badge {
    std::string_view match_type;
    Color color;
    bool (*is_inked)(double x, double y);  ///< Counted from the middle.
};

bool in_ring(double distance) { return distance > 6 && distance < 9.5; }

const std::array<Badge, 5> badges{{
    {"Negate", Color::rgb(0xc8423c), [](double x, double y) { return std::abs(x) < 9 && std::abs(y) < 2; }},
    {"Ignore", Color::rgb(0x6c7280),
     [](double x, double y) { return std::hypot(std::remainder(x, 8), y) < 2.6 && std::abs(x) < 12; }},
    {"NonEmpty", Color::rgb(0x3a9458), [](double x, double y) { return std::max(std::abs(x), std::abs(y)) < 9; }},
    {"Empty", Color::rgb(0x3874c0), [](double x, double y) { return in_ring(std::max(std::abs(x), std::abs(y))); }},
    {"Other", Color::rgb(0xc08428), [](double x, double y) { return in_ring((std::abs(x) + std::abs(y)) * 0.8); }},
}};

File make_built_in() {
    Image sheet({badge_side * static_cast<int>(badges.size()), badge_side});
    std::string tiles;
    for (int number = 0; const Badge& badge : badges) {
        constexpr double middle = (badge_side - 1) / 2.0;
        for (int y = 1; y < badge_side - 1; ++y)
            for (int x = 1; x < badge_side - 1; ++x)
                sheet[{number * badge_side + x, y}] = badge.is_inked(x - middle, y - middle) ? white : badge.color;
        tiles += fmt::format(R"(<tile id="{}"><properties><property name="MatchType" value="{}"/></properties></tile>)",
                             number++, badge.match_type);
    }
    const std::string text =
        fmt::format(R"(<tileset name="AutoMap Rules" tilewidth="{0}" tileheight="{0}" tilerendersize="grid" )"
                    R"(fillmode="preserve-aspect-fit"><image source="automap-tiles.png"/>{1}</tileset>)",
                    badge_side, tiles);
    return *File::in_memory({{"automap-tiles.tsx", text}, {"automap-tiles.png", encode_png(sheet)}})
                .find("automap-tiles.tsx");
}

}  // namespace

const File& built_in_tileset() {
    static const File file = make_built_in();
    return file;
}

}  // namespace tw::tiled
