#include <tilewright/tools/convert.hpp>

#include <map>
#include <set>

#include <fmt/format.h>

#include <tilewright/codec/png_chunks.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/core/unique_names.hpp>
#include <tilewright/formats/project_encoder.hpp>

#include "../titled_project.hpp"
#include "room_maps.hpp"

namespace tw {

namespace converting {

namespace {

class ProjectConversion {
public:
    ProjectConversion(const File& input, std::string folder, const ConvertOptions& options)
        : loader_(options.load),
          project_(titled_project(input, loader_)),
          folder_(std::move(folder)),
          encoder_(options.target == ConvertTarget::godot ? godot_project_encoder() : tiled_project_encoder()),
          outputs_(options.force) {
        for (const Project::Entry& entry : project_.maps) {
            outputs_.protect({entry.file});
            names_[entry.file.identity()] = taken_.claim(file_word(entry.title));
        }
    }

    Converted run(const File& input, const Progress& progress) {
        if (std::optional<Findings> amiss = encoder_->copy_whole(input, project_, loader_, folder_, outputs_))
            losses_ = std::move(*amiss);
        else
            add_each_map(progress);
        write(encoder_->finish(project_.name, File::at(folder_)));
        if (!dead_ends_.empty())
            note({Severity::warning,
                  "not-carried-over",
                  {folder_},
                  "links to maps that are not in the project stay as they were: " +
                      listed({dead_ends_.begin(), dead_ends_.end()})});
        losses_.append_range(encoder_->losses(folder_));
        return {require(outputs_.commit()), std::move(losses_)};
    }

private:
    void add_each_map(const Progress& progress) {
        std::size_t converted = 0;
        for (std::size_t i = 0; i < project_.maps.size(); ++i) {
            if (progress && !progress(static_cast<double>(i) / static_cast<double>(project_.maps.size())))
                refuse("cancelled", {}, "cancelled");
            const Result<DocumentPtr> document = loader_.open(project_.maps[i].file);
            if (!document && project_.maps.size() == 1) refuse(document.error());
            if (document) {
                add(**document);
                ++converted;
            } else {
                note(document.error());
            }
        }
        if (converted == 0) refuse(losses_.front());
    }

    /// What several maps share, such as a missing tileset, is said once.
    void note(const Finding& finding) {
        if (said_.insert(to_string(finding)).second) losses_.push_back(finding);
    }

    /// The files are made to be worked on, so only pictures that nobody has changed are replaced without `force`.
    void write(const std::vector<Companion>& files) {
        for (const auto& [name, bytes] : files) {
            const std::string path = folder_ + '/' + name;
            require(name.ends_with(".png") ? outputs_.write(picture_target(path, folder_), sealed(bytes))
                                           : outputs_.write(Target::companion(path, folder_), bytes));
        }
    }

    void redirect_links(Map& map, const File& file) {
        for (Layer& layer : map.layers) {
            if (!layer.objects()) continue;
            for (Object& object : layer.objects()->objects)
                for (Link& link : object.links) {
                    const std::optional<File> target = file.parent().find(link.map);
                    if (const auto name = target ? names_.find(target->identity()) : names_.end(); name != names_.end())
                        link.map = name->second + encoder_->map_extension();
                    else
                        dead_ends_.insert(link.map);
                }
        }
    }

    void add(const Document& document) {
        require(expect_map(document));
        outputs_.protect(sources_of(document));
        for (const Finding& finding : document.findings()) note(finding);
        if (std::optional<Finding> rest = left_behind(document)) {
            rest->place = {folder_};
            note(*rest);
        }
        Map map = document.map();
        redirect_links(map, document.file());
        const std::string& name = names_.at(document.file().identity());
        if (!is_world_of_maps(map)) {
            write(encoder_->add_map(map, name));
            return;
        }
        std::map<std::string, std::string> own_files;  // the converted names of rooms that are maps of the project
        for (const File& file : document.dependencies())
            if (const auto known = names_.find(file.identity()); known != names_.end())
                own_files.emplace(file.stem(), known->second);
        std::vector<ProjectEncoder::Member> members;
        for (std::size_t i = 0; i < map.rooms.size(); ++i) {
            const Room& room = map.rooms[i];
            const bool has_file = own_files.contains(room.name);
            members.push_back({has_file ? own_files[room.name] : taken_.claim(file_word(room.name)), room.area});
            if (!has_file) write(encoder_->add_map(map_of_room(map, i), members.back().name));
        }
        write(encoder_->add_world(members, name));
        if (!map.properties.empty() || map.background.a != 0)
            note({Severity::note, "not-carried-over", {folder_}, "a world has no background or properties of its own"});
    }

    Loader loader_;
    Project project_;
    std::string folder_;
    std::unique_ptr<ProjectEncoder> encoder_;
    Outputs outputs_;
    UniqueNames taken_;
    std::map<std::string, std::string> names_;  ///< By the identity of a map's file.
    std::set<std::string> dead_ends_;
    std::set<std::string> said_;
    Findings losses_;
};

}  // namespace

}  // namespace converting

Result<Converted> convert_project(const File& input, const std::string& folder, const ConvertOptions& options,
                                  const Progress& progress) {
    return attempt([&] {
        if (options.target != ConvertTarget::tiled && options.target != ConvertTarget::godot)
            refuse("usage", {input.display()}, "a project is converted with --to tiled or --to godot");
        if (options.embed || options.layer || options.room)
            refuse("usage", {input.display()}, "--embed, --layer and --room work on one map at a time");
        if (folder.empty()) refuse("usage", {}, "the project needs a folder");
        return converting::ProjectConversion(input, folder.substr(0, folder.find_last_not_of('/') + 1), options)
            .run(input, progress);
    });
}

}  // namespace tw
