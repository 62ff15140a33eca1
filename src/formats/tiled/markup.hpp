// Something to be written, in the shape that TMX and Tiled's JSON share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vocabulary.hpp"

namespace tw::tiled {

enum class Syntax { xml, json };

/// The `Property::type` of an attribute whose text is JSON already.
inline constexpr std::string_view verbatim_type = "verbatim";

struct Markup {
    std::string_view tag;            ///< Its name in XML, and in JSON if it is no item of a list.
    const ListName* list = nullptr;  ///< The list of its parent that it belongs to.
    /// XML leaves out an empty List, so that one can stand for a list that JSON must have even if it has no items.
    Properties attributes;
    std::vector<Markup> children;
    std::string content;  ///< XML only, and escaped already.

    static Markup item_of(const ListName& name) { return {name.item, &name}; }

    Markup& set(std::string_view name, Value value);
    Markup& set_unless(std::string_view name, const Value& value, const Value& usual) {
        return value == usual ? *this : set(name, value);
    }
    /// The reference lasts until the next child is added.
    Markup& add(Markup child) { return children.emplace_back(std::move(child)); }
};

/// How the text around is laid out.
struct Layout {
    std::string_view line_end = "\n";
    std::string indent;  ///< Of the line on which the markup starts.

    Layout deeper() const { return {line_end, indent + (indent.ends_with('\t') ? '\t' : ' ')}; }
    std::string next_line() const { return std::string(line_end) + indent; }
};

std::string to_source(const Markup& markup, Syntax syntax, const Layout& layout = {});
/// What goes between the element's tags.
std::string inner_xml(const Markup& markup, const Layout& layout);
/// A whole file.
std::string to_file_text(const Markup& root, Syntax syntax);

/// An attribute's value before XML's escaping, and as JSON.
std::string xml_value(const Value& value);
std::string json_value(const Property& attribute, const Layout& layout);

}  // namespace tw::tiled
