// Following the names by which one of Tiled's files leads to another.
#pragma once

#include <tilewright/formats/loader.hpp>

#include "element.hpp"

namespace tw::tiled {

/// From the folder of the file that holds the name; failing that, in the asset folders, by its path or its last part.
/// `ext:` stands for the extensions folder of the project.
std::optional<File> find_named_file(const File& holder, std::string_view name, const LoadOptions& options);

/// `what` is "tileset", "picture" and the like.
Finding missing_file(Place place, std::string_view what, std::string_view name);

/// A picture as a tileset, a tile or an image layer names it.
struct ImageReference {
    Element element;
    std::string_view name;  ///< Empty if the picture is embedded.
    Size size;              ///< As it was when the file was saved; may be empty.
    std::optional<Color> color_key;
};

std::optional<ImageReference> find_image(const Element& owner);

/// Art that cannot be had gives a stand-in, of the stated size or else of `likely_size`.
SheetPtr load_sheet(const ImageReference& image, const File& holder, Loader& loader, Size likely_size);

}  // namespace tw::tiled
