// The objects that can be placed on a map, and what each looks like.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tilewright/world/lookup.hpp>

#include "session.hpp"

namespace tw::editor {

/// A new object as it is seen, from the point that its position names.
struct Specimen {
    std::vector<Cutout> cutouts;
    std::vector<Vec2> outline;
    RectF shape;
};

struct Article {
    Offer offer;  ///< Its `layer` is always named.
    Tile tile;    ///< For an object that shows one of the map's tiles.
    std::optional<Specimen> specimen;

    std::optional<Property>
        shape;  ///< For a kind that comes in several: the field that says which, as this one has it.

    std::string name() const {
        return shape ? spelled(shape->value) : offer.type.empty() ? std::string(offer.kind->name) : offer.type;
    }
    bool is(const Article& other) const { return is(other.offer) && name() == other.name(); }
    bool is(const Offer& other) const {
        return offer.kind == other.kind && offer.type == other.type && offer.layer == other.layer;
    }
};

/// Without specimens.
std::vector<Article> catalogue_of(const Document& document, std::optional<std::size_t> room);
/// Gives them their specimens by adding each to a copy of the map, so it can run on any thread.
void add_specimens(std::vector<Article>& articles, const File& map, const LoadOptions& options,
                   std::optional<std::size_t> room);

/// The record in the current room that takes such an object, and the offset of the layer that would show it. The
/// current layer is preferred, and then one of that name. Refuses by throwing.
std::pair<Address, Vec2> home_for(const Session& session, const Kind& kind, std::string_view layer,
                                  std::string_view type);

}  // namespace tw::editor
