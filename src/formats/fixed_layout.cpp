#include "fixed_layout.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace tw {

void require_same_layout(const Map& before, const Map& now, const Document& document) {
    const auto require_same = [&](bool same, std::string_view what) {
        if (!same)
            refuse("cannot-save", {document.file().display()},
                   fmt::format("a {} cannot hold {}", document.kind(), what), "Undo that, or convert the map to TMX.");
    };
    require_same(before.grid == now.grid, "another grid");
    require_same(before.tilesets.size() == now.tilesets.size(), "other tilesets");
    require_same(std::ranges::equal(before.layers, now.layers,
                                    [](const Layer& a, const Layer& b) {
                                        return a.id == b.id && a.content.index() == b.content.index();
                                    }),
                 "added, removed or reordered layers");
    require_same(std::ranges::equal(before.layers, now.layers,
                                    [](const Layer& a, const Layer& b) {
                                        return a.name == b.name && a.visible == b.visible && a.opacity == b.opacity &&
                                               a.tint == b.tint && a.offset == b.offset && a.blend == b.blend;
                                    }),
                 "a layer's name, visibility, opacity, tint, offset or blend mode");
}

}  // namespace tw
