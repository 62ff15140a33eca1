#include "animations.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "rule_syntax.hpp"

namespace tw::celeste {

namespace {

constexpr double largest_number = 10'000;
constexpr std::size_t most_steps = 1 << 22;

Tileset animated_tileset(const AnimatedSprite& sprite, const std::vector<SheetPtr>& frames) {
    Tileset tileset{.name = sprite.name, .tile_size = {tile_side, tile_side}};
    const Point corner = floored(sprite.corner) + Point{tile_side / 2, tile_side / 2};
    for (const SheetPtr& frame : frames)
        tileset.add_tile(frame, {}, corner + Point{0, frame->size().height - tile_side});

    const auto count = static_cast<std::uint32_t>(frames.size());
    const Time delay{std::llround(sprite.delay * 1e6)};
    for (std::uint32_t start = 0; start < count && count > 1 && delay > Time{}; ++start)
        for (std::uint32_t step = 0; step < count; ++step)
            tileset.details[start].animation.frames.push_back({(start + step) % count, delay});
    return tileset;
}

}  // namespace

AnimationFile parse_animation_file(std::string bytes, const std::string& name) {
    const XmlFile xml(std::move(bytes), name);
    AnimationFile file;
    for (const pugi::xml_node node : elements_named(xml, "sprite")) {
        const Place place{name, xml.place(node).line};
        report_repeated_attributes(xml, node, file.errors);
        const auto number = [&](const char* key) {
            const pugi::xml_attribute written = node.attribute(key);
            const auto value = written ? parse_number<double>(written.value()) : 0.0;
            if (value && std::abs(*value) <= largest_number) return *value;
            file.errors.push_back({Severity::error, "bad-number", place,
                                   fmt::format("{}=\"{}\" is not a usable number", key, written.value())});
            return 0.0;
        };
        for (const char* key : {"name", "path"})
            if (!node.attribute(key))
                file.errors.push_back(
                    {Severity::error, "missing-attribute", place, fmt::format("this sprite has no {}", key)});
        file.sprites.push_back({node.attribute("name").value(), node.attribute("path").value(), number("delay"),
                                Vec2{number("posX"), number("posY")} - Vec2{number("origX"), number("origY")},
                                place.line});
    }
    return file;
}

AnimationBank::AnimationBank(const std::optional<File>& file, Assets& assets, Map& map) : assets_(&assets), map_(&map) {
    if (!file) return;
    assets.used_files.push_back(*file);
    auto read = attempt([&] { return parse_animation_file(require(file->read()), file->display()); });
    const Findings errors = read ? read->errors : Findings{read.error()};
    assets.findings.append_range(errors);
    if (read) file_ = std::move(*read);
}

Overlay AnimationBank::overlay(const std::string& name) {
    const auto [entry, is_new] = overlays_.try_emplace(name);
    if (is_new && !name.empty()) entry->second = add(name);
    return entry->second;
}

Overlay AnimationBank::add(const std::string& name) {
    const AnimatedSprite* sprite = nullptr;
    if (file_)
        if (const auto found = std::ranges::find(file_->sprites, name, &AnimatedSprite::name);
            found != file_->sprites.end())
            sprite = &*found;
    std::vector<SheetPtr> frames = sprite ? assets_->frames(sprite->path) : std::vector<SheetPtr>{};
    if (frames.empty())
        frames.push_back(assets_->stand_in(sprite ? sprite->path : "animation " + name, {tile_side, tile_side}));
    // Each frame that a sprite may start on lists all the others.
    steps_ += frames.size() * frames.size();
    if (steps_ > most_steps) refuse("too-large", {}, "the animated tiles have too many frames in all");
    const std::uint32_t first =
        add_bounded_tileset(*map_, animated_tileset(sprite ? *sprite : AnimatedSprite{name, {}, 0, {-4, -4}}, frames));
    return {first, static_cast<std::uint32_t>(frames.size()), file_ && !sprite};
}

}  // namespace tw::celeste
