#include <tilewright/tools/tileset_convert.hpp>

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/limits.hpp>
#include <tilewright/core/paths.hpp>

#include "blocks.hpp"
#include "output.hpp"
#include "source.hpp"

namespace tw {

namespace workshop {
namespace {

Size converted_tile(Size own, TilesetKind kind, std::optional<int> side) {
    if (side || kind == TilesetKind::celeste) return chosen_tile(kind, side, own);
    return kind != TilesetKind::rpgmaker || own == Size{32, 32} ? own : Size{48, 48};
}

/// Names come from the source file and become those of sheets and Wang sets.
void give_plain_names(std::vector<TerrainArt>& terrains) {
    std::set<std::string> taken;
    for (TerrainArt& art : terrains) {
        std::string name = art.name.empty() ? "terrain" : art.name;
        std::ranges::replace_if(name, [](char c) { return !is_plain_name({&c, 1}); }, '_');
        art.name = name;
        for (int n = 2; !taken.insert(fold_case(art.name)).second; ++n) art.name = fmt::format("{}-{}", name, n);
    }
}

std::vector<OutputBytes> encode_celeste(const std::vector<LaidOutSheet>& sheets, const std::string& path) {
    std::vector<OutputBytes> outputs{{path, {}}};
    std::vector<TilesetElement> elements;
    std::u32string ids;
    for (const LaidOutSheet& sheet : sheets) {
        TilesetElement element{.id = free_id(ids), .path = sheet.name, .layout = &sheet.layout};
        const auto twin = std::ranges::find_if(
            elements, [&](const TilesetElement& other) { return other.layout && *other.layout == sheet.layout; });
        if (twin != elements.end()) element = {.id = element.id, .path = sheet.name, .copy = twin->id};
        ids += element.id;
        elements.push_back(std::move(element));
        outputs.push_back({celeste_sheet_path(path, sheet.name), encode_png(sheet.image)});
    }
    outputs.front().bytes = rule_file_text(elements);
    return outputs;
}

std::vector<OutputBytes> encode_terrains(std::vector<TerrainArt> terrains, TilesetKind kind, const std::string& path,
                                         std::optional<int> side, const Inputs& inputs, Losses& losses) {
    const Size tile = converted_tile(terrains.front().tile, kind, side);
    std::int64_t tiles = kind == TilesetKind::rpgmaker ? a2_blocks.area() * 6 : 0;
    for (const TerrainArt& art : terrains) {
        tiles += std::ssize(outlines()) * (1 + 2 * std::ssize(art.later_frames));
        for (const auto& [outline, variants] : art.cases) tiles += std::ssize(variants);
    }
    if (tiles * tile.area() > limits::image_pixels)
        refuse("too-large", {path}, "the tileset would be too large", "Use smaller tiles, or choose some with --only.");

    give_plain_names(terrains);
    for (TerrainArt& art : terrains) {
        if (kind != TilesetKind::tiled && !art.later_frames.empty()) {
            losses.add(Severity::warning, "the animation is left out, and its first frame is kept", art.name);
            art.later_frames.clear();
        }
        for (TerrainArt& frame : art.later_frames) frame.name = art.name;
        fill_gaps(art, losses);
        resize_tiles(art, tile, losses);
    }
    if (kind == TilesetKind::rpgmaker) return {{path, encode_png(a2_sheet(terrains, losses))}};

    std::vector<LaidOutSheet> sheets;
    for (const TerrainArt& art : terrains) {
        for (const auto& [outline, variants] : art.cases) {
            const auto [rarest, commonest] = std::ranges::minmax_element(variants, {}, &Variant::weight);
            if (commonest->weight > (most_repeats + 1) * rarest->weight)
                losses.add(
                    Severity::warning,
                    fmt::format("rare variants become commoner, as no odds beyond {} to 1 are written", most_repeats),
                    art.name);
        }
        Layout layout = blob_layout(art);
        Image image = paint_sheet(layout, art);
        std::vector<Image> frames;
        frames.reserve(art.later_frames.size());
        for (const TerrainArt& frame : art.later_frames) frames.push_back(paint_sheet(layout, frame));
        sheets.push_back({art.name, std::move(layout), std::move(image), std::move(frames), art.frame_order});
    }
    if (kind == TilesetKind::celeste) return encode_celeste(sheets, path);
    return encode_wang_tileset(wang_tileset(split_path(path).stem, sheets, tile), kind, path, inputs, losses);
}

}  // namespace
}  // namespace workshop

std::optional<TilesetKind> tileset_kind_of(std::string_view path) {
    using enum TilesetKind;
    constexpr std::array<std::pair<std::string_view, TilesetKind>, 7> kinds{{{".xml", celeste},
                                                                             {".png", rpgmaker},
                                                                             {".bmp", rpgmaker},
                                                                             {".tsx", tiled},
                                                                             {".tsj", tiled},
                                                                             {".json", tiled},
                                                                             {".tres", godot}}};
    for (const auto& [extension, kind] : kinds)
        if (fold_case(path).ends_with(extension)) return kind;
    return std::nullopt;
}

Result<Converted> convert_tileset(const File& source, const std::string& path, const TilesetConversion& conversion,
                                  Loader& loader) {
    using namespace workshop;
    return attempt([&] {
        const workshop::Source from(source, conversion.from, loader);
        const TilesetKind to = target_kind(path, conversion.to);
        if (const auto named = sheet_named_in(split_path(path).stem);
            to == TilesetKind::rpgmaker && named && named != "A2")
            refuse("unknown-output", {path},
                   fmt::format("autotiles are written as an A2 sheet, which would not work as {}", *named),
                   "Give it a name that ends in A2.");
        const Inputs inputs = from.files();
        Losses losses(loss_code);
        std::vector<OutputBytes> outputs;
        if (from.kind() == TilesetKind::tiled && to == TilesetKind::godot) {
            // Godot's terrains are Wang sets, so the sheet and its labels carry over as they are.
            const TilesetPtr tileset = from.wang_tileset(losses);
            if (conversion.tile_side) refuse("tile-size", {}, "from Tiled to Godot the tiles keep their size");
            outputs = encode_wang_tileset(*tileset, to, path, inputs, losses);
        } else {
            outputs = encode_terrains(from.terrains(losses), to, path, conversion.tile_side, inputs, losses);
        }
        return Converted{write_outputs(outputs, inputs, conversion.replace), losses.findings(source.display())};
    });
}

Result<Converted> write_blend_tileset(const std::vector<GroundTexture>& textures, const BlendStyle& style,
                                      const std::string& path, bool replace, const std::vector<File>& inputs) {
    using namespace workshop;
    return attempt([&] {
        const TilesetKind kind = tileset_kind_of(path).value_or(TilesetKind::celeste);
        if (kind != TilesetKind::tiled && kind != TilesetKind::godot)
            refuse("unknown-output", {path}, "transitions are written for Tiled (.tsx) or Godot (.tres)");
        target_kind(path);
        if (textures.size() < 2) refuse("blend-texture", {}, "blending takes at least two textures");
        const GroundTexture& first = textures.front();
        for (const GroundTexture& texture : textures)
            if (texture.image.size() != first.image.size() || texture.image.empty())
                refuse("blend-texture", {},
                       fmt::format(R"(texture "{}" is {}x{} pixels, but "{}" is {}x{})", texture.name,
                                   texture.image.width(), texture.image.height(), first.name, first.image.width(),
                                   first.image.height()));

        Losses losses(loss_code);
        const auto outputs =
            encode_wang_tileset(blend_tileset(split_path(path).stem, textures, style), kind, path, inputs, losses);
        return Converted{write_outputs(outputs, inputs, replace), losses.findings(path)};
    });
}

}  // namespace tw
