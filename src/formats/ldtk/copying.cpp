// A copy of a project in another place: its paths follow, and it gets its own level files.
#include <fmt/format.h>

#include "../relocation.hpp"
#include "document.hpp"

namespace tw::ldtk {

namespace {

/// All paths count from the project's folder, in a level's own file too.
class PathFollower {
public:
    PathFollower(const JsonFile& file, const PathChange& change) : patcher_(file), change_(&change) {}

    JsonPatcher& patcher() { return patcher_; }

    void follow_project(Json project) {
        follow(project["backupRelPath"]);
        for (const Json tileset : project["defs"]["tilesets"]) follow(tileset["relPath"]);
        for (const Json list : project["defs"]["externalEnums"]) follow(list["externalRelPath"]);
        for (const Json entry : project["toc"]) follow_contents(entry, project["defs"]["entities"]);
    }

    void follow_level(Json level) {
        follow(level["bgRelPath"]);
        follow_fields(level);
        for (const Json layer : level["layerInstances"]) {
            follow(layer["__tilesetRelPath"]);
            for (const Json entity : layer["entityInstances"]) follow_fields(entity);
        }
    }

private:
    void follow(Json paths) {
        if (paths.is_string()) patcher_.patch(paths, paths.string(), (*change_)(paths.string()));
        if (paths.is_array())
            for (const Json path : paths) follow(path);
    }

    void follow_fields(Json owner) {
        for (const Json field : owner["fieldInstances"]) {
            if (!field["__type"].string_or().contains("FilePath")) continue;
            follow(field["__value"]);
            for (const Json wrapper : field["realEditorValues"]) follow(wrapper["params"]);
        }
    }

    void follow_contents(Json entry, Json types) {
        for (const Json type : types)
            for (const Json field : type["fieldDefs"])
                if (type["identifier"].string_or() == entry["identifier"].string_or() &&
                    field["__type"].string_or().contains("FilePath"))
                    for (const Json instance : entry["instancesData"])
                        follow(instance["fields"][field["identifier"].string()]);
    }

    JsonPatcher patcher_;
    const PathChange* change_;
};

}  // namespace

std::vector<EncodedFile> LdtkDocument::files_of_copy(const File& place) const {
    // A level by itself has no paths of its own to follow.
    if (is_one_level_) return {};
    const std::vector<EncodedFile> encoded = require(encode());
    const JsonFile project(encoded.front().bytes, file().display());
    const PathChange change = path_change(file(), place.display());
    PathFollower follower(project, change);
    follower.follow_project(project.root());

    std::vector<EncodedFile> files{{place}};
    for (const LevelEntry& entry : lay_out_levels(project.root(), sources_.shown->definitions->grid_size)) {
        follower.follow_level(entry.level);
        const Json path = entry.level["externalRelPath"];
        if (!path || entry.level["layerInstances"]) continue;
        const std::string name(path.string().substr(path.string().find_last_of("/\\") + 1));
        follower.patcher().patch(path, path.string(), fmt::format("{}/{}", place.stem(), name));

        const auto edited =
            std::ranges::find(encoded, name, [](const EncodedFile& other) { return other.file.name(); });
        const std::optional<File> own = file().parent().find(path.string());
        if (edited == encoded.end() && !own) continue;
        const JsonFile level(edited == encoded.end() ? require(own->read()) : edited->bytes, name);
        PathFollower inner(level, change);
        inner.follow_level(level.root());
        files.push_back({place.parent().child(place.stem()).child(name), inner.patcher().bytes()});
    }
    files.front().bytes = follower.patcher().bytes();
    return files;
}

}  // namespace tw::ldtk
