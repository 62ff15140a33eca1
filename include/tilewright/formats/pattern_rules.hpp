// The rules that tile a layer by patterns of its values, to show and to change, whatever format they came from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tilewright/formats/document.hpp>

namespace tw {

struct PatternRule {
    Address address;  ///< Its key is what `CellRules::verdicts` calls the rule.
    std::string group;
    bool is_active = true;
    int side = 1;
    /// In rows: a subject that the cell must hold, its negative for one that it must not, or 0 for no test.
    std::vector<int> cells;
    std::vector<std::vector<std::uint32_t>> choices;  ///< One of them is placed: a tile, or a stamp of several.
    bool is_stamp = false;  ///< A choice's tiles then lie as they do on the sheet, and not all in one cell.
    TilesetPtr tileset;     ///< May be null.
};

struct PatternBook {
    struct Subject {
        int value = 0;
        std::string name;
        Color color;
    };

    Address holder;  ///< The record that defines the layer, and its groups of rules.
    std::vector<Subject> subjects;
    std::vector<PatternRule> rules;  ///< Those that fill the layer or read it, in the order in which they are tried.
};

/// Nothing if the layer cannot have such rules.
std::optional<PatternBook> pattern_book(const Document& document, const Layer& layer);

/// Sets whether it is active, its pattern, its choices and whether they are stamps.
[[nodiscard]] Result<> change_pattern_rule(Edit& edit, const PatternRule& rule);
/// Adds a tileset that is cut from the picture, and gives it to the layer that the rule fills.
[[nodiscard]] Result<> give_pattern_sheet(Edit& edit, const PatternRule& rule, const std::string& picture_path);
/// First in the group of `near`, or else in the book's first, which is added if need be. It fits any value.
[[nodiscard]] Result<Address> add_pattern_rule(Edit& edit, const PatternBook& book, const std::optional<Address>& near);

}  // namespace tw
