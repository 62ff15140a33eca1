// A Celeste `.bin` as a tree of elements. What is read and not changed is written back byte for byte.
//
//     auto tree = tw::celeste::read_map_tree(bytes, "cave.bin");
//     tree->root.ensure_child("meta").set("ForegroundTiles", "Graphics/cave/Tiles.xml");
//     auto saved = tw::celeste::write_map_tree(*tree);
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/finding.hpp>
#include <tilewright/core/value.hpp>

namespace tw::celeste {

inline constexpr std::string_view map_signature =
    "\x0b"
    "CELESTE MAP";

/// The numbers are the file's own.
enum class Stored : std::uint8_t { boolean, byte, int16, int32, real, table_text, text, run_text };

struct Attribute {
    std::string key;
    std::string text;       ///< UTF-8, however it is stored.
    std::int32_t bits = 0;  ///< A whole number, a flag, or the bits of a float.
    Stored type = Stored::table_text;
    /// Where the string table held the key and the text. They matter only if it lists a string twice.
    std::uint16_t key_slot = 0;
    std::uint16_t text_slot = 0;

    bool is_text() const { return type >= Stored::table_text; }
    Value value() const;
};

struct Element {
    std::string name;
    std::vector<Attribute> attributes;
    std::vector<Element> children;
    std::uint16_t name_slot = 0;

    const Attribute* find(std::string_view key) const;
    /// Empty unless the attribute is text.
    std::string_view text(std::string_view key) const;
    /// Any kind of finite number, or text that spells one.
    std::optional<double> number(std::string_view key) const;
    std::optional<bool> flag(std::string_view key) const;

    const Element* child(std::string_view child_name) const;
    Element& ensure_child(std::string_view child_name);
    /// Replaces or appends an attribute: a flag, a number or text. It is stored as Lönn would store it.
    Element& set(std::string_view key, const Value& value);
};

struct MapTree {
    std::string package;
    Element root{"Map"};

    /// What the writer needs to give the same bytes back.
    std::vector<std::string> table;
    std::vector<std::string> odd_runs;  ///< Run-length texts that are not packed as tightly as they could be.
    std::string trailer;
};

[[nodiscard]] Result<MapTree> read_map_tree(std::string_view bytes, const std::string& name);
/// Refuses a tree that the format cannot hold.
[[nodiscard]] Result<std::string> write_map_tree(const MapTree& tree);

}  // namespace tw::celeste
