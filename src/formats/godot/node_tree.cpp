#include "node_tree.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "resource.hpp"

namespace tw::godot {

namespace {

std::string node_name(std::string name) {
    std::ranges::replace_if(name, [](char c) { return std::string_view(".:@/\"%").contains(c); }, '_');
    return name.empty() ? "node" : name;
}

bool is_identifier(std::string_view name) {
    const auto is_letter = [](char c) { return c == '_' || ((c | 32) >= 'a' && (c | 32) <= 'z'); };
    // The editor hides metadata that starts with an underscore.
    return !name.empty() && name.front() != '_' && is_letter(name.front()) &&
           std::ranges::all_of(name, [&](char c) { return is_letter(c) || (c >= '0' && c <= '9'); });
}

}  // namespace

NodeTree::NodeTree(const std::string& name, const Lines& lines)
    : nodes_(fmt::format("\n[node name={} type=\"Node2D\"]\ntexture_filter = 1\n{}", string_literal(node_name(name)),
                         lines.text())) {}

NodePath NodeTree::add_node(const NodePath& parent, const std::string& name, const std::string& before_parent,
                            const std::string& after_parent, const Lines& lines) {
    const std::string own = children_[parent].claim(node_name(name));
    nodes_ += fmt::format("\n[node name={}{} parent={}{}]\n{}", string_literal(own), before_parent,
                          string_literal(parent), after_parent, lines.text());
    return parent == "." ? own : parent + '/' + own;
}

NodePath NodeTree::add(const NodePath& parent, const std::string& name, std::string_view type, const Lines& lines,
                       const std::string& group) {
    return add_node(parent, name, fmt::format(" type=\"{}\"", type),
                    group.empty() ? "" : " groups=[" + string_literal(group) + "]", lines);
}

void NodeTree::add_instance(const NodePath& parent, const std::string& name, const std::string& scene,
                            const Lines& lines) {
    add_node(parent, name, {}, " instance=" + resources_.external("PackedScene", scene), lines);
}

void add_metadata(Lines& lines, const Properties& properties) {
    Properties others;
    for (const Property& property : properties)
        // Setting metadata to null removes it.
        if (is_identifier(property.name) && property.name != "other_properties" && !property.value.is_null())
            lines.set("metadata/" + property.name, variant_literal(property.value));
        else
            others.push_back(property);
    if (!others.empty()) lines.set("metadata/other_properties", variant_literal(others));
}

}  // namespace tw::godot
