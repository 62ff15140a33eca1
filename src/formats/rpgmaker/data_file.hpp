// An RPG Maker data file, read and written in one way whether it is Marshal or JSON.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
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
    struct Member;

    Datum() = default;

    /// False if it is missing or nil.
    explicit operator bool() const;
    bool is_list() const;
    bool is_hash() const;
    /// Whether it is made of named fields and nothing else.
    bool is_object() const;
    /// Empty in JSON.
    std::string_view ruby_class() const;
    std::vector<Member> members() const;
    /// Of a list, nil items included.
    std::vector<Datum> items() const;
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

    Place place() const;

private:
    friend class DataFile;
    friend class ValueReader;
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

struct Datum::Member {
    std::string name;  ///< As the file spells it, without Ruby's `@`.
    Datum value;
};

/// Turns data into values that hold all of it, with fields sorted, since editors shuffle them. A Ruby object is a group
/// with a `class`, and so are a Symbol, a Hash, a Table, a Color and a Tone. Links are written out, so a file can ask
/// for far more than its size: past an allowance it throws a Refusal.
class ValueReader {
public:
    explicit ValueReader(const DataFile& file);

    Value operator()(Datum datum);
    /// Counts work that the caller does on the same data.
    void spend(std::size_t values);

private:
    Value of_marshal(Datum datum);
    Value of_opaque(Datum datum);
    Value of_other(Datum datum);

    const DataFile* file_;
    std::size_t allowance_;
    std::vector<marshal::Id> open_;
};

/// Two forms of value that are only for writing. A table of tiles or flags, which is too long to be a List:
Value packed(const Table& table);
/// And the entries of a hash, or of a list with gaps, each named by its number.
Value keyed(Properties entries);
/// With `class` first and `id` next.
void sort_fields(Properties& fields);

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
    /// The file with the differences between two values of its root, and every other byte as it was. What neither of
    /// them has stays. Throws a Refusal for a value that the file cannot hold.
    std::string write(const Value& before = {}, const Value& after = {}) const;
    /// The bytes of a new file of that name.
    static std::string spell(const File& file, const Value& root);

private:
    friend class Datum;
    friend class ValueReader;

    File file_;
    std::size_t size_;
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
