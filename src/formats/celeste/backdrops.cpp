#include "backdrops.hpp"

#include <algorithm>

#include <tilewright/core/limits.hpp>

namespace tw::celeste {

namespace {

constexpr double largest_factor = 1000;
constexpr std::int64_t most_copied_bytes = limits::file_bytes / 16;
constexpr std::int64_t most_matched_bytes = 1 << 28;

/// `*` stands for any text.
bool fits_pattern(std::string_view pattern, std::string_view name) {
    const std::vector<std::string_view> parts = split(pattern, '*');
    if (parts.size() == 1) return pattern == name;
    if (!name.starts_with(parts.front())) return false;
    name.remove_prefix(parts.front().size());
    for (const std::string_view part : std::span(parts).subspan(1, parts.size() - 2)) {
        const std::size_t at = name.find(part);
        if (at == std::string_view::npos) return false;
        name.remove_prefix(at + part.size());
    }
    return name.ends_with(parts.back());
}

/// Reads "from-to,alphaFrom-alphaTo", with several joined by `:`.
double fade_at(std::string_view fades, double position) {
    double alpha = 1;
    for (const std::string_view fade : split(fades, ':')) {
        std::vector<double> numbers;
        for (const std::string_view pair : split(fade, ','))
            for (const std::string_view item : split(pair, '-')) {
                const bool negative = item.starts_with('n');
                numbers.push_back(parse_number<double>(item.substr(negative ? 1 : 0)).value_or(0) *
                                  (negative ? -1 : 1));
            }
        if (numbers.size() != 4 || numbers[0] == numbers[1]) continue;
        alpha *= std::lerp(numbers[2], numbers[3],
                           std::clamp((position - numbers[0]) / (numbers[1] - numbers[0]), 0.0, 1.0));
    }
    return alpha;
}

/// A layer has one opacity, so a fade only decides which rooms have it.
bool shows_in(const Element& backdrop, const Level& level) {
    const std::string_view name = short_room_name(level.name());
    const Rect area = level.area;
    return (!backdrop.find("only") || lists_room(backdrop.text("only"), name)) &&
           !lists_room(backdrop.text("exclude"), name) &&
           fade_at(backdrop.text("fadex"), area.x + area.width / 2.0) *
                   fade_at(backdrop.text("fadey"), area.y + area.height / 2.0) >
               0.25;
}

SheetPtr backdrop_sheet(const Element& backdrop, Assets& assets) {
    const std::string_view key = backdrop.text("texture");
    SheetPtr sheet = assets.texture(key, backdrop.text("atlas") == "gui" ? "Gui" : "Gameplay");
    if (!sheet) sheet = assets.texture(key, "Misc");
    return sheet ? sheet : assets.stand_in(std::string(key), screen_size);
}

Layer backdrop_layer(const Element& backdrop, std::span<const Level> levels, Assets& assets) {
    const auto factor = [&](std::string_view key) {
        return std::clamp(backdrop.number(key).value_or(1), -largest_factor, largest_factor);
    };
    const auto mirror = [&](std::string_view key) { return backdrop.flag(key).value_or(false) ? -1.0 : 1.0; };
    const SheetPtr sheet = backdrop_sheet(backdrop, assets);
    // A bare name, such as "bg", could be taken for one of the map's other layers.
    const std::string texture(backdrop.text("texture"));
    Layer layer{.name = texture.contains('/') ? texture : "parallax " + texture,
                .content = ImageLayer{.sheet = sheet, .scale = {mirror("flipx"), mirror("flipy")}, .smooth = false},
                .role = LayerRole::backdrop,
                .opacity = std::clamp(backdrop.number("alpha").value_or(1), 0.0, 1.0),
                .tint = parse_color(backdrop.text("color")).value_or(white),
                .blend = same_name(backdrop.text("blendmode"), "additive") ? BlendMode::add : BlendMode::normal,
                .offset = {pixels_of(backdrop, "x"), pixels_of(backdrop, "y")},
                .scroll = {.parallax = {factor("scrollx"), factor("scrolly")},
                           .speed = {pixels_of(backdrop, "speedx"), pixels_of(backdrop, "speedy")},
                           .period = {backdrop.flag("loopx").value_or(true) ? sheet->size().width : 0,
                                      backdrop.flag("loopy").value_or(true) ? sheet->size().height : 0}},
                .needs_camera = true,
                .properties = attributes_of(backdrop)};
    for (std::size_t room = 0; room < levels.size(); ++room)
        if (shows_in(backdrop, levels[room])) layer.rooms.push_back(room);
    // No flag is set when a map starts.
    layer.visible = !layer.rooms.empty() && backdrop.text("flag").empty();
    if (layer.rooms.size() == levels.size()) layer.rooms.clear();
    return layer;
}

/// An `apply` gives its children the attributes that they lack.
Element with_defaults(const Element& backdrop, const Element& group) {
    Element whole{backdrop.name, backdrop.attributes};
    for (const Attribute& attribute : group.attributes)
        if (!whole.find(attribute.key) && attribute.key != "texture" && attribute.key != "atlas" &&
            attribute.key != "fadeIn")
            whole.attributes.push_back(attribute);
    return whole;
}

}  // namespace

bool lists_room(std::string_view list, std::string_view name) {
    return std::ranges::any_of(split(list, ','), [&](std::string_view pattern) { return fits_pattern(pattern, name); });
}

void add_backdrops(const Element& root, std::string_view group, std::span<const Level> levels, Assets& assets,
                   Map& map) {
    const Element* style = root.child("Style");
    if (!style) return;
    LayerId parent = 0;
    std::int64_t copied = 0;
    std::int64_t matched = 0;
    const auto add = [&](const Element& backdrop) {
        if (!same_name(backdrop.name, "parallax")) return;
        // An `apply` hands its text to every child, and each backdrop's lists are held against every room.
        for (const Attribute& attribute : backdrop.attributes)
            copied += std::ssize(attribute.key) + std::ssize(attribute.text);
        for (const char* list : {"only", "exclude", "fadex", "fadey"})
            matched += (1 + std::ssize(backdrop.text(list))) * std::ssize(levels);
        if (map.layers.size() >= limits::layers / 4 || copied > most_copied_bytes || matched > most_matched_bytes)
            refuse("too-large", {}, "the map has too many backdrops, or their lists of rooms are too long");
        if (parent == 0)
            parent = map.add_layer({.name = fold_case(group), .content = GroupLayer{}, .role = LayerRole::backdrop}).id;
        map.add_layer(backdrop_layer(backdrop, levels, assets)).parent = parent;
    };
    for (const Element& entry : children_of(*style, group)) {
        add(entry);
        if (same_name(entry.name, "apply"))
            for (const Element& child : entry.children) add(with_defaults(child, entry));
    }
}

}  // namespace tw::celeste
