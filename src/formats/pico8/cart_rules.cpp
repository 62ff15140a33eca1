#include <fmt/format.h>

#include "cart_file.hpp"

namespace tw::pico8 {

namespace {

/// The left one of the two sheet pixels that a cell of the lower half also is.
Point shared_pixel(Cell cell) { return {cell.x % 64 * 2, cell.y * 2 + cell.x / 64}; }

class CartRules final : public CellRules {
public:
    explicit CartRules(const Palette& palette) : palette_(palette) {}

    Result<> admit(const Map& /*map*/, const Layer& /*layer*/, Cell /*cell*/, std::uint32_t authored) const override {
        if (authored < sprite_count) return {};
        return fail("unknown-tile", {},
                    Tile{authored}.flips() != 0 ? "a PICO-8 map cannot flip or turn a sprite"
                                                : fmt::format("there is no sprite {}; they are 0 to 255", authored));
    }

    void derive(MapWriter& writer, LayerId layer, std::span<const Cell> changed) const override {
        const auto is_shared = [](Cell cell) { return cell.y >= first_shared_row && map_cells.contains(cell); };
        if (std::ranges::none_of(changed, is_shared)) return;
        Tileset sprites = *writer.map().tilesets.front().tileset;
        Image sheet = sprites.sheets.front()->image();
        if (sheet.size() != sheet_size) return;
        const CellStore<Tile>& tiles = writer.map().layer(layer)->cells()->tiles;
        for (const Cell cell : changed) {
            if (!is_shared(cell)) continue;
            const int pair = static_cast<int>(tiles.at(cell).id());
            sheet[shared_pixel(cell)] = palette_[pair & 15];
            sheet[shared_pixel(cell) + Point{1, 0}] = palette_[pair >> 4];
        }
        sprites.sheets.front() = Sheet::from_image(sprites.sheets.front()->name(), std::move(sheet));
        writer.set_tileset(0, std::make_shared<const Tileset>(std::move(sprites)));
    }

    std::string explain(const Map& /*map*/, const Layer& /*layer*/, Cell cell) const override {
        if (cell.y < first_shared_row) return {};
        const Point pixel = shared_pixel(cell);
        return fmt::format("also two pixels of sprite {}", pixel.y / sprite_side * 16 + pixel.x / sprite_side);
    }

private:
    Palette palette_;
};

}  // namespace

std::shared_ptr<const CellRules> cart_rules(const Palette& palette) { return std::make_shared<CartRules>(palette); }

}  // namespace tw::pico8
