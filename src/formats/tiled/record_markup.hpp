// Spelling records in either syntax.
#pragma once

#include <functional>

#include "cell_data.hpp"
#include "kinds.hpp"
#include "markup.hpp"

namespace tw::tiled {

struct Spelling {
    Syntax syntax = Syntax::xml;
    const Record* root = nullptr;  ///< Tile layers need their map.
    bool says_class = false;       ///< For the `type` of objects and tiles, as Tiled 1.9 does.
    /// Where a layer's cells were read from, if they are still so.
    std::function<const LayerData*(const Record& layer)> source_of;

    static Spelling of(const Record& root, Syntax syntax) { return {syntax, &root, root.text("version") == "1.9"}; }
};

/// Without its cells and the records within it.
Markup own_markup(const Record& record, const Spelling& spelling);
Markup whole_markup(const Record& record, const Spelling& spelling);
/// A whole file.
std::string spell_file(const Record& root, Syntax syntax);

/// Whether the syntax has a place for this field. Only those that Tiled does not know may lack one.
bool can_spell(const Form& form, const Property& field, Syntax syntax);
Markup property_markup(const Property& property, Syntax syntax);

/// The numbers in the text of `points=`, `animation` or `wangid`: groups of `width` between spaces, each with
/// `separator` between its numbers. Nothing if the text is not so.
std::optional<std::vector<double>> parse_groups(std::string_view text, char separator, std::size_t width);

/// The oldest version of Tiled's formats, from `least` on, that has all that the file uses.
std::string needed_version(const Record& root, std::string_view least);

}  // namespace tw::tiled
