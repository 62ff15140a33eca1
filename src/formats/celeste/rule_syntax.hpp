// The first half of reading a rule file: what each `Tileset` element says by itself.
#pragma once

#include <tilewright/formats/celeste/rule_file.hpp>

#include "../text/xml.hpp"

namespace tw::celeste {

struct WrittenFilter {
    char letter = 0;
    std::u32string ids;
    bool inverted = false;
};

struct WrittenTileset {
    TilesetRules rules;  ///< Up to its `sets`.
    Size scan{3, 3};
    std::vector<WrittenFilter> filters;
    std::size_t fills = 0;
    bool has_defines = false;
    int stray_text_line = 0;
};

/// Every element of that name, at any depth, in file order.
std::vector<pugi::xml_node> elements_named(const XmlFile& xml, std::string_view name);
/// The children of a tileset that become its `sets`.
std::vector<pugi::xml_node> set_elements(pugi::xml_node tileset);
/// The game's XML parser refuses an attribute that is written twice.
void report_repeated_attributes(const XmlFile& xml, pugi::xml_node element, Findings& errors);

/// Adds what is wrong to the file's errors and mistakes. An element without a usable id gives nothing.
std::vector<WrittenTileset> read_written_tilesets(const XmlFile& xml, RuleFile& file);

/// Refuses an edit with the first error of a kind that it has made more of.
void refuse_added_errors(const Findings& before, const Findings& after);

/// An id as messages show it.
std::string quoted(char32_t id);

}  // namespace tw::celeste
