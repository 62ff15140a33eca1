// The nodes of a scene that is being written.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include <tilewright/core/unique_names.hpp>

#include "resource_writer.hpp"

namespace tw::godot {

/// A node's path from the root, which is ".".
using NodePath = std::string;

class NodeTree {
public:
    /// The root is a Node2D that keeps pixels crisp.
    NodeTree(const std::string& name, const Lines& lines);

    ResourceList& resources() { return resources_; }
    /// It is drawn over all that was added before. The name is made valid and unique.
    NodePath add(const NodePath& parent, const std::string& name, std::string_view type, const Lines& lines,
                 const std::string& group = {});
    void add_instance(const NodePath& parent, const std::string& name, const std::string& scene, const Lines& lines);
    std::string text() const { return "[gd_scene format=4]\n" + resources_.text() + nodes_; }

private:
    NodePath add_node(const NodePath& parent, const std::string& name, const std::string& before_parent,
                      const std::string& after_parent, const Lines& lines);

    ResourceList resources_;
    std::string nodes_;
    std::map<NodePath, UniqueNames> children_;
};

/// Godot takes only identifiers as names, so the other properties go into the dictionary `other_properties`.
void add_metadata(Lines& lines, const Properties& properties);

}  // namespace tw::godot
