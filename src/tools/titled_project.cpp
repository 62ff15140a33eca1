#include "titled_project.hpp"

#include <algorithm>
#include <utility>

namespace tw {

Project titled_project(const File& input, Loader& loader) {
    if (!input.is_folder()) return {input.stem(), input.parent(), {{input, input.stem()}}};
    Project project = loader.open_project(input);
    if (project.maps.empty()) {
        require(loader.open(input));
        refuse("not-a-map", {input.display()}, "there are no maps in this folder");
    }
    const auto is_untitled = [&](const Project::Entry& entry) { return entry.title == entry.file.path_from(input); };
    // By their whole names, `Factory-B.bin` would come before `Factory.bin`.
    if (std::ranges::all_of(project.maps, is_untitled))
        std::ranges::stable_sort(project.maps, {}, [](const Project::Entry& entry) {
            return std::pair(entry.file.parent().identity(), fold_case(entry.file.stem()));
        });
    std::vector<int> above;  // a map whose parent is missing moves up
    for (Project::Entry& entry : project.maps) {
        if (is_untitled(entry)) entry.title = entry.file.stem();
        while (!above.empty() && above.back() >= entry.depth) above.pop_back();
        above.push_back(std::exchange(entry.depth, static_cast<int>(above.size())));
    }
    return project;
}

}  // namespace tw
