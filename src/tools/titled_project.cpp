#include "titled_project.hpp"

namespace tw {

Project titled_project(const File& input, Loader& loader) {
    if (!input.is_folder()) return {input.stem(), input.parent(), {{input, input.stem()}}};
    Project project = loader.open_project(input);
    if (project.maps.empty()) {
        require(loader.open(input));
        refuse("not-a-map", {input.display()}, "there are no maps in this folder");
    }
    for (Project::Entry& entry : project.maps)
        if (entry.title == entry.file.path_from(input)) entry.title = entry.file.stem();
    return project;
}

}  // namespace tw
