// Changing an XML file in the layout that it already has. The splicer's source is the XmlFile's `text().utf8`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "splice.hpp"
#include "xml.hpp"

namespace tw {

/// For an attribute's value, in either kind of quotes, or for the text of an element. Control characters that XML
/// cannot hold become U+FFFD.
std::string xml_escaped(std::string_view text);

/// From the element's `<` to the `>` of its end tag.
TextSpan element_span(std::string_view source, pugi::xml_node element);
/// What lies between its two tags. It is empty, and just before the `/>`, if there is only one tag.
TextSpan content_span(std::string_view source, pugi::xml_node element);

/// Replaces the attribute's value inside its own quotes, or adds the attribute behind the one named `after`, or else
/// behind them all. Escapes the value.
void set_attribute(Splicer& splicer, pugi::xml_node element, std::string_view name, std::string_view value,
                   std::string_view after = {});
void remove_attribute(Splicer& splicer, pugi::xml_node element, std::string_view name);

/// Replaces all between the element's tags with this markup.
void set_content(Splicer& splicer, pugi::xml_node element, std::string markup);
/// Removes the element and the white space that leads up to it.
void remove_element(Splicer& splicer, pugi::xml_node element);

}  // namespace tw
