// Something to be written, in the shape that TMX and Tiled's JSON share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vocabulary.hpp"

namespace tw::tiled {

struct Markup {
    /// Its name in XML, and in JSON if it is no item of a list. With none, `content` is XML that stands as it is.
    std::string_view tag;
    const ListName* list = nullptr;  ///< The list of its parent that it belongs to.
    /// XML leaves out an empty List, so that one can stand for a list that JSON must have even if it has no items.
    Properties attributes;
    std::vector<Markup> children;
    std::string content;  ///< What lies between the tags, or JSON's member `data`. It is escaped already.

    static Markup item_of(const ListName& name) { return {name.item, &name}; }

    Markup& set(std::string_view name, Value value);
    /// The reference lasts until the next child is added.
    Markup& add(Markup child) { return children.emplace_back(std::move(child)); }
    /// A child that is no item of a list. `make` adds it if there is none.
    const Markup* part(std::string_view name) const;
    Markup& make(std::string_view name);

    friend bool operator==(const Markup&, const Markup&) = default;
};

/// How the text around is laid out.
struct Layout {
    std::string_view line_end = "\n";
    std::string indent;  ///< Of the line on which the markup starts.

    Layout deeper() const { return {line_end, indent + (indent.ends_with('\t') ? '\t' : ' ')}; }
    std::string next_line() const { return std::string(line_end) + indent; }
};

/// Where an element stands among its siblings in TMX. Those that TMX does not have come last.
std::size_t rank_of(std::string_view tag);
bool is_known_tag(std::string_view tag);

std::string to_source(const Markup& markup, Syntax syntax, const Layout& layout = {});
/// A whole file.
std::string to_file_text(const Markup& root, Syntax syntax);
/// The content with the layout's line ends, and in JSON its indentation.
std::string laid_out_content(const Markup& markup, Syntax syntax, const Layout& layout);

/// An attribute's value before XML's escaping, and as JSON.
std::string xml_value(const Value& value);
std::string json_value(const Value& value);

}  // namespace tw::tiled
