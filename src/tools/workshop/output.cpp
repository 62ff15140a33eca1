#include "output.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include <tilewright/codec/aseprite.hpp>
#include <tilewright/codec/image_file.hpp>
#include <tilewright/codec/png_chunks.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/formats/godot.hpp>
#include <tilewright/formats/tiled.hpp>

#include "rule_art.hpp"

namespace tw::workshop {

namespace {

/// Godot can label the tile that joins nothing, so there it needs no class.
Tileset with_lone_tiles_labelled(Tileset tileset) {
    for (WangSet& set : tileset.wang_sets) {
        for (auto& [number, details] : tileset.details) {
            if (details.type != lone_class(set.name)) continue;
            set.tiles.try_emplace(number);
            details.type.clear();
        }
    }
    return tileset;
}

/// Godot goes by the extension, and reads neither GIFs nor one kind of picture under the name of another.
bool godot_imports(const File& picture) {
    const std::string extension = picture.extension();
    const std::string start = picture.read_start(png_signature.size()).value_or("");
    if (extension == ".jpg" || extension == ".jpeg") return start.starts_with("\xff\xd8");
    return extension == ".bmp" ? start.starts_with("BM") : extension == ".png" && start == png_signature;
}

}  // namespace

TilesetKind target_kind(const std::string& path, std::optional<TilesetKind> asked) {
    const std::optional<TilesetKind> kind = asked ? asked : tileset_kind_of(path);
    if (!kind)
        refuse("unknown-output", {path}, "the extension does not say what kind of tileset to write",
               "Use .xml for Celeste, .png for RPG Maker, .tsx for Tiled or .tres for Godot.");
    constexpr std::array<std::string_view, 4> extensions{".xml", ".png", ".tsx", ".tres"};
    const std::string_view own = extensions.at(std::to_underlying(*kind));
    if (const std::string extension = split_path(path).extension; !extension.empty() && extension != own)
        refuse("unknown-output", {path}, fmt::format("this tileset is written as a {} file, not {}", own, extension),
               fmt::format("End its name in {}.", own));
    return *kind;
}

Size chosen_tile(TilesetKind kind, std::optional<int> side, Size natural) {
    constexpr int least_side = 2;
    if (!side) return kind == TilesetKind::celeste ? celeste_tile : natural;
    if (kind == TilesetKind::celeste && *side != celeste_tile.width)
        refuse("tile-size", {}, "Celeste's tiles are always 8 pixels");
    if (*side < least_side || *side > most_tile_side)
        refuse("tile-size", {}, fmt::format("a tile's side is from {} to {} pixels", least_side, most_tile_side));
    if (kind == TilesetKind::rpgmaker && *side % 2 != 0)
        refuse("tile-size", {}, "RPG Maker cuts its tiles in four, so their side is an even number");
    return {*side, *side};
}

bool is_plain_name(std::string_view name) {
    const auto is_plain = [](unsigned char c) {
        return c >= 0x80 || c == '_' || c == '-' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    };
    return !name.empty() && std::ranges::all_of(split(name, '/'), [&](std::string_view part) {
        return !part.empty() && std::ranges::all_of(part, is_plain);
    });
}

WrittenFiles write_outputs(const std::vector<OutputBytes>& files, const Inputs& inputs, bool replace) {
    Outputs outputs(replace);
    outputs.protect(inputs);
    const std::string& named = files.front().path;
    for (const auto& [path, bytes] : files)
        require(outputs.write(&path == &named ? Target::named(path) : Target::companion(path, named), bytes));
    return require(outputs.commit());
}

std::vector<OutputBytes> encode_wang_tileset(const Tileset& tileset, TilesetKind kind, const std::string& path,
                                             const Inputs& inputs, Losses& losses) {
    const SheetPtr sheet = tileset.sheets.empty() ? nullptr : tileset.sheets.front();
    const PathParts parts = split_path(path);
    const File folder = File::at(parts.folder);
    const bool is_beside = sheet && sheet->file() && !is_aseprite(*sheet->file()) && !sheet->color_key() &&
                           same_file(sheet->file()->parent(), folder) &&
                           (kind != TilesetKind::godot || godot_imports(*sheet->file()));
    std::string image = is_beside ? sheet->file()->name() : parts.stem + ".png";
    const auto is_image = [&](const File& input) { return same_file(input, folder.child(image)); };
    if (!is_beside && std::ranges::any_of(inputs, is_image)) image = parts.stem + "-tiles.png";

    std::vector<OutputBytes> outputs{{path, {}}};
    outputs.front().bytes =
        require(kind == TilesetKind::godot ? encode_godot_tileset(with_lone_tiles_labelled(tileset), image, losses)
                                           : encode_tsx(tileset, image));
    if (!is_beside) outputs.push_back({parts.folder + image, encode_png(sheet->image())});
    return outputs;
}

std::string celeste_sheet_path(const std::string& path, const std::string& name) {
    // Only the folders that the path itself names are searched, so nothing is written to an unexpected place.
    std::string root = split_path(path).folder;
    for (std::string folder = root; !folder.empty(); folder = split_path(folder.substr(0, folder.size() - 1)).folder) {
        const std::string parent = split_path(folder.substr(0, folder.size() - 1)).folder;
        if (same_name(folder.substr(parent.size(), folder.size() - parent.size() - 1), "Graphics")) {
            root = parent;
            break;
        }
        if (File::open(folder + "everest.yaml")) {
            root = folder;
            break;
        }
    }
    return fmt::format("{}{}/{}.png", root, celeste_sheets, name);
}

}  // namespace tw::workshop
