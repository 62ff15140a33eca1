#include "assets.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/formats/celeste/mod.hpp>

namespace tw::celeste {

namespace {

constexpr std::size_t most_frames = 256;

/// The game reaches nothing outside its roots.
bool leaves_root(std::string_view path) {
    return path.starts_with('/') || path.find(':') == 1 || std::ranges::contains(split(path, '/'), "..");
}

}  // namespace

Assets::Assets(const File& anchor, Loader& loader)
    : loader_(&loader),
      roots_(search_roots(anchor, loader.options())),
      reach_(roots_),
      missing_{Severity::error,
               "missing-stock-art",
               {roots_.front().display()},
               "art from the game or from other mods is missing, so plain colours stand in for it",
               std::string(stock_art_remedy)} {}

std::optional<File> Assets::file(std::string_view path) {
    if (leaves_root(atlas_key(path))) return std::nullopt;
    const std::optional<File> found = find_in(roots_, path);
    return found && !found->is_folder() ? admitted(found) : std::nullopt;
}

std::optional<File> Assets::admitted(std::optional<File> found) {
    const Result<> inside = found ? reach_.admit(*found) : Result<>{};
    if (inside) return found;
    findings.push_back(inside.error());
    return std::nullopt;
}

const Assets::Listing& Assets::listing(const std::string& folder) {
    const auto [entry, is_new] = listings_.try_emplace(folder);
    if (!is_new || leaves_root(folder)) return entry->second;
    for (const File& root : roots_)
        if (const auto found = root.find(folder))
            for (const File& child : found->children()) entry->second.emplace(fold_case(child.name()), child);
    return entry->second;
}

const PackedAtlas* Assets::packed(const std::string& atlas) {
    const auto [entry, is_new] = packed_.try_emplace(atlas);
    if (const auto index = is_new ? file(fmt::format("Graphics/Atlases/{}.meta", atlas)) : std::nullopt) {
        entry->second = loader_->shared<Result<PackedAtlas>>(
            index->identity(), [&] { return attempt([&] { return PackedAtlas(*index, reach_); }); });
        if (!*entry->second) findings.push_back(entry->second->error());
    }
    return entry->second && *entry->second ? &**entry->second : nullptr;
}

SheetPtr Assets::texture(std::string_view key, const std::string& atlas) {
    const std::string folded = atlas_key(key);
    const std::size_t name = folded.rfind('/') + 1;
    const Listing& files = listing(fmt::format("Graphics/Atlases/{}/{}", atlas, folded.substr(0, name)));
    if (const auto found = files.find(folded.substr(name) + ".png"); found != files.end()) {
        Result<SheetPtr> sheet = reach_.admit(found->second).and_then([&] { return loader_->sheet(found->second); });
        if (sheet && std::max((*sheet)->size().width, (*sheet)->size().height) > limits::tile_side)
            sheet = fail("too-large", {found->second.display()},
                         fmt::format("a texture may be {} pixels a side", limits::tile_side));
        return sheet ? *sheet : Sheet::stand_in(std::string(key), {8, 8}, sheet.error());
    }
    return packed_texture(folded, atlas);
}

SheetPtr Assets::packed_texture(const std::string& key, const std::string& atlas) {
    const PackedAtlas* stock = packed(atlas);
    if (!stock) return nullptr;
    SheetPtr& sheet = unpacked_[{stock, key}];
    if (sheet) return sheet;
    sheet = stock->find(key);
    // An index can give any texture any size, whatever its page holds.
    if (sheet) unpacked_pixels_ += sheet->size().area();
    if (unpacked_pixels_ > limits::image_pixels)
        refuse("too-large", {},
               fmt::format("the textures from packed atlases have more than {} pixels in all", limits::image_pixels));
    return sheet;
}

std::vector<SheetPtr> Assets::frames(const std::string& key) {
    std::vector<SheetPtr> found;
    while (found.size() < most_frames) {
        SheetPtr frame = found.empty() ? texture(key) : nullptr;
        for (std::string number = std::to_string(found.size()); !frame && number.size() <= 6; number.insert(0, "0"))
            frame = texture(key + number);
        if (!frame) break;
        found.push_back(std::move(frame));
    }
    return found;
}

const DecalRegistry* Assets::registry(std::size_t root) {
    const auto [entry, is_new] = registries_.try_emplace(root);
    if (const auto source = is_new ? admitted(roots_[root].find("DecalRegistry.xml")) : std::nullopt) {
        used_files.push_back(*source);
        entry->second = loader_->shared<Result<DecalRegistry>>(source->identity(), [&] {
            return attempt([&] { return DecalRegistry(require(source->read()), source->display()); });
        });
        if (!*entry->second) findings.push_back(entry->second->error());
    }
    return entry->second && *entry->second ? &**entry->second : nullptr;
}

const DecalSettings& Assets::decal_settings(const std::string& path, const std::vector<SheetPtr>& frames) {
    static const DecalSettings plain;
    if (frames.empty() || !frames.front()->file()) return plain;
    const File& picture = *frames.front()->file();
    const std::string place =
        fmt::format("Graphics/Atlases/Gameplay/decals/{}{}", split_path(path).folder, picture.name());
    for (std::size_t root = 0; root < roots_.size(); ++root)
        if (const DecalRegistry* entries = registry(root))
            if (const DecalSettings* found = entries->find(atlas_key(path)); found && roots_[root].find(place))
                return *found;
    return plain;
}

SheetPtr Assets::stand_in(std::string name, Size size, Color color) const {
    return Sheet::make({.name = std::move(name),
                        .size = size,
                        .decode = [size, color] -> Result<Image> { return Image(size, color); },
                        .problem = missing_});
}

SheetPtr tileset_sheet(const File& rule_file, std::string_view path, Loader& loader) {
    return Assets(rule_file, loader).texture("tilesets/" + std::string(path));
}

std::uint32_t add_bounded_tileset(Map& map, Tileset tileset) {
    if (std::uint64_t{map.id_count()} + tileset.count() > limits::tile_ids)
        refuse("too-large", {}, fmt::format("the sheets hold more than {} tiles", limits::tile_ids));
    return map.add_tileset(std::move(tileset));
}

}  // namespace tw::celeste
