// What a format says about its records: which there may be, what their fields hold, and what follows from a change.
// Commands and the editor's panels are built from this, and know no format. Its calls refuse by throwing a Refusal.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/world/delta.hpp>
#include <tilewright/world/tile.hpp>

namespace tw {

struct Map;
struct Statement;
struct Tileset;

struct FieldSpec {
    /// A `tree` is a list or a group of values, typed as JSON. A `reference` holds the key of a record of `target`.
    enum class Type { flag, whole, real, text, color, file, reference, tree };
    struct Choice {
        Value value;
        std::string label;  ///< If people know it by another name.
    };

    std::string name;  ///< In the record.
    Type type = Type::text;
    Value inherited;              ///< What holds while the record lacks the field.
    std::string label;            ///< What users see and type, if that is not `name`.
    std::vector<Choice> choices;  ///< If there are any, no other value is taken unless `is_open`.
    bool is_open = false;
    std::optional<double> least;
    std::optional<double> most;
    const Kind* target = nullptr;
    std::string stored_type;   ///< Becomes the `Property::type`.
    bool is_optional = false;  ///< It may be taken away.
    bool is_read_only = false;
    bool has_lines = false;  ///< Text that is often longer than a line.

    const std::string& title() const { return label.empty() ? name : label; }
    /// An open field of the value's type.
    static FieldSpec like(const Property& property);
    /// The value in the field's own type. The error says what the field takes.
    [[nodiscard]] Result<Value> admit(const Value& value) const;
};

/// Something that may be added to a record. Children of a kind that is offered may also be removed, copied and moved.
struct Offer {
    const Kind* kind = nullptr;
    std::string type;       ///< Such as an entity's; empty for the plain one.
    bool any_type = false;  ///< A type that is not offered is taken too.
    std::string layer;      ///< The map's layer that would show it, if that is not the parent itself.
    Vec2 size;              ///< A new one's, in pixels.
    std::optional<Color> color;
};

/// Positions and sizes are in the units of the kind's own fields. What is unset gets the format's default.
struct Addition {
    const Kind* kind = nullptr;
    std::string type;
    std::optional<std::string> name;
    std::optional<Vec2> position;
    std::optional<Vec2> size;
};

/// An address may lie in a file that another document has opened, so the root is `address.root()` and never `{}`.
class Schema {
public:
    virtual ~Schema() = default;

    /// All that the record has or usually could have. By default those that it has, each of the type that it has.
    virtual std::vector<FieldSpec> fields_of(const Draft& draft, const Address& address) const;
    /// A field beyond those, if the record takes any, such as a custom property. `wanted` has the user's name for it,
    /// a first value, and the type if one was named.
    virtual std::optional<FieldSpec> new_field(const Draft& draft, const Address& address,
                                               const Property& wanted) const;
    /// Carries out `KEY=VALUE` for a key that is no field but a shorthand, such as an event's `message`.
    /// False if it is none.
    virtual bool assign_shorthand(Draft& draft, const Address& address, std::string_view key,
                                  std::string_view text) const;
    /// Those keys, for messages and help.
    virtual std::vector<std::string> shorthands(const Record& record) const;
    /// Reads the JSON that a user typed for a `tree`.
    virtual Value parse_tree(std::string_view text) const;
    /// A cell's number as the format's users write it.
    virtual std::string spell(const Record& record, std::uint32_t number) const;
    /// The file that a record stands for, such as an external tileset or a world's map.
    virtual std::optional<File> linked_file(const Draft& draft, const Address& address) const;

    virtual std::vector<Offer> offers(const Draft& draft, const Address& parent) const;
    /// Whether some offer is of that kind. Override it if listing the offers is slow.
    virtual bool takes(const Draft& draft, const Address& parent, const Kind& kind) const;
    /// Inserts a record with a fresh key and every field that the format's own editor would write. The caller sets the
    /// name, position and size afterwards, if they are not yet as asked.
    virtual Address add(Draft& draft, const Address& parent, const Addition& addition) const;
    /// Inserts copies, which may come from another file, under fresh keys, with the references among them following.
    /// By default a key that is a taken name gets a number.
    virtual std::vector<Address> add_copies(Draft& draft, const Address& parent, std::span<const Record> copies) const;
    /// Makes what follows from a change that the user asked for and that has been made, or refuses it: references
    /// follow a new key, and let go of a removed record. A merge calls it too when it renumbers a record.
    virtual void follow(Draft& draft, const Change& change) const;

    /// In cells, of a map or a room that can be resized.
    virtual std::optional<Size> size_of(const Record& record) const;
    /// Makes `keep` the whole of it: its size, its cells, what lies in it and what points at it.
    virtual void resize(Draft& draft, const Address& address, CellRect keep) const;
    virtual bool holds_traits() const { return false; }
    /// For tiles that the map has.
    virtual void set_traits(Draft& draft, const Map& map, std::span<const Tile> tiles, const Traits& traits) const;
    virtual bool edits_tilesets() const { return false; }
    /// Gives the map a tileset of another, or a sheet that was just cut.
    virtual Address adopt_tileset(Draft& draft, const Tileset& tileset) const;
    /// Gives one of the map's tilesets the further terrains, and the labels, collision shapes and animations, that
    /// `wanted` has. Gives its record.
    virtual Address revise_tileset(Draft& draft, const Map& map, std::size_t index, const Tileset& wanted) const;

    /// A field that is a list of commands, as people read it; empty for any other. See world/statement.hpp.
    virtual std::vector<Statement> statements(const Draft& draft, const Address& address, std::string_view field) const;
    /// The items of a statement at the depth of `wanted`, and with its text or link if it has one. From no items it
    /// makes a new one.
    virtual List restate(std::span<const Value> items, const Statement& wanted) const;

    /// Before a merge or a comparison: makes the versions use the same numbers for the same things, as when one has
    /// renumbered its tilesets. A merge gives base, ours and theirs, and writes its result from what ours becomes.
    virtual void align(std::span<Draft> versions) const;
    /// What the author meant by a cell, without what follows from its neighbours. Only this can clash.
    virtual std::uint32_t essence(const Record& record, std::uint32_t number) const;
    /// After a merge: derives again what is stored but follows from both sides, such as the borders of autotiles.
    virtual void mend(Draft& merged, const Record& base, const Record& ours, const Record& theirs) const;
};

}  // namespace tw
