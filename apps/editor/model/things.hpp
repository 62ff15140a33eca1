// The objects and placed tiles that can be picked on the canvas, with where they are seen.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include <tilewright/formats/document.hpp>

namespace tw::editor {

/// A tile's picture somewhere, which outlives the map that it is from.
struct Cutout {
    TilesetPtr tileset;
    std::uint32_t number = 0;
    Affine place;
    Color tint = white;
};

struct Thing {
    const Address* address = nullptr;
    const Layer* layer = nullptr;
    const Object* object = nullptr;    ///< Either this...
    const PlacedTile* tile = nullptr;  ///< ...or this.
    Vec2 offset;                       ///< Its layer's.
    RectF box;                         ///< In the map's pixels, as all that follows.
};

/// Borrows the document, until anything but its cells changes.
class Things {
public:
    Things(const Document& document, const std::function<bool(const Layer&)>& is_wanted);

    /// The smallest that is within `reach` of the point, so that a large trigger does not hide what lies in it.
    const Thing* at(Vec2 point, double reach) const;
    std::vector<const Thing*> touching(RectF area) const;
    /// The one that shows the record, or the object around it.
    const Thing* find(const Address& address) const;
    /// Those that its fields refer to.
    const std::vector<const Thing*>& targets(const Thing& thing) const;

    std::vector<Vec2> outline(const Thing& thing) const;
    std::vector<Cutout> cutouts(const Thing& thing) const;

private:
    const Thing* find(const Kind& kind, const std::string& key, const Address& near) const;
    std::optional<Cutout> cutout(const PlacedTile& placed, Vec2 offset) const;
    std::vector<Vec2> corners(const PlacedTile& placed) const;

    const Document* document_;
    std::vector<Thing> things_;
    std::map<LayerId, std::size_t> starts_;
    mutable std::multimap<std::string_view, const Thing*> by_key_;
    mutable std::map<const Thing*, std::vector<const Thing*>> targets_;
};

}  // namespace tw::editor
