// Many maps as the files of one project, which share their tilesets and pictures. `convert_project` drives it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <tilewright/formats/save.hpp>

namespace tw {

/// Maps and worlds lie in `maps`, beside `tilesets` and `art`. Each `add` gives the files that it adds, by their paths
/// from the project's folder, and any call may throw a Refusal.
class ProjectEncoder {
public:
    struct Member {
        std::string name;  ///< Of a map that was added.
        Rect area;
    };

    virtual ~ProjectEncoder() = default;

    /// For maps that are all of the target's own format: copies `input`, which is their folder or the only one, and all
    /// that its files name, and gives what is amiss. Nothing if the maps have to be converted.
    virtual std::optional<Findings> copy_whole(const File& /*input*/, const Project& /*project*/, Loader& /*loader*/,
                                               const std::string& /*folder*/, Outputs& /*outputs*/) {
        return std::nullopt;
    }

    virtual std::string map_extension() const = 0;

    /// A name is that of a file, without its extension.
    virtual std::vector<Companion> add_map(const Map& map, const std::string& name) = 0;
    virtual std::vector<Companion> add_world(const std::vector<Member>& members, const std::string& name) = 0;
    /// A project file that `folder` has already is kept.
    virtual std::vector<Companion> finish(const std::string& title, const File& folder) = 0;
    virtual Findings losses(const std::string& file) const = 0;
};

std::unique_ptr<ProjectEncoder> tiled_project_encoder();
std::unique_ptr<ProjectEncoder> godot_project_encoder();

}  // namespace tw
