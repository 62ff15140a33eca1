// An XML file that can say on which line its elements stand.
#pragma once

#include <string>
#include <string_view>

#include <pugixml.hpp>

#include <tilewright/core/text.hpp>

#include "splice.hpp"

namespace tw {

class XmlFile {
public:
    /// Throws a Refusal with the line and column if the text is not XML, or is neither Unicode nor declared as
    /// Latin-1. `options` are pugixml's.
    XmlFile(std::string bytes, std::string name, unsigned options = pugi::parse_default);

    pugi::xml_node root() const { return document_.document_element(); }
    const std::string& name() const { return name_; }
    /// The source as it was read. A node's `offset_debug()` counts in its `utf8`.
    const Text& text() const { return text_; }
    /// The bytes of the file with these changes to its text.
    std::string encode(const Splicer& changes) const;
    Place place(pugi::xml_node node) const;
    Place place_at(std::size_t offset) const { return lines_.place(offset); }

private:
    std::string name_;
    bool is_latin1_;
    Text text_;
    LineIndex lines_;
    pugi::xml_document document_;
};

/// The name of the first element in the start of an XML text; empty if there is none.
std::string_view root_name(std::string_view start);

}  // namespace tw
