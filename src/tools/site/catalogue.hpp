// What the page knows of the maps: their sizes, rooms, objects and doors. `page/maps.d.ts` has the types.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <tilewright/formats/document.hpp>
#include <tilewright/tools/site.hpp>
#include <tilewright/world/project.hpp>

namespace tw::site {

/// Different threads may add different maps.
class Catalogue {
public:
    explicit Catalogue(const Project& project);

    /// Stands for the map in addresses and paths. It does not change when other maps come or go.
    const std::string& id_of(std::size_t index) const { return ids_[index]; }
    void add(std::size_t index, const Map& map, const std::string& tiles, const SiteOptions& options);
    /// The text of `maps.js`, with the maps that were added.
    std::string script(const std::string& title) const;

private:
    struct Sketch {
        std::string json;
        Grid grid;  ///< With pixel 0,0 at the top left of the picture.
    };
    struct Door {
        std::size_t marker = 0;
        std::size_t map = 0;
        Cell cell;
    };

    const Project* project_;
    std::vector<std::string> ids_;
    std::map<std::string, std::size_t> by_file_;
    std::vector<Sketch> sketches_;
    std::vector<std::vector<Door>> doors_;
};

}  // namespace tw::site
