#include <tilewright/formats/pico8.hpp>

#include "cart_file.hpp"

namespace tw::pico8 {

namespace {

constexpr Rect sheet_area = Rect::at({}, sheet_size);

int address_of(Point pixel) { return 64 * pixel.y + pixel.x / 2; }
int address_of(Cell cell) { return (cell.y < first_shared_row ? map_address : 0) + 128 * cell.y + cell.x; }

Image picture_of(const Cart& cart, Rect area, const Palette& palette) {
    Image image(area.size());
    const Rect inside = area.intersected(sheet_area);
    for (int y = inside.y; y < inside.bottom(); ++y)
        for (int x = inside.x; x < inside.right(); ++x)
            image[Point{x, y} - area.origin()] = palette[cart.pixel({x, y})];
    return image;
}

}  // namespace

std::uint8_t Cart::pixel(Point at) const {
    return sheet_area.contains(at) ? memory[address_of(at)] >> at.x % 2 * 4 & 15 : 0;
}

std::uint8_t Cart::sprite_at(Cell cell) const { return map_cells.contains(cell) ? memory[address_of(cell)] : 0; }

std::uint8_t Cart::flags(int sprite) const {
    return sprite >= 0 && sprite < sprite_count ? memory[flags_address + sprite] : 0;
}

void Cart::set_pixel(Point at, std::uint8_t number) {
    if (!sheet_area.contains(at)) return;
    std::uint8_t& pair = memory[address_of(at)];
    pair = static_cast<std::uint8_t>(at.x % 2 == 0 ? (pair & 0xf0) | (number & 15) : (pair & 15) | number << 4);
}

void Cart::set_sprite_at(Cell cell, std::uint8_t sprite) {
    if (map_cells.contains(cell)) memory[address_of(cell)] = sprite;
}

void Cart::set_flags(int sprite, std::uint8_t flags) {
    if (sprite >= 0 && sprite < sprite_count) memory[flags_address + sprite] = flags;
}

Image Cart::sheet(const Palette& palette) const { return picture_of(*this, sheet_area, palette); }

Image Cart::sprite(int number, Size extent, const Palette& palette) const {
    const Point corner = Point{floor_mod(number, 16), std::clamp(floor_div(number, 16), -16, 16)} * sprite_side;
    const Size size{std::clamp(extent.width, 0, 16) * sprite_side, std::clamp(extent.height, 0, 16) * sprite_side};
    return picture_of(*this, Rect::at(corner, size), palette);
}

Tileset Cart::tileset(const Palette& palette, std::uint8_t solid_flags) const {
    Tileset sprites = Tileset::cut("sprites", Sheet::from_image("sprites", sheet(palette)), {sprite_side, sprite_side});
    for (int sprite = 0; sprite < sprite_count; ++sprite)
        sprites.traits.push_back(
            {.blocked = (flags(sprite) & solid_flags) != 0 ? side::all : std::uint8_t{0}, .flags = flags(sprite)});
    return sprites;
}

Map Cart::map(const Palette& palette, std::uint8_t solid_flags) const {
    Map result = Map::blank({.cell = {sprite_side, sprite_side}}, map_cells.size());
    result.screen = screen_size;
    result.background = color(0);
    result.tilesets.push_back({0, std::make_shared<const Tileset>(tileset(palette, solid_flags))});
    CellLayer& layer = *result.add_tile_layer("map").cells();
    layer.rules = cart_rules(palette);
    std::array<Tile, map_cells.width> row;
    for (int y = 0; y < map_cells.height; ++y) {
        for (int x = 0; x < map_cells.width; ++x) row[x] = {sprite_at({x, y})};
        layer.tiles.write_row({0, y}, row);
    }
    return result;
}

Result<Cart> load_cart(const File& file) {
    return attempt([&] { return read_cart_file(require(file.read()), file)->cart(); });
}

Result<Cart> load_cart(std::string_view path) {
    return File::open(path).and_then([](const File& file) { return load_cart(file); });
}

}  // namespace tw::pico8
