// Maps as a static, zoomable web page that needs no network.
//
//     tw::Loader loader;
//     const auto site = tw::write_site(tw::File::at("MyMod"), loader, "www");
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <tilewright/core/parallel.hpp>
#include <tilewright/formats/save.hpp>
#include <tilewright/render/scene.hpp>

namespace tw {

struct SiteOptions {
    std::optional<std::string> title;  ///< By default the name of the project or the map.
    SceneOptions scene;                ///< What is not shown gets no marker either.
    bool markers = true;
    Progress progress;
    SaveOptions saving;
};

struct Site {
    std::string page;  ///< The path of its `index.html`.
    std::size_t maps = 0;
    std::size_t tiles = 0;
    Findings findings;  ///< An error among them means that stand-ins were drawn, or that a map was left out.
};

/// `input` is a map, or a folder or zip of maps. An earlier site in `folder` is replaced, all at once or not at all.
[[nodiscard]] Result<Site> write_site(const File& input, Loader& loader, const std::string& folder,
                                      const SiteOptions& options = {});

}  // namespace tw
