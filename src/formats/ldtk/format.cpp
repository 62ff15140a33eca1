#include "../format.hpp"

#include <fmt/format.h>

#include <tilewright/core/parallel.hpp>

#include "level_reader.hpp"
#include "world_layout.hpp"

namespace tw::ldtk {

namespace {

using JsonPtr = std::shared_ptr<const JsonFile>;

JsonPtr read_json(const File& file) { return std::make_shared<const JsonFile>(require(file.read()), file.display()); }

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
        const JsonFile project(std::move(bytes), source.display());
        const Definitions definitions = begin(project.root());
        const std::vector<LevelEntry> entries = lay_out_levels(project.root(), definitions.grid_size);
        const std::vector<JsonPtr> files = read_level_files(entries);
        std::vector<Json> levels;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            map().rooms.push_back(entries[i].room);
            levels.push_back(files[i] ? files[i]->root() : entries[i].level);
        }
        read_levels(project.root(), source, definitions, levels, loader);
    }

    /// One external level.
    LdtkDocument(const File& source, std::string bytes, const File& project_file, Loader& loader)
        : Document(source), is_one_level_(true) {
        const JsonFile level(std::move(bytes), source.display());
        const JsonPtr project =
            *loader.shared<JsonPtr>(project_file.identity(), [&] { return read_json(project_file); });
        depend_on(project_file);
        const Definitions definitions = begin(project->root());
        map().rooms.push_back(lone_room(level.root(), definitions.grid_size));
        read_levels(project->root(), project_file, definitions, {level.root()}, loader);
    }

    std::string kind() const override { return is_one_level_ ? "LDtk level" : "LDtk project"; }
    Properties facts() const override { return facts_; }
    Findings check() const override { return faults_; }

private:
    Definitions begin(Json project) {
        if (!project["defs"].is_object())
            refuse("not-a-map", project.place(), "this is not an LDtk project: it has no \"defs\"");
        set(facts_, "version", project["jsonVersion"].string_or());
        List worlds;
        for (const Json world : project["worlds"]) worlds.emplace_back(world["identifier"].string_or());
        if (!worlds.empty()) set(facts_, "worlds", std::move(worlds));
        if (project["worldLayout"]) set(facts_, "layout", project["worldLayout"].string());
        return Definitions(project);
    }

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

    void read_levels(Json project, const File& project_file, const Definitions& definitions,
                     const std::vector<Json>& levels, Loader& loader) {
        Map& world = map();
        world.name = file().stem();
        world.grid.cell = {definitions.grid_size, definitions.grid_size};
        if (!is_one_level_) world.background = color_of(project["bgColor"]);
        for (const Room& room : world.rooms) {
            world.canvas = world.canvas.united(room.area);
            world.cells = world.cells.united(room.cells);
        }
        if (levels.empty()) refuse("not-a-map", project.place(), "the project has no levels");

        Art art(project, project_file, loader, world);
        LevelReader reader(definitions, art, world);
        for (std::size_t room = 0; room < levels.size(); ++room) reader.read(levels[room], room);
        art.finish(world);
        faults_ = reader.faults(!is_one_level_ && findings().empty());
        for (const Finding& error : reader.errors()) report(error);
    }

    bool is_one_level_ = false;
    Properties facts_;
    Findings faults_;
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
