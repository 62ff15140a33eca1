// The game's own textures: a `.meta` index and the `.data` pages beside it.
#pragma once

#include <string>
#include <unordered_map>

#include <tilewright/world/sheet.hpp>

#include "reach.hpp"

namespace tw::celeste {

/// A texture's path as it is looked up: in lower case, with `/`.
std::string atlas_key(std::string_view path);

class PackedAtlas {
public:
    /// Throws a Refusal if the index is damaged. A page is decoded when one of its textures is first drawn.
    PackedAtlas(const File& index, const Reach& reach);

    /// A new sheet for that `atlas_key`. Null if there is no such texture.
    SheetPtr find(const std::string& key) const;

private:
    struct Texture {
        SheetPtr page;
        Rect stored;  ///< What is left of it on the page after trimming.
        Point trim;
        Size size;
    };

    std::unordered_map<std::string, Texture> textures_;
};

}  // namespace tw::celeste
