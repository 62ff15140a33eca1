#include <array>

#include "island_art.hpp"

namespace tw::island {

namespace {

/// Draws crisp shapes, lit from the upper left, in a square that is 32 units wide whatever its pixels.
class Pen {
public:
    explicit Pen(int side) : image_({side, side}) {}

    void ball(Vec2 centre, Vec2 radius, std::uint32_t color) {
        fill(color, [&](Vec2 p) -> std::optional<double> {
            const Vec2 d{(p.x - centre.x) / radius.x, (p.y - centre.y) / radius.y};
            if (std::hypot(d.x, d.y) > 1) return std::nullopt;
            return std::hypot(d.x + 0.35, d.y + 0.45) * 1.5 - 1.2;
        });
    }

    /// A trapezium about the line x = `middle`, with these half widths at its top and its bottom.
    void taper(double middle, double top, double bottom, double above, double below, std::uint32_t color) {
        fill(color, [&](Vec2 p) -> std::optional<double> {
            const double half = std::lerp(above, below, (p.y - top) / (bottom - top));
            if (p.y < top || p.y > bottom || std::abs(p.x - middle) >= half) return std::nullopt;
            return (p.x - middle) / half * 0.8;
        });
    }

    /// The picture with a dark rim, standing on a shadow of this half width.
    Image finished(double shadow) const {
        Image result(image_.size());
        for_each_pixel([&](Point at, Vec2 p) {
            if (shadow > 0 && std::hypot((p.x - 16.5) / shadow, (p.y - 28) / 3) < 1)
                result[at] = Color::rgb(0x102030, 70);
            for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
                if (image_.bounds().contains(at + step) && image_[at + step].a != 0)
                    result[at] = mixed(image_[at + step], Color::rgb(0x141c28), 0.62);
            if (image_[at].a != 0) result[at] = image_[at];
        });
        return result;
    }

private:
    template <class Visit>
    void for_each_pixel(Visit visit) const {
        for (int y = 0; y < image_.height(); ++y)
            for (int x = 0; x < image_.width(); ++x)
                visit(Point{x, y}, Vec2{x + 0.5, y + 0.5} * (32.0 / image_.width()));
    }

    /// `darkness` gives nothing outside the shape, and from -1 to 1 inside it.
    template <class Darkness>
    void fill(std::uint32_t hex, Darkness darkness) {
        const Color color = Color::rgb(hex);
        for_each_pixel([&](Point at, Vec2 p) {
            if (const std::optional<double> shade = darkness(p))
                image_[at] = *shade < -0.45  ? mixed(color, Color::rgb(0xfff8c8), 0.24)
                             : *shade > 0.35 ? mixed(color, Color::rgb(0x182848), 0.24)
                                             : color;
        });
    }

    Image image_;
};

constexpr std::uint32_t wood = 0x7c5434;

void draw_tree(Pen& pen) {
    pen.taper(16, 18, 29, 1.8, 2.6, wood);
    pen.ball({16, 9.5}, {8, 7.5}, 0x46a040);
    pen.ball({10.5, 15.5}, {6.5, 6}, 0x46a040);
    pen.ball({21.5, 15.5}, {6.5, 6}, 0x3c943c);
    pen.ball({16, 17}, {6, 5.5}, 0x46a040);
}

void draw_pine(Pen& pen) {
    pen.taper(16, 23, 29, 1.8, 2.2, wood);
    pen.taper(16, 15, 25, 3.5, 11, 0x246c48);
    pen.taper(16, 8, 18, 2, 8.5, 0x2a7a4e);
    pen.taper(16, 1, 11, 0, 6, 0x328856);
}

void draw_boulder(Pen& pen) {
    pen.ball({14.5, 21}, {9, 7.5}, 0x9498a4);
    pen.ball({23, 25.5}, {5, 4}, 0x8a8e9a);
}

void draw_house(Pen& pen) {
    pen.taper(16, 16, 29, 11, 11, 0xecdcb8);
    pen.taper(22, 3, 9, 2, 2, 0x8c8488);
    pen.taper(16, 6, 17, 9, 14.5, 0xc0503c);
    pen.taper(12, 21, 29, 2.2, 2.2, wood);
    pen.taper(21, 20, 24.5, 2.2, 2.2, 0x68b0e0);
}

void draw_flowers(Pen& pen) {
    constexpr std::array<std::pair<Vec2, std::uint32_t>, 3> blooms{
        {{{9, 19}, 0xf8e060}, {{22, 16}, 0xfcf4f0}, {{17, 23}, 0xf07890}}};
    for (const auto& [at, color] : blooms) {
        pen.taper(at.x, at.y, at.y + 5, 0.7, 0.7, 0x48a040);
        pen.ball(at, {2.3, 2}, color);
    }
}

void draw_campfire(Pen& pen) {
    pen.ball({12.5, 26.5}, {5.5, 2.2}, wood);
    pen.ball({19.5, 26.5}, {5.5, 2.2}, wood);
    pen.taper(16, 9, 21, 0, 5, 0xf07028);
    pen.ball({16, 21.5}, {5, 4.2}, 0xf07028);
    pen.taper(16, 16, 25, 0, 3, 0xfcd848);
}

struct Drawing {
    std::string_view name;
    void (*draw)(Pen&);
    double shadow;
    bool blocks = true;
};

constexpr std::array<Drawing, static_cast<int>(Thing::count)> drawings{{{"tree", draw_tree, 10},
                                                                        {"pine", draw_pine, 10},
                                                                        {"boulder", draw_boulder, 13},
                                                                        {"house", draw_house, 15},
                                                                        {"flowers", draw_flowers, 0, false},
                                                                        {"campfire", draw_campfire, 11}}};

}  // namespace

Tileset things_tileset(const Grid& grid) {
    const bool is_diamond = grid.kind == GridKind::isometric || grid.kind == GridKind::staggered;
    const int side = std::min(grid.cell.width, is_diamond ? grid.cell.height * 5 / 4 : grid.cell.height);
    Image sheet({side * static_cast<int>(drawings.size()), side});
    for (int i = 0; i < std::ssize(drawings); ++i) {
        Pen pen(side);
        drawings[i].draw(pen);
        sheet.paste(pen.finished(drawings[i].shadow), {0, 0, side, side}, {i * side, 0});
    }
    Tileset tileset = Tileset::cut("things", Sheet::from_image("things", std::move(sheet)), {side, side});
    // On a diamond a thing stands just before the middle; elsewhere it fills the cell.
    const Rect box = grid.box({});
    const Vec2 foot = grid.center({}) + Vec2{0, side * (is_diamond                         ? 0.2
                                                        : grid.kind == GridKind::hexagonal ? 0.4
                                                                                           : 0.5)};
    tileset.offset = rounded(foot - Vec2{side / 2.0, 0}) - Point{box.x, box.bottom()};
    for (const Drawing& drawing : drawings) {
        tileset.details[static_cast<std::uint32_t>(tileset.traits.size())].type = drawing.name;
        tileset.traits.push_back({.blocked = drawing.blocks ? side::all : std::uint8_t{0}});
    }
    return tileset;
}

}  // namespace tw::island
