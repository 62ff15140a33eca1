#include "resource_writer.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "resource.hpp"

namespace tw::godot {

std::string literal(double number) {
    return std::isfinite(number * 1e6) ? fmt::format("{}", std::round(number * 1e6) / 1e6 + 0.0) : "0";
}
std::string literal(Vec2 vector) { return fmt::format("Vector2({}, {})", literal(vector.x), literal(vector.y)); }
std::string literal(Point vector) { return fmt::format("Vector2i({}, {})", vector.x, vector.y); }
std::string literal(Rect area) { return fmt::format("Rect2({}, {}, {}, {})", area.x, area.y, area.width, area.height); }

std::string literal(Color color) {
    return fmt::format("Color({:.6g}, {:.6g}, {:.6g}, {:.6g})", color.r / 255.0, color.g / 255.0, color.b / 255.0,
                       color.a / 255.0);
}

std::string literal(std::span<const Vec2> points) {
    std::string text;
    for (const Vec2 point : points)
        text += fmt::format("{}{}, {}", text.empty() ? "" : ", ", literal(point.x), literal(point.y));
    return "PackedVector2Array(" + text + ")";
}

std::string variant_literal(const Value& value) {
    std::string items;
    const auto add = [&](const std::string& item) { items.append(items.empty() ? "" : ", ").append(item); };
    if (const auto* list = value.get<List>()) {
        for (const Value& item : *list) add(variant_literal(item));
        return "[" + items + "]";
    }
    if (const auto* members = value.get<Properties>()) {
        for (const Property& member : *members) add(string_literal(member.name) + ": " + variant_literal(member.value));
        return "{" + items + "}";
    }
    if (const auto* text = value.get<std::string>()) return string_literal(*text);
    if (const auto* color = value.get<Color>()) return literal(*color);
    const std::string plain = to_json(value);
    // Without a point, Godot reads an integer.
    return value.get<double>() && plain.find_first_of(".en") == std::string::npos ? plain + ".0" : plain;
}

int variant_type(const Value& value) {
    constexpr std::array<int, std::variant_size_v<Value::Data>> by_index{0, 1, 2, 3, 4, 20, 28, 27};
    return by_index[value.data().index()];
}

std::string ResourceList::external(std::string_view type, const std::string& path) {
    const auto [known, is_new] = references_.try_emplace(path);
    if (!is_new) return known->second;
    const std::size_t id = references_.size();
    external_ += fmt::format("[ext_resource type=\"{}\" path={} id=\"{}\"]\n", type, string_literal(path), id);
    return known->second = fmt::format("ExtResource(\"{}\")", id);
}

std::string ResourceList::internal(std::string_view type, const Lines& lines) {
    const auto [known, is_new] = references_.try_emplace(fmt::format("{}\n{}", type, lines.text()));
    if (!is_new) return known->second;
    const std::string id = fmt::format("{}_{}", type, references_.size());
    internal_ += fmt::format("\n[sub_resource type=\"{}\" id=\"{}\"]\n{}", type, id, lines.text());
    return known->second = fmt::format("SubResource(\"{}\")", id);
}

}  // namespace tw::godot
