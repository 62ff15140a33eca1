// A lowered map's objects as nodes.
#pragma once

#include "../export/sheet_files.hpp"
#include "node_tree.hpp"

namespace tw::godot {

class ObjectWriter {
public:
    ObjectWriter(const Map& map, NodeTree& tree, exporting::SheetFiles& sheets, Losses& losses)
        : map_(&map), tree_(&tree), sheets_(&sheets), losses_(&losses) {}

    /// `material` is added to each node that draws.
    void add(const NodePath& parent, const Object& object, const Lines& material);

private:
    struct Node {
        std::string_view type;
        Lines lines;
    };

    /// These take the position of the node's parent.
    Node sprite(const PlacedTile& placed, Vec2 origin);
    Node collider(const Shape& shape, Vec2 origin);
    Node path(const Shape& shape);
    Node label(const Object& object);
    std::string texture_of(const Tileset& tileset, std::uint32_t number);

    const Map* map_;
    NodeTree* tree_;
    exporting::SheetFiles* sheets_;
    Losses* losses_;
};

}  // namespace tw::godot
