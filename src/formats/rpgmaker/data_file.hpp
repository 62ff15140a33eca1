// An RPG Maker data file, read and changed in one way whether it is Marshal or JSON.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <tilewright/core/file.hpp>
#include <tilewright/core/value.hpp>

#include "../text/json.hpp"
#include "marshal.hpp"

namespace tw::rpg {

/// A block of numbers; x runs fastest.
struct Table {
    std::array<int, 3> size{0, 1, 1};  ///< JSON does not say, so there it is that of a row.
    std::vector<std::uint32_t> values;
};

class DataFile;

/// A value in a data file, or the lack of one. Fields go by their Ruby names: `tileset_id` also finds `tilesetId`.
/// Asking for the wrong kind of value gives the fallback, because plugins and scripts put anything anywhere.
class Datum {
public:
    struct Entry;

    Datum() = default;

    /// False if it is missing or nil.
    explicit operator bool() const;
    bool is_list() const;
    Datum operator[](std::string_view field) const;
    /// A list's item, or a hash's value for that key.
    Datum at(int key) const;
    /// The items that are not nil, by rising index or key.
    std::vector<Entry> entries() const;
    /// Of a list, nil items included.
    std::size_t size() const;

    bool truth() const;
    std::optional<int> integer() const;
    int integer_or(int fallback) const { return integer().value_or(fallback); }
    std::string_view text() const;
    /// Empty if it is missing. Throws a Refusal if it is damaged.
    Table table() const;

    /// All of it, with fields and keys sorted, since editors shuffle them. Own fields in `left_out` are skipped.
    Value readable(const std::vector<std::string_view>& left_out = {}) const;
    Place place() const;

private:
    friend class DataFile;
    Datum(const DataFile* file, Json json, marshal::Id id) : file_(file), json_(json), id_(id) {}
    const marshal::Tree* tree() const;

    const DataFile* file_ = nullptr;
    Json json_;
    marshal::Id id_ = marshal::Tree::nil;
};

struct Datum::Entry {
    int key = 0;
    Datum value;
};

/// A new object. Its fields hold integers, text and lists of text; a list whose `type` is "Table" holds numbers.
struct NewRecord {
    std::string ruby_class;
    Properties fields;
};

/// A list cut down to its first `keep` items and then added to.
struct ListChange {
    std::size_t keep = 0;
    std::vector<NewRecord> added;
};

struct Change {
    using Step = std::variant<std::string_view, int>;  ///< As for `Datum::operator[]` and `Datum::at`.
    std::vector<Step> path;
    std::variant<int, std::string, Table, ListChange> value;
};
using Changes = std::vector<Change>;

/// Never changes once made, and may be read from several threads.
class DataFile {
public:
    /// The extension tells JSON from Marshal. Both throw a Refusal for a file that cannot be read.
    DataFile(const File& file, std::string bytes);
    explicit DataFile(const File& file) : DataFile(file, require(file.read())) {}
    DataFile(const DataFile&) = delete;
    DataFile& operator=(const DataFile&) = delete;
    ~DataFile() = default;

    const File& file() const { return file_; }
    Datum root() const;
    /// The file with these changes, and every other byte as it was. A ListChange comes after any others to its list.
    std::string write(const Changes& changes = {}) const;

private:
    friend class Datum;

    File file_;
    std::optional<marshal::Tree> tree_;
    std::unique_ptr<JsonFile> json_;
};

/// `parallax_loop_x` is `parallaxLoopX`.
std::string json_name(std::string_view field);
Json json_field(Json object, std::string_view field);
/// Where among a list's or a hash's children the value for that key is.
std::optional<std::size_t> item_index(const marshal::Tree& tree, marshal::Id parent, int key);
/// Nothing unless the value is a sound Table.
std::optional<Table> table_in(const marshal::Tree& tree, marshal::Id id);

}  // namespace tw::rpg
