#include "pictures.hpp"

#include <algorithm>

#include <tilewright/codec/image_file.hpp>

#include "digit_text.hpp"

namespace tw::digit_map {

namespace {

/// Where a number has several pictures, the one that keeps the most comes first.
constexpr std::array<std::string_view, 6> picture_extensions{".png", ".aseprite", ".ase", ".bmp", ".jpg", ".jpeg"};

std::map<std::uint32_t, File> numbered_pictures(const File& folder) {
    const auto rank = [](const File& file) { return std::ranges::find(picture_extensions, file.extension()); };
    std::map<std::uint32_t, File> pictures;
    for (const File& file : folder.children()) {
        const auto number = parse_number<std::uint32_t>(file.stem());
        if (!number || *number > highest_value || rank(file) == picture_extensions.end()) continue;
        if (const auto [entry, is_new] = pictures.emplace(*number, file); rank(file) < rank(entry->second))
            entry->second = file;
    }
    return pictures;
}

std::vector<File> picture_folders_in(const File& root) {
    std::vector<File> folders = root.children();
    std::erase_if(folders, [](const File& file) { return !file.is_folder() || numbered_pictures(file).empty(); });
    return folders;
}

std::vector<File> usual_folders(const File& root) {
    std::vector<File> folders;
    for (const std::string_view name : {"ground", "objects"}) {
        const std::optional<File> folder = root.find(name);
        if (!folder || !folder->is_folder() || (folders.empty() && numbered_pictures(*folder).empty())) break;
        folders.push_back(*folder);
    }
    return folders;
}

Result<Image> decode_keyed(const File& file) {
    return attempt([&] {
        const std::string bytes = require(file.read());
        Image image = require(decode_image(bytes, file.display()));
        // A 32-bit BMP's fourth byte is mostly just padding.
        const bool has_alpha = bytes.starts_with("BM")
                                   ? std::ranges::any_of(image.pixels(), [](Color c) { return c.a != 255; })
                                   : require(probe_image(bytes, file.display())).has_alpha;
        if (!has_alpha) image.clear_color(image[{0, image.height() - 1}]);
        return image;
    });
}

Tileset read_folder(const File& folder, bool first_layer, Loader& loader) {
    std::map<std::uint32_t, Result<SheetPtr>> sheets;
    for (const auto& [number, file] : numbered_pictures(folder))
        if (first_layer || number != 0) sheets.emplace(number, loader.sheet(file));

    Tileset tileset{.name = folder.name(), .tile_size = {32, 32}};
    const auto readable = std::ranges::find_if(sheets, [](const auto& entry) { return entry.second.has_value(); });
    if (readable != sheets.end()) tileset.tile_size = (*readable->second)->size();
    for (const auto& [number, found] : sheets) {
        SheetPtr sheet = found ? *found : Sheet::stand_in(std::to_string(number), tileset.tile_size, found.error());
        if (found && !first_layer)
            sheet = Sheet::make({sheet->name(), sheet->size(), [file = *sheet->file()] { return decode_keyed(file); }});
        add_picture(tileset, number, std::move(sheet), first_layer);
    }
    return tileset;
}

}  // namespace

std::vector<File> find_picture_folders(const File& map, const LoadOptions& options) {
    if (!options.tile_folders.empty()) return options.tile_folders;
    if (const auto own = map.parent().find(map.stem().append(own_folders_suffix)); own && own->is_folder())
        if (std::vector<File> folders = picture_folders_in(*own); !folders.empty()) return folders;
    std::vector<File> roots{map.parent(), map.parent().parent()};
    roots.append_range(options.assets);
    for (const File& root : roots)
        if (std::vector<File> folders = usual_folders(root); !folders.empty()) return folders;
    return {};
}

void add_picture(Tileset& tileset, std::uint32_t value, SheetPtr picture, bool first_layer) {
    const auto index = static_cast<std::uint32_t>(tileset.sheets.size());
    tileset.composed[value] = {picture->size(), {{index, Rect::at({}, picture->size()), {}}}};
    tileset.sheets.push_back(std::move(picture));
    while (tileset.traits.size() <= value)
        tileset.traits.push_back(usual_traits(static_cast<std::uint32_t>(tileset.traits.size()), first_layer));
}

TilesetPtr load_pictures(const File& folder, bool first_layer, Loader& loader) {
    return loader.shared<Tileset>((first_layer ? "digit ground " : "digit objects ") + folder.identity(),
                                  [&] { return read_folder(folder, first_layer, loader); });
}

}  // namespace tw::digit_map
