#include "placeholders.hpp"

namespace tw::rpg {

namespace {

constexpr Color wall_color = Color::rgb(0x7d7468);
constexpr Color obstacle_color = Color::rgb(0x8a6240);

/// Nearby kinds differ a little, so that a road shows on grass.
Color varied(Color color, std::uint32_t number, double share = 0.16) {
    return mixed(color, distinct_color(number), share);
}
Color edge_of(Color color) { return mixed(color, black, 0.35); }

class SheetPainter {
public:
    SheetPainter(const TilesetRecord& record, Size size, int side)
        : record_(&record), image_(size), side_(side), line_(std::max(1, side / 16)) {}

    Image paint(std::size_t slot_index) {
        const Slot& slot = slots_of(record_->engine)[slot_index];
        for (const Autotile& kind : kinds_of(record_->engine))
            for (int frame = 0; kind.slot == slot_index && frame < (kind.step == Cell{} ? 1 : 3); ++frame)
                block(kind, kind.origin + kind.step * frame);
        for (std::uint32_t id = slot.first_id; !slot.autotiles && slot.holds(id); ++id) {
            const Rect area = box(place_on_sheet(slot, id), {1, 1});
            if (!image_.bounds().contains(area)) break;
            const Traits traits = record_->traits_of(id);
            // A5 is ground and cliffs, and so is whatever in XP lies flat; the rest is set on top of something.
            if (slot.name == "A5" || (record_->engine == Engine::xp && traits.sort_rows == 0))
                ground(area, id, traits);
            else
                thing(area, traits);
        }
        return std::move(image_);
    }

private:
    Rect box(Cell corner, Size tiles) const {
        return {corner.x * side_, corner.y * side_, tiles.width * side_, tiles.height * side_};
    }

    void framed(Rect area, Color color) {
        image_.fill(area, edge_of(color));
        image_.fill(area.grown(-line_), color);
    }

    Color color_of(const Autotile& kind) const {
        const Traits traits = record_->traits_of(kind.first_id);
        const bool blocks = traits.blocked == side::all;
        switch (kind.material) {
            case Material::water: return Color::rgb(kind.number == 1 ? 0x2f62b0 : blocks ? 0x4a8ad8 : 0x8fc0e8);
            case Material::waterfall: return Color::rgb(0x78b4ec);
            case Material::roof: return varied(Color::rgb(0xa8483c), kind.number);
            case Material::wall: return varied(wall_color, kind.number);
            case Material::wall_top: return varied(Color::rgb(0x38363e), kind.number);
            case Material::ground: break;
        }
        if (blocks) return record_->engine == Engine::xp ? Color::rgb(0x4a6a98) : varied(obstacle_color, kind.number);
        return varied(Color::rgb(traits.bush ? 0x6fa858 : kind.index % 4 == 0 ? 0xb4d096 : 0xdccca4), kind.number);
    }

    void block(const Autotile& kind, Cell origin) {
        const Color color = color_of(kind);
        const Size tiles = block_size(kind.block);
        const Rect whole = box(origin, tiles);
        if (kind.block == QuarterBlock::wall) {
            framed(whole, color);
            for (int y = side_ / 4; y < whole.height; y += side_ / 2)
                image_.fill({whole.x, whole.y + y, whole.width, std::max(1, line_ / 2)}, edge_of(color));
            return;
        }
        image_.fill(whole, color);
        if (kind.block == QuarterBlock::waterfall) {
            for (int x = side_ / 8; x < whole.width; x += side_ / 4)
                image_.fill({whole.x + x, whole.y, line_, whole.height}, mixed(color, white, 0.5));
            return;
        }
        const Rect corners = box(origin + Cell{tiles.width - 1, 0}, {1, 1});
        for (const int y : {corners.y, corners.bottom() - line_})
            for (const int x : {corners.x, corners.right() - line_}) image_.fill({x, y, line_, line_}, edge_of(color));
        framed(box(origin, {1, 1}), color);
        framed(box(origin + Cell{0, 1}, {tiles.width, tiles.width}), color);
        if (kind.material != Material::water) return;
        for (int y = side_ / 4; y < whole.height; y += side_)
            for (int x = side_ / 8; x < whole.width; x += side_)
                image_.fill({whole.x + x, whole.y + y, side_ / 4, line_}, mixed(color, white, 0.4));
    }

    void ground(Rect area, std::uint32_t id, const Traits& traits) {
        const bool blocks = traits.blocked == side::all;
        image_.fill(area, varied(Color::rgb(blocks ? 0x46424a : 0xd0c8b0), id, 0.04));
        if (!blocks) marks(area, traits);
    }

    void thing(Rect area, const Traits& traits) {
        if (traits.pass != pass::ground) {
            image_.fill(area.grown(-line_), Color::rgb(0x3c7850, 110));
        } else if (traits.blocked == side::all) {
            framed(area.grown(-line_), obstacle_color);
        } else {
            // Over water or a wall it makes a way across, so it has to show.
            image_.fill(area.grown(-2 * line_), Color::rgb(0xf0e4c0, 150));
            marks(area, traits);
        }
    }

    void marks(Rect area, const Traits& traits) {
        const Color ink = edge_of(obstacle_color);
        const std::array<Rect, 4> sides{{{area.x, area.bottom() - line_, side_, line_},
                                         {area.x, area.y, line_, side_},
                                         {area.right() - line_, area.y, line_, side_},
                                         {area.x, area.y, side_, line_}}};
        for (std::size_t i = 0; i < sides.size(); ++i)
            if (traits.blocked >> i & 1) image_.fill(sides[i], ink);
        for (int y = side_ / 8; traits.ladder && y < side_; y += side_ / 4)
            image_.fill({area.x, area.y + y, side_, line_}, ink);
    }

    const TilesetRecord* record_;
    Image image_;
    int side_;
    int line_;
};

}  // namespace

Image placeholder_sheet(const TilesetRecord& record, std::size_t slot, Size size, int tile_side) {
    return SheetPainter(record, size, tile_side).paint(slot);
}

Image placeholder_characters(Size frames, int tile_side, bool things) {
    Image image({frames.width * tile_side, frames.height * tile_side});
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const double across = (x % tile_side + 0.5) / tile_side - 0.5;
            const double down = (y % tile_side + 0.5) / tile_side;
            const double head = std::hypot(across, down - 0.3) - 0.19;
            const double body = std::max(std::hypot(across, (down - 0.9) * 0.7) - 0.3, down - 0.97);
            const double diamond = (std::abs(across) + std::abs(down - 0.5)) * 0.7 - 0.25;
            if (const double outside = things ? diamond : std::min(head, body); outside < 0)
                image[{x, y}] = Color::rgb(outside > -0.05 ? 0x5a2a10 : 0xf5a53c);
        }
    }
    return image;
}

}  // namespace tw::rpg
