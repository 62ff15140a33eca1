// A file that lists a game's tilesets, such as RPG Maker's Tilesets. tools/tileset_editing.hpp opens and saves one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <tilewright/formats/document.hpp>

namespace tw {

/// `star` is drawn over walkers and leaves passage to the tiles below.
enum class TilePassage { open, blocked, star };

/// The traits with that passage and all else as it was. `sides` are the tile's `CellRules::blocking_sides`.
Traits with_passage(Traits traits, TilePassage passage, std::uint8_t sides = side::all);

/// What is unset stays as it is. `flags` is applied first, then the others in order.
struct FlagChange {
    std::optional<std::uint16_t> flags;  ///< The format's own number.
    std::optional<TilePassage> passage;
    std::optional<std::uint8_t> blocked_sides;
    std::optional<bool> ladder;
    std::optional<bool> bush;
    std::optional<bool> counter;
    std::optional<bool> damage;
    std::optional<bool> boat;  ///< These three say whether the vehicle may enter, or land.
    std::optional<bool> ship;
    std::optional<bool> airship;
    std::optional<int> terrain_tag;
    std::optional<int> priority;

    friend bool operator==(const FlagChange&, const FlagChange&) = default;
};

/// What is unset stays as it is.
struct TilesetChange {
    std::optional<std::string> name;
    std::optional<int> mode;  ///< An index into `mode_names()`.
    std::optional<std::string> note;
    /// One of `slot_names()`, and a picture's name without its folder. An empty name clears the slot.
    std::vector<std::pair<std::string, std::string>> sheets;

    /// The tiles that `flags` is for: an id (`8`), a range (`8-15`), an autotile (`A2:3`) or a slot (`B`).
    std::vector<std::string> tiles;
    bool all_shapes = false;  ///< An autotile's id stands for all its shapes.
    FlagChange flags;

    friend bool operator==(const TilesetChange&, const TilesetChange&) = default;
};

struct TilesetSummary {
    int id = 0;
    std::string name;
    int mode = 0;
    std::string note;
    std::vector<std::string> sheets;  ///< By slot.

    friend bool operator==(const TilesetSummary&, const TilesetSummary&) = default;
};

/// Its tilesets are records, which an Edit adds and removes like any other.
class TilesetList : public Document {
public:
    virtual std::vector<TilesetSummary> tilesets() const = 0;
    virtual std::vector<std::string> slot_names() const = 0;
    /// Empty if its tilesets have no mode.
    virtual std::vector<std::string> mode_names() const = 0;
    /// The project's maps that use the tileset. It reads them all to find out.
    virtual std::vector<File> maps_using(int id) const = 0;

    using Document::add;
    /// The record of a tileset, or of the file if it has only one. Like all of a Schema, these two refuse by throwing.
    virtual Address address_of(const Draft& draft, int id) const = 0;
    /// For `Edit::change`.
    virtual void apply(Draft& draft, const Address& tileset, const TilesetChange& change) const = 0;

protected:
    explicit TilesetList(File file) : Document(std::move(file), false) {}
};

}  // namespace tw
