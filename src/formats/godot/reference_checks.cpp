#include "checks.hpp"

#include <map>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

namespace tw::godot {

namespace {

/// `res://` is the project's folder. That is one of those above the file, also in a copy that lacks `project.godot`.
std::optional<File> find_texture(std::string_view path, const File& file, const LoadOptions& options) {
    constexpr std::string_view from_project = "res://";
    if (!path.starts_with(from_project)) return file.parent().find(path);
    path.remove_prefix(from_project.size());
    for (File folder = file.parent();; folder = folder.parent()) {
        if (std::optional<File> found = folder.find(path)) return found;
        if (folder.is_top() || folder.find("project.godot")) return find_in(options.assets, path);
    }
}

/// The place in the atlas of the tile that a key such as `2:1/0/terrain` is about.
std::optional<Cell> tile_of(const Entry& entry) {
    return parse_pair<Cell>(entry.key.substr(0, entry.key.find('/')), ':');
}

class ReferenceChecker {
public:
    ReferenceChecker(const Resource& resource, const File& file, Loader& loader)
        : resource_(&resource), file_(&file), loader_(&loader) {}

    /// In one pass, as Godot too knows only what stands above a reference.
    Findings run() && {
        for (const Section& section : resource_->sections()) {
            if (section.tag == "ext_resource") external_[section.attribute("id")] = texture_size(section);
            for (const Entry& entry : section.entries) check_reference(entry);
            if (section.tag == "sub_resource") internal_.insert(section.attribute("id"));
            if (is_atlas(section)) check_atlas(section);
        }
        return std::move(found_);
    }

private:
    /// Nothing if it is no texture, or one of a kind that only Godot reads.
    std::optional<Size> texture_size(const Section& section) {
        const std::string path = section.attribute("path");
        if (section.attribute("type") != "Texture2D" || path.starts_with("uid://")) return std::nullopt;
        const std::optional<File> texture = find_texture(path, *file_, loader_->options());
        if (!texture) {
            // By its uid, Godot still finds a file that was moved.
            found_.push_back({section.attribute("uid").empty() ? Severity::error : Severity::warning, "missing-file",
                              resource_->place(section.tag), fmt::format(R"(the texture "{}" is missing)", path)});
            return std::nullopt;
        }
        if (texture->extension() != ".png") return std::nullopt;
        const Result<SheetPtr> sheet = loader_->sheet(*texture);
        if (!sheet) found_.push_back(sheet.error());
        return sheet ? std::optional((*sheet)->size()) : std::nullopt;
    }

    void check_reference(const Entry& entry) {
        const auto external = entry.argument_of("ExtResource");
        const auto internal = entry.argument_of("SubResource");
        if ((external && !external_.contains(unquoted(*external))) ||
            (internal && !internal_.contains(unquoted(*internal))))
            found_.push_back({Severity::error, "dangling-resource", resource_->place(entry.value),
                              fmt::format("no resource above this line has the id \"{}\"",
                                          unquoted(external ? *external : *internal))});
    }

    void check_atlas(const Section& atlas) {
        const Entry* texture = atlas.find("texture");
        const auto known = external_.find(unquoted(texture ? texture->argument_of("ExtResource").value_or("") : ""));
        if (known == external_.end() || !known->second) return;
        const Size size = *known->second;
        const auto setting = [&](std::string_view key, int usual, int least) {
            const Entry* entry = atlas.find(key);
            const Point value = (entry ? entry->vector() : std::nullopt).value_or(Point{usual, usual});
            return Point{std::clamp(value.x, least, limits::pixel_coordinate),
                         std::clamp(value.y, least, limits::pixel_coordinate)};
        };
        const Point gap = setting("separation", 0, 0);
        const Point room = Point{size.width, size.height} - setting("margins", 0, 0) + gap;
        const Point step = setting("texture_region_size", 16, 1) + gap;
        const CellRect grid{0, 0, std::max(room.x, 0) / step.x, std::max(room.y, 0) / step.y};

        const auto outside = std::ranges::find_if(atlas.entries, [&](const Entry& entry) {
            const std::optional<Cell> tile = tile_of(entry);
            return tile && !grid.contains(*tile);
        });
        if (outside == atlas.entries.end()) return;
        found_.push_back({Severity::error, "dangling-tile", resource_->place(outside->key),
                          fmt::format("tile {} lies outside its texture, which holds {}x{} tiles",
                                      split(outside->key, '/').front(), grid.width, grid.height),
                          "Godot drops such tiles. Restore the picture's size, or remove them from the atlas."});
    }

    const Resource* resource_;
    const File* file_;
    Loader* loader_;
    std::map<std::string, std::optional<Size>> external_;
    std::set<std::string> internal_;
    Findings found_;
};

}  // namespace

Findings check_references(const Resource& resource, const File& file, Loader& loader) {
    return ReferenceChecker(resource, file, loader).run();
}

}  // namespace tw::godot
