#include <tilewright/formats/godot.hpp>

#include <algorithm>

#include <fmt/format.h>

#include "resource.hpp"
#include "terrain_writer.hpp"

namespace tw {

namespace godot {
namespace {

std::string tile_lines(const Tileset& tileset, const TerrainWriter& terrains) {
    std::string text;
    for (std::uint32_t tile = 0; tile < tileset.count(); ++tile) {
        const std::string key = fmt::format("{}:{}/0", tile % tileset.cutting.columns, tile / tileset.cutting.columns);
        text += key + " = 0\n";
        if (const TileDetails* details = tileset.details_of(tile); details && details->probability != 1)
            text += fmt::format("{}/probability = {:.6f}\n", key, details->probability);
        text += terrains.tile_lines(key, tile);
    }
    return text;
}

std::vector<std::string> losses_of(const Tileset& tileset) {
    std::vector<std::string> losses;
    const auto count_tiles = [&](std::string_view what, auto has) {
        const auto count = std::ranges::count_if(tileset.details, [&](const auto& entry) { return has(entry.second); });
        if (count > 0) losses.push_back(fmt::format("the {} of {} are left out", what, counted(count, "tile")));
    };
    count_tiles("animations", [](const TileDetails& tile) { return !tile.animation.frames.empty(); });
    count_tiles("collision shapes", [](const TileDetails& tile) { return !tile.collision.empty(); });
    count_tiles("classes and properties",
                [](const TileDetails& tile) { return !tile.properties.empty() || !tile.type.empty(); });
    if (tileset.offset != Point{}) losses.emplace_back("the tileset's drawing offset is left out");
    return losses;
}

}  // namespace
}  // namespace godot

Result<GodotTileSet> encode_godot_tileset(const Tileset& tileset, std::string_view image_path) {
    const Tileset::Cutting& cutting = tileset.cutting;
    if (tileset.sheets.size() != 1 || !tileset.composed.empty() || cutting.columns <= 0)
        return fail("unsupported", {}, fmt::format(R"(tileset "{}" is not cut from one sheet)", tileset.name),
                    "A collection of images cannot become a Godot atlas.");

    const godot::TerrainWriter terrains(tileset);
    const std::string size = fmt::format("Vector2i({}, {})", tileset.tile_size.width, tileset.tile_size.height);
    std::string text = fmt::format(R"([gd_resource type="TileSet" load_steps=3 format=3]

[ext_resource type="Texture2D" path={} id="1"]

[sub_resource type="TileSetAtlasSource" id="atlas"]
resource_name = {}
texture = ExtResource("1")
)",
                                   godot::string_literal(image_path), godot::string_literal(tileset.name));
    if (cutting.margin != 0) text += fmt::format("margins = Vector2i({0}, {0})\n", cutting.margin);
    if (cutting.spacing != 0) text += fmt::format("separation = Vector2i({0}, {0})\n", cutting.spacing);
    text += fmt::format("texture_region_size = {0}\n{1}\n[resource]\ntile_size = {0}\n", size,
                        godot::tile_lines(tileset, terrains));
    text += terrains.set_lines() + "sources/0 = SubResource(\"atlas\")\n";
    GodotTileSet encoded{std::move(text), godot::losses_of(tileset)};
    encoded.losses.append_range(terrains.losses());
    return encoded;
}

}  // namespace tw
