#include <algorithm>

#include <tilewright/core/paths.hpp>

#include "scene_writer.hpp"

namespace tw::godot {

TileSetWriter& TileSets::writer_for(const Grid& grid, const std::vector<TilesetSlot>& slots, const std::string& name) {
    std::vector<TileSetWriter::Member> members;
    for (const TilesetSlot& slot : slots) {
        const auto [known, is_new] = atlases_.try_emplace(slot.tileset);
        if (is_new) known->second = atlases_of(*slot.tileset, *sheets_);
        members.push_back({slot.tileset, known->second});
    }
    TileSetWriter writer(grid, std::move(members), *losses_);
    const std::string key = as_files_ ? writer.resource_text() : std::to_string(by_text_.size());
    const auto [entry, is_new] = by_text_.try_emplace(key, Entry{std::move(writer)});
    if (is_new) entry->second.path = names_.claim("tilesets/" + file_word(name), ".tres");
    return entry->second.writer;
}

std::string TileSets::reference(const TileSetWriter& writer, ResourceList& resources) const {
    if (!as_files_) return resources.internal("TileSet", writer.write(resources));
    const auto entry = std::ranges::find(by_text_, &writer, [](const auto& any) { return &any.second.writer; });
    return resources.external("TileSet", "../" + entry->second.path);
}

std::vector<Companion> TileSets::files() const {
    std::vector<Companion> made;
    made.reserve(by_text_.size());
    for (const auto& [key, entry] : by_text_) made.push_back({entry.path, entry.writer.resource_text()});
    std::ranges::sort(made, {}, &Companion::name);
    return made;
}

}  // namespace tw::godot
