#include "figures.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include <fmt/format.h>

#include "rooms.hpp"

namespace tw::celeste {

namespace {

constexpr double most_pieces = 1 << 20;
constexpr std::size_t longest_title = 32;
constexpr int largest_sprite = 512;
constexpr Color label_plate = Color::rgb(0x14121f, 200);

constexpr auto crystal_colors = std::to_array<std::pair<std::string_view, std::uint32_t>>(
    {{"red", 0xf0504f}, {"core", 0xf0504f}, {"purple", 0xd95fe8}, {"rainbow", 0xd8d4e8}});

/// "Helper/zipMover" is "ZIP MOVER".
std::string title_from(std::string_view name) {
    std::string title;
    char before = 0;
    for (const char c : name.substr(name.rfind('/') + 1, longest_title)) {
        const bool is_small = c >= 'a' && c <= 'z';
        if (c >= 'A' && c <= 'Z' && before >= 'a' && before <= 'z') title += ' ';
        title += is_small ? static_cast<char>(c - 'a' + 'A') : c == '_' ? ' ' : c;
        before = c;
    }
    return title;
}

std::string initials_from(std::string_view title) {
    std::string initials;
    for (const std::string_view word : split(title, ' ')) initials += word.substr(0, 1);
    return initials.size() > 1 ? initials.substr(0, 3) : std::string(title.substr(0, 3));
}

Color color_from(std::string_view name) {
    std::uint32_t number = 0;
    for (const unsigned char c : name) number = number * 31 + c;
    return mixed(distinct_color(number % 997), white, 0.2);
}

Color entity_color(const Element& entity, const EntityLook& look, Color unknown) {
    if (look.glyph == Glyph::crystal && look.when.empty())
        for (const auto& [name, color] : crystal_colors)
            if (entity.text("color").size() == name.size() && same_name(entity.text("color"), name))
                return Color::rgb(color);
    if (look.form == Form::wire) return parse_color(entity.text("color")).value_or(Color::rgb(look.color));
    return look.color == 0 ? unknown : Color::rgb(look.color);
}

std::string texture_key(const Element& entity, std::string_view pattern) {
    const std::size_t open = pattern.find('{');
    if (open == std::string_view::npos) return std::string(pattern);
    const std::size_t equals = pattern.find('=');
    const std::size_t close = pattern.find('}');
    std::string_view value = entity.text(pattern.substr(open + 1, equals - open - 1));
    if (value.empty() || value == "default") value = pattern.substr(equals + 1, close - equals - 1);
    // The game colours these two by code.
    if (pattern.contains("crystal"))
        value = same_name(value, "core") ? "red" : same_name(value, "rainbow") ? "white" : value;
    return std::string(pattern.substr(0, open)).append(value).append(pattern.substr(close + 1));
}

double degrees_of(Facing facing) { return 90.0 * std::to_underlying(facing); }

/// `share` runs from 0,0 at the top left to 1,1. Whole pixels keep the picture crisp.
Vec2 pivot_in(Size size, Vec2 share) { return to_vec2(floored({size.width * share.x, size.height * share.y})); }

}  // namespace

const FigureMaker::Kind& FigureMaker::kind_of(const Element& entity) {
    if (const auto known = kinds_.find(entity.name); known != kinds_.end()) return known->second;
    const std::string title = title_from(entity.name);
    return kinds_[entity.name] = {entity_kind(entity.name), color_from(entity.name), title, initials_from(title)};
}

FigureMaker::Art FigureMaker::drawn(const std::string& name, const std::function<Image()>& draw) {
    if (const auto known = drawings_.find(name); known != drawings_.end()) return known->second;
    const SheetPtr sheet = Sheet::from_image(name, draw());
    return drawings_[name] = {{add_bounded_tileset(*map_, Tileset::cut(name, sheet, sheet->size()))}, sheet->size()};
}

FigureMaker::Art FigureMaker::glyph(Glyph which, Color color) {
    const auto [entry, is_new] = glyphs_.try_emplace({which, std::bit_cast<std::uint32_t>(color)});
    if (is_new)
        entry->second = drawn(fmt::format("shape {} {}", std::to_underlying(which), to_hex(color)),
                              [&] { return draw_glyph(which, color); });
    return entry->second;
}

FigureMaker::Art FigureMaker::label(const std::string& text, Color ink, Color plate) {
    return drawn(fmt::format("label {} {}", text, to_hex(ink)), [&] { return draw_label(text, ink, plate); });
}

std::optional<FigureMaker::Art> FigureMaker::sprite(const std::string& key, bool is_cut) {
    const auto [entry, is_new] = sprites_.try_emplace({key, is_cut});
    const SheetPtr sheet = is_new && !key.empty() ? assets_->texture(key) : nullptr;
    if (!sheet) return entry->second;
    const Size size = sheet->size();
    if (std::max(size.width, size.height) > largest_sprite || (is_cut && std::min(size.width, size.height) < tile_side))
        return std::nullopt;
    return entry->second =
               Art{{add_bounded_tileset(*map_, Tileset::cut(key, sheet, is_cut ? tile_grid.cell : size))}, size};
}

/// A helper's entity is defined by code, but mostly has an attribute that names its pictures or their folder.
std::optional<FigureMaker::Art> FigureMaker::own_sprite(const Element& entity) {
    for (const char* key : {"directory", "Directory", "sprite", "spritePath", "texture"}) {
        std::string_view path = entity.text(key);
        if (!path.contains('/')) continue;
        if (path.ends_with('/')) path.remove_suffix(1);
        auto known = own_sprites_.find(path);
        if (known == own_sprites_.end()) {
            known = own_sprites_.emplace(path, std::nullopt).first;
            for (const char* ending : {"", "00", "/00", "/idle00", "/fg00"})
                if (!known->second) known->second = sprite(known->first + ending);
        }
        if (known->second) return known->second;
    }
    return std::nullopt;
}

bool FigureMaker::afford(double pieces) {
    if (pieces_ + pieces > most_pieces) return false;
    pieces_ += pieces;
    return true;
}

void FigureMaker::add_fill(Figure& figure, RectF area, Color color) {
    figure.push_back({glyph(Glyph::none, white).first, {{area.x, area.y}, {}, {area.width, area.height}}, color});
}

void FigureMaker::add_line(Figure& figure, Vec2 from, Vec2 to, Color color) {
    const Vec2 step = to - from;
    const Pose pose{
        from, {0, 0.5}, {std::hypot(step.x, step.y), 1}, std::atan2(step.y, step.x) * 180 / std::numbers::pi};
    figure.push_back({glyph(Glyph::none, white).first, pose, color});
}

void FigureMaker::add_box(Figure& figure, RectF area, const Kind& kind, Color color, bool is_faint) {
    area = to_rectf(enclosing(area));
    if (!is_faint) add_fill(figure, area, faded(color, 0.3));
    const Color edge = faded(color, is_faint ? 0.45 : 1);
    for (const double y : {area.y, area.bottom() - 1}) add_fill(figure, {area.x, y, area.width, 1}, edge);
    for (const double x : {area.x, area.right() - 1}) add_fill(figure, {x, area.y + 1, 1, area.height - 2}, edge);

    const double turned_room = area.height - 2;
    const std::size_t wanted = (label_width(kind.title.size()) <= turned_room ? kind.title : kind.initials).size();
    const bool is_tall = area.height > area.width && label_width(wanted) > area.width - 2;
    const double room = (is_tall ? area.height : area.width) - 2;
    const std::string& text = label_width(kind.title.size()) <= room ? kind.title : kind.initials;
    if (label_width(text.size()) > room) return;
    const Art art = label(text, mixed(color, white, 0.5), {});
    figure.push_back({art.first,
                      {to_vec2(floored(area.center())), pivot_in(art.size, {0.5, 0.5}), {1, 1}, is_tall ? 90.0 : 0.0},
                      faded(white, is_faint ? 0.6 : 1)});
}

/// A picture that is cut has ends, and a middle that repeats.
bool FigureMaker::add_cells(Figure& figure, RectF area, Art art, bool is_cut) {
    const Size cells{floor_to_int(area.width / tile_side), floor_to_int(area.height / tile_side)};
    if (cells.empty() || !afford(static_cast<double>(cells.area()))) return false;
    const Size sheet = is_cut ? Size{art.size.width / tile_side, art.size.height / tile_side} : Size{1, 1};
    const auto part = [](int at, int length, int parts) {
        return at == 0 ? 0 : at == length - 1 || parts < 3 ? parts - 1 : 1 + (at - 1) % (parts - 2);
    };
    for (int y = 0; y < cells.height; ++y)
        for (int x = 0; x < cells.width; ++x) {
            const int number = part(y, cells.height, sheet.height) * sheet.width + part(x, cells.width, sheet.width);
            figure.push_back({{art.first.bits + number}, {{area.x + x * tile_side, area.y + y * tile_side}}});
        }
    return true;
}

bool FigureMaker::add_spikes(Figure& figure, RectF area, Facing facing, Art art, bool is_upright) {
    constexpr std::array<Vec2, 4> bases{{{0.5, 1}, {0, 0.5}, {0.5, 0}, {1, 0.5}}};
    const Vec2 base = bases[std::to_underlying(facing)];
    const bool is_row = base.x == 0.5;
    const int count = floor_to_int((is_row ? area.width : area.height) / tile_side);
    if (count == 0 || !afford(count)) return false;
    // The game's sprites are drawn for each side, and reach one pixel into the wall.
    Pose pose{Vec2{area.x, area.y} + base * tile_side + (is_upright ? Vec2{} : base * 2 - Vec2{1, 1}),
              pivot_in(art.size, is_upright ? bases[0] : base),
              {1, 1},
              is_upright ? degrees_of(facing) : 0};
    for (int i = 0; i < count; ++i) {
        figure.push_back({art.first, pose});
        (is_row ? pose.position.x : pose.position.y) += tile_side;
    }
    return true;
}

Shape FigureMaker::shape_of(const Element& entity, Vec2 position) {
    const EntityLook look = kind_of(entity).known.look_of(entity);
    if (look.form != Form::spikes)
        return entity.name == "player" ? Shape{ShapeKind::point, position} : plain_shape(entity, position);
    const bool is_row = look.facing == Facing::up || look.facing == Facing::down;
    const double length = std::max<double>(tile_side, pixels_of(entity, is_row ? "width" : "height"));
    if (look.facing == Facing::up) position.y -= tile_side;
    if (look.facing == Facing::left) position.x -= tile_side;
    return {.position = position, .size = is_row ? Vec2{length, tile_side} : Vec2{tile_side, length}};
}

std::vector<PlacedTile> FigureMaker::figure_of(const Element& entity, const Shape& shape,
                                               const std::vector<Vec2>& nodes) {
    const Kind& kind = kind_of(entity);
    const EntityLook look = kind.known.look_of(entity);
    const Color color = entity_color(entity, look, kind.color);
    const Vec2 at = shape.position;
    const RectF area{at.x, at.y, std::max<double>(shape.size.x, tile_side), std::max<double>(shape.size.y, tile_side)};
    const bool is_cut = look.form == Form::box || look.form == Form::platform;
    const std::optional<Art> stock = sprite(texture_key(entity, look.texture), is_cut);

    Figure figure;
    switch (look.form) {
        case Form::centred:
        case Form::standing: {
            std::optional<Art> art = kind.known.is_exact ? stock : own_sprite(entity).or_else([&] { return stock; });
            if (!art)
                art = look.glyph == Glyph::none ? label(kind.initials, color, label_plate) : glyph(look.glyph, color);
            const Vec2 pivot = pivot_in(art->size, {0.5, look.form == Form::standing ? 1 : 0.5});
            return {{art->first, {at, pivot, {1, 1}, degrees_of(look.facing)}}};
        }
        case Form::wire:
            for (const Vec2 node : nodes) add_line(figure, at, node, color);
            return figure;
        case Form::hanging: {
            const Art lamp = glyph(look.glyph, color);
            add_fill(figure, {at.x + 3, at.y, 2, area.height - lamp.size.height}, faded(color, 0.3));
            figure.push_back({lamp.first, {{at.x, area.bottom() - lamp.size.height}}});
            return figure;
        }
        case Form::spikes:
            if (add_spikes(figure, area, look.facing, stock ? *stock : glyph(look.glyph, color), !stock)) return figure;
            break;
        case Form::platform:
            if (add_cells(figure, {at.x, at.y, area.width, tile_side}, stock ? *stock : glyph(look.glyph, color),
                          stock.has_value()))
                return figure;
            break;
        case Form::box:
            if (!nodes.empty()) add_line(figure, area.center(), area.center() + nodes.front() - at, faded(color, 0.4));
            if (stock && add_cells(figure, area, *stock, true)) return figure;
            break;
        case Form::ghost: break;
    }
    add_box(figure, area, kind, color, look.form == Form::ghost);
    return figure;
}

}  // namespace tw::celeste
