#include "atlases.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

namespace tw::godot {

namespace {

Atlas atlas_of_strips(const Tileset& tileset, const std::vector<std::uint32_t>& numbers,
                      exporting::SheetFiles& sheets) {
    constexpr int usual_width = 2048;
    Atlas atlas{.name = tileset.name + " animations", .tile = tileset.art(numbers.front())->size};
    const auto frames_of = [&](std::uint32_t number) -> const auto& {
        return tileset.details_of(number)->animation.frames;
    };
    Cell next;
    int columns = 0;
    for (const std::uint32_t number : numbers) {
        const int length = static_cast<int>(frames_of(number).size());
        if (next.x > 0 && next.x + length > usual_width / atlas.tile.width) next = {0, next.y + 1};
        atlas.tiles[number] = next;
        columns = std::max(columns, next.x += length);
    }
    if (Size{columns, next.y + 1}.area() > limits::image_pixels / atlas.tile.area())
        refuse("too-large", {}, fmt::format("the animations of \"{}\" do not fit in one picture", tileset.name));

    Image image({columns * atlas.tile.width, (next.y + 1) * atlas.tile.height});
    for (auto [number, at] : atlas.tiles)
        for (const Animation::Frame& frame : frames_of(number))
            image.paste(tileset.picture(frame.tile), Rect::at({}, atlas.tile),
                        {at.x++ * atlas.tile.width, at.y * atlas.tile.height});
    atlas.texture = sheets.path_of(Sheet::from_image(atlas.name, std::move(image)));
    return atlas;
}

}  // namespace

std::vector<Atlas> atlases_of(const Tileset& tileset, exporting::SheetFiles& sheets) {
    const Tileset::Cutting& cutting = tileset.cutting;
    const bool is_cut = exporting::is_plain_cut(tileset);
    std::vector<Atlas> atlases;
    if (is_cut)
        atlases.push_back(
            {tileset.name, sheets.path_of(tileset.sheets.front()), tileset.tile_size, cutting.margin, cutting.spacing});
    std::map<std::pair<int, int>, std::vector<std::uint32_t>> moving;  // by size
    for (std::uint32_t number = 0; number < tileset.count(); ++number) {
        const std::optional<TileArt> art = tileset.art(number);
        if (!art) continue;
        if (const TileDetails* details = tileset.details_of(number); details && !details->animation.frames.empty()) {
            moving[{art->size.width, art->size.height}].push_back(number);
        } else if (is_cut) {
            const int place = static_cast<int>(number);
            atlases.front().tiles[number] = {place % cutting.columns, place / cutting.columns};
        } else {
            const SheetPtr& sheet = tileset.sheets[art->pieces.front().sheet];
            atlases.push_back(
                {.name = sheet->name(), .texture = sheets.path_of(sheet), .tile = art->size, .tiles = {{number, {}}}});
        }
    }
    for (const auto& [size, numbers] : moving) atlases.push_back(atlas_of_strips(tileset, numbers, sheets));
    return atlases;
}

double seconds_of(const Animation::Frame& frame) {
    constexpr double for_ever = 1e6;
    return frame.duration > Time{} ? std::chrono::duration<double>(frame.duration).count() : for_ever;
}

}  // namespace tw::godot
