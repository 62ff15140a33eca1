#include "../format.hpp"

#include <set>

#include <fmt/format.h>

#include <tilewright/core/parallel.hpp>

#include "project.hpp"
#include "world_layout.hpp"

namespace tw::ldtk {

namespace {

/// LDtk keeps the levels of `game.ldtk` in the folder `game` beside it.
File project_of(const File& level) {
    const File folder = level.parent();
    for (const char* extension : {".ldtk", ".json"})
        if (const auto project = folder.parent().find(folder.name() + extension)) return *project;
    refuse("missing-file", {level.display()},
           fmt::format("this level's project, {}.ldtk, is not beside its folder", folder.name()),
           "A level file cannot be drawn without the project that defines its tilesets.");
}

class LdtkDocument final : public Document {
public:
    /// A whole project.
    LdtkDocument(const File& source, std::string bytes, Loader& loader) : Document(source) {
        project_ = std::make_shared<const JsonFile>(std::move(bytes), source.display());
        const auto definitions = std::make_shared<const Definitions>(project_->root());
        const std::vector<LevelEntry> entries = lay_out_levels(project_->root(), definitions->grid_size);
        level_files_ = read_level_files(entries);
        std::vector<Json> levels;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            map().rooms.push_back(entries[i].room);
            levels.push_back(level_files_[i] ? level_files_[i]->root() : entries[i].level);
        }
        map().background = color_of(project_->root()["bgColor"]);
        read_levels(source, definitions, levels, loader);
    }

    /// One external level.
    LdtkDocument(const File& source, std::string bytes, const File& project_file, Loader& loader)
        : Document(source), is_one_level_(true) {
        level_files_ = {std::make_shared<const JsonFile>(std::move(bytes), source.display())};
        project_ = *loader.shared<JsonPtr>(project_file.identity(), [&] { return read_json(project_file); });
        depend_on(project_file);
        const auto definitions = std::make_shared<const Definitions>(project_->root());
        map().rooms.push_back(lone_room(level_files_.front()->root(), definitions->grid_size));
        read_levels(project_file, definitions, {level_files_.front()->root()}, loader);
    }

    std::string kind() const override { return is_one_level_ ? "LDtk level" : "LDtk project"; }
    Properties facts() const override { return facts_; }
    Findings check() const override { return shown_->faults(map(), has_all_levels_); }

private:
    /// Null for a level that lies in the project file, and for one whose file cannot be read.
    std::vector<JsonPtr> read_level_files(const std::vector<LevelEntry>& entries) {
        std::vector<Result<JsonPtr>> results(entries.size());
        std::vector<std::optional<File>> files(entries.size());
        std::set<std::string> seen;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const Json path = entries[i].level["externalRelPath"];
            if (!path || entries[i].level["layerInstances"]) continue;
            files[i] = file().parent().find(path.string());
            if (!files[i])
                results[i] =
                    fail("missing-file", path.place(), fmt::format("the level file {} is missing", path.string()));
            else if (!seen.insert(files[i]->identity()).second)
                refuse("bad-value", path.place(), fmt::format("a second level has the file {}", path.string()));
        }
        parallel_for(entries.size(), [&](std::size_t i) {
            if (files[i]) results[i] = attempt([&] { return read_json(*files[i]); });
        });
        std::vector<JsonPtr> read;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (files[i]) depend_on(*files[i]);
            if (!results[i]) report(results[i].error());
            read.push_back(results[i].value_or(nullptr));
        }
        return read;
    }

    void read_levels(const File& project_file, std::shared_ptr<const Definitions> definitions,
                     const std::vector<Json>& levels, Loader& loader) {
        const Json project = project_->root();
        set(facts_, "version", project["jsonVersion"].string_or());
        List worlds;
        for (const Json world : project["worlds"]) worlds.emplace_back(world["identifier"].string_or());
        if (!worlds.empty()) set(facts_, "worlds", std::move(worlds));
        if (project["worldLayout"]) set(facts_, "layout", project["worldLayout"].string());

        has_all_levels_ = !is_one_level_ && findings().empty();
        map().name = file().stem();
        shown_.emplace(project, project_file, std::move(definitions), levels, loader, map());
        for (const Finding& error : shown_->errors) report(error);
    }

    bool is_one_level_ = false;
    bool has_all_levels_ = false;
    JsonPtr project_;
    std::vector<JsonPtr> level_files_;
    std::optional<ShownProject> shown_;
    Properties facts_;
};

Recognised recognise_ldtk(const Probe& probe) {
    if (probe.extension == ".ldtk") return Recognised::map;
    if (probe.extension == ".ldtkl") return Recognised::companion;
    // Projects of early versions are named .json, and the earliest call the editor LEd.
    const std::string_view header = probe.start.substr(0, 200);
    const bool is_project = header.contains("\"LDtk Project JSON\"") || header.contains("\"LEd Project JSON\"");
    return probe.extension == ".json" && is_project ? Recognised::map : Recognised::no;
}

DocumentPtr open_ldtk(const File& file, std::string bytes, Loader& loader) {
    if (file.extension() == ".ldtkl")
        return std::make_unique<LdtkDocument>(file, std::move(bytes), project_of(file), loader);
    return std::make_unique<LdtkDocument>(file, std::move(bytes), loader);
}

}  // namespace

}  // namespace tw::ldtk

namespace tw {

Format ldtk_format() { return {ldtk::recognise_ldtk, ldtk::open_ldtk}; }

}  // namespace tw
