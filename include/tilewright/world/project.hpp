// The maps that belong together: a mod, a game or a folder.
#pragma once

#include <string>
#include <vector>

#include <tilewright/core/file.hpp>

namespace tw {

/// Maps are listed, not loaded. Those opened through one Loader share their tilesets, and `Link` leads between them.
struct Project {
    struct Entry {
        File file;
        std::string title;  ///< As the author's own editor shows it.
        int depth = 0;      ///< In that editor's tree of maps.
    };

    std::string name;
    File root;
    std::vector<Entry> maps;
};

}  // namespace tw
