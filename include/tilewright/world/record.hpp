// What the author wrote, in any format: a tree of records, each with a key, typed fields and perhaps cells.
// Editing, undo, saving, comparing and merging all work on this tree, and the Map is derived from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/value.hpp>
#include <tilewright/grid/cell_store.hpp>

namespace tw {

/// What a kind of record is to those who know no format. A `point` lies within an object, as a node does.
enum class Part { other, map, room, layer, object, point, tileset, tile, rule };

/// A format's constant, which lives for ever and is compared by its address. Lists of names are separated by spaces.
struct Kind {
    /// The names of the fields that mean the same in every format; empty where the kind has none.
    struct Roles {
        std::string_view name, type, x, y, width, height, rotation, visible, locked, opacity;
        std::string_view tile;              ///< The one of its map's tiles that an object shows, with its flips.
        std::string_view scale_x, scale_y;  ///< Factors that mirror an object when they are negative.
    };

    std::string_view name;  ///< One word for people, such as `entity`.
    Part part = Part::other;
    std::string_view key;  ///< The field that holds the format's own id. Where there is none, likeness pairs records.
    /// Set if the keys are whole numbers that an editor hands out. Kinds with the same word share them in a file.
    std::string_view id_space;
    Roles roles;
    bool is_ordered = true;       ///< Whether its place among its siblings means anything.
    bool is_single = false;       ///< A record holds one at most.
    bool has_cells = false;       ///< Cells count from the top left of its map or room.
    bool has_flips = false;       ///< Its cells are tiles that may be mirrored and turned.
    std::string_view counters;    ///< Fields that only rise, such as the next free id. A merge takes the higher.
    std::string_view counter;     ///< The field of the root that holds the next free id for this kind.
    std::string_view view_state;  ///< Fields that only say how an editor showed it. They never clash or differ.
};

using Numbers = CellStore<std::uint32_t>;

/// A copy costs nothing and shares all that is not changed afterwards. Nothing derived belongs in a record.
class Record {
public:
    explicit Record(const Kind& kind, Properties fields = {});

    const Kind& kind() const;
    /// Unique among its siblings of its kind: the key field as text or, if that is absent or repeated, `#` and a
    /// number.
    const std::string& key() const;
    bool is_anonymous() const { return key().starts_with('#'); }
    /// Where it lies in its file: by default its place among its siblings as they were read, from 1. 0 if it is new.
    std::size_t origin() const;

    /// In no order that matters.
    const Properties& fields() const;
    const Property* field(std::string_view name) const;
    /// Null if there is no such field. The next three give `fallback` unless the field has their type.
    const Value& operator[](std::string_view name) const;
    double number(std::string_view name, double fallback = 0) const;
    bool flag(std::string_view name, bool fallback = false) const;
    std::string_view text(std::string_view name, std::string_view fallback = {}) const;

    const Numbers& cells() const;
    std::span<const Record> children() const;
    std::optional<std::size_t> index_of(const Kind& kind, std::string_view key) const;
    const Record* child(const Kind& kind, std::string_view key) const;
    const Record* first(const Kind& kind) const;

    // For making a record. One that lies in a Draft is changed through that.
    Record& set(Property field);
    Record& set(std::string_view name, Value value) { return set({std::string(name), std::move(value)}); }
    Record& unset(std::string_view name);
    Record& set_cells(Numbers cells);
    Record& set_origin(std::size_t origin);
    /// Gives the child its key and, unless it has one, its origin.
    Record& append(Record child);
    /// A copy without origins, which a writer will spell out anew.
    Record as_new() const;

    /// Whether they say the same. Origins, anonymous keys and the order of fields do not count.
    friend bool operator==(const Record& a, const Record& b);
    /// Whether one is an unchanged copy of the other, which is known at once.
    bool shares_with(const Record& other) const { return data_ == other.data_; }
    /// Roughly, for a memory budget.
    std::size_t bytes() const;

private:
    friend class Draft;
    struct Data;

    Data& own();
    std::string key_for(const Record& child) const;
    void insert(Record child, std::size_t index);
    void erase(std::size_t index);
    void set_key(std::string key);
    Record& own_child(std::size_t index);
    Numbers& own_cells();

    std::shared_ptr<Data> data_;
};

/// The way to a record. It lasts while other records come and go.
struct Address {
    struct Step {
        const Kind* kind = nullptr;
        std::string key;

        friend bool operator==(const Step&, const Step&) = default;
    };
    std::string file;  ///< Empty for the document's own; otherwise `File::identity`.
    std::vector<Step> steps;

    Address operator/(const Record& child) const;
    Address parent() const;
    Address root() const { return {file}; }
    bool is_root() const { return steps.empty(); }
    /// Whether `inner` is this record or lies within it.
    bool holds(const Address& inner) const;
    /// This record, or the nearest around it, that is such a part. A root is never found.
    std::optional<Address> enclosing(Part part) const;
    std::size_t hash() const;

    friend bool operator==(const Address&, const Address&) = default;
};

/// Calls `visit` for `record`, which lies at `address`, and for all within each record for which it gives true.
void walk(const Record& record, const Address& address,
          const std::function<bool(const Record&, const Address&)>& visit);

/// A value as a user would type it: text bare, and all else as JSON.
std::string spelled(const Value& value);
/// A whole number as one, and any other as it is: what a field holds that may be either.
Value plain_number(double number);
/// Whether a Kind's list of names has this one.
bool names_include(std::string_view names, std::string_view name);
/// For people: `room a-01`, `entity spinner #12`, `layer Ground`.
std::string title_of(const Record& record);
/// Its own fields, and how many of each kind it holds.
Value outline_of(const Record& record);
/// Equal for equal records. Cells do not count.
std::size_t content_hash(const Record& record);

}  // namespace tw

template <>
struct std::hash<tw::Address> {
    std::size_t operator()(const tw::Address& address) const { return address.hash(); }
};
