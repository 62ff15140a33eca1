// A JSON file whose values know where they stand in it.
//
//     const JsonFile file(std::move(bytes), "Map001.json");
//     const int width = file.root()["width"].integer(1, 256);  // Map001.json:3:9: error: "width" should be ...
//     for (const Json event : file.root()["events"]) ...
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tilewright/core/text.hpp>
#include <tilewright/core/value.hpp>

#include "splice.hpp"

namespace tw {

class JsonFile;

/// A value of a JsonFile, or the lack of one. Cheap to copy; it lasts as long as the file. Asking for the wrong kind
/// of value throws a Refusal with the line and column.
class Json {
public:
    enum class Kind { missing, null, boolean, number, string, array, object };
    class Iterator;

    Json() = default;

    Kind kind() const;
    /// False if it is missing or null.
    explicit operator bool() const { return kind() > Kind::null; }
    bool is_missing() const { return missing_; }
    bool is_number() const { return kind() == Kind::number; }
    bool is_string() const { return kind() == Kind::string; }
    bool is_array() const { return kind() == Kind::array; }
    bool is_object() const { return kind() == Kind::object; }

    /// An object's member: the last of that name, as in JavaScript. Missing if there is none, or if this is missing or
    /// null. `name` must outlive the result.
    Json operator[](std::string_view name) const;
    /// The same for several, in one pass.
    template <class... Names>
    std::array<Json, sizeof...(Names)> members(const Names&... names) const {
        std::array<Json, sizeof...(Names)> found{lacking(names)...};
        find_members(found);
        return found;
    }
    /// Walks to an array's item; missing past its end.
    Json at(std::size_t index) const;
    /// Its name in its object, or its array's name.
    std::string_view key() const { return key_; }

    /// An array's items or an object's members, in file order. A missing or null value has none.
    bool empty() const;
    /// Counts them.
    std::size_t size() const;
    Iterator begin() const;
    Iterator end() const;

    bool boolean() const;
    double number() const;
    /// A whole number from `least` to `most`.
    std::int64_t integer64(std::int64_t least = -most_exact, std::int64_t most = most_exact) const;
    int integer(int least = std::numeric_limits<int>::min(), int most = std::numeric_limits<int>::max()) const {
        return static_cast<int>(integer64(least, most));
    }
    std::string_view string() const;
    /// The first two items of an array of numbers.
    std::pair<double, double> number_pair() const;
    /// An array of whole numbers, read in one tight loop. An item that does not fit is refused, or given to `convert`.
    std::vector<std::uint32_t> unsigned_array(const std::function<std::uint32_t(Json)>& convert = {}) const;

    /// The fallback stands in for a missing or null value, not for one of the wrong kind.
    bool boolean_or(bool fallback) const { return *this ? boolean() : fallback; }
    double number_or(double fallback) const { return *this ? number() : fallback; }
    int integer_or(int fallback) const { return *this ? integer() : fallback; }
    std::string_view string_or(std::string_view fallback = {}) const { return *this ? string() : fallback; }

    Value to_value() const;

    /// Where it starts in the text. A missing value gives the place of what should hold it.
    std::size_t offset() const { return offset_; }
    /// The same with its end, quotes and brackets included.
    TextSpan span() const;
    /// The same from its name on, for a member of an object.
    TextSpan member_span() const;
    std::string_view source() const;
    Place place() const;
    /// Throws `"width" should be <wanted>`, or `"width" is missing`.
    [[noreturn]] void refuse_as_not(std::string_view wanted) const;

private:
    friend class JsonFile;
    static constexpr std::int64_t most_exact = std::int64_t{1} << 53;

    Json(const JsonFile* file, std::uint32_t node, std::uint32_t offset, std::string_view key, bool missing = false)
        : file_(file), key_(key), node_(node), offset_(offset), missing_(missing) {}
    const char* start() const;
    Json lacking(std::string_view name) const { return {file_, node_, offset_, missing_ ? key_ : name, true}; }
    /// Replaces each with the member of its name.
    void find_members(std::span<Json> wanted) const;

    const JsonFile* file_ = nullptr;
    std::string_view key_;
    std::uint32_t node_ = 0;  ///< Means nothing for a number that has no node.
    std::uint32_t offset_ = 0;
    bool missing_ = true;
};

class Json::Iterator {
public:
    Json operator*() const;
    Iterator& operator++();
    bool operator==(const Iterator& other) const { return node_ == other.node_ && number_ == other.number_; }

private:
    friend class Json;
    Iterator(const Json& parent, std::uint32_t node)
        : file_(parent.file_), key_(parent.key_), node_(node), keyed_(parent.is_object()) {}
    /// Stands on the number at `at`, or on `node_` if none is there.
    void seek_number(const char* at);

    const JsonFile* file_;
    std::string_view key_;
    std::uint32_t node_;
    std::uint32_t number_ = 0;  ///< The offset of the current item, while that is a number without a node.
    bool keyed_;
};

/// The text and a small index into it; values are read from the text when they are asked for. Never changes once
/// made, and may be read from several threads.
class JsonFile {
public:
    /// Throws a Refusal with the line and column if the text is not JSON.
    JsonFile(std::string bytes, const std::string& name);
    JsonFile(const JsonFile&) = delete;
    JsonFile& operator=(const JsonFile&) = delete;
    ~JsonFile() = default;

    Json root() const { return {this, 0, nodes_.front().offset, {}}; }
    /// The source as it was read. Spans count in its `utf8`.
    const Text& text() const { return text_; }
    Place place(std::size_t offset) const { return lines_.place(offset); }

private:
    friend class Json;
    class Parser;

    /// An item or a member, in file order. The numbers with which an array starts have no nodes: they are most of a
    /// map.
    struct Node {
        std::uint32_t offset;  ///< Of the value, or of a member's name.
        std::uint32_t next;    ///< The first node that is not inside it.
    };

    const char* at(std::uint32_t offset) const { return text_.utf8.c_str() + offset; }
    std::uint32_t offset_of(const char* at) const { return static_cast<std::uint32_t>(at - text_.utf8.c_str()); }
    std::string_view string_at(std::uint32_t quote) const;
    Json member(std::uint32_t node) const;

    Text text_;
    LineIndex lines_;
    std::vector<Node> nodes_;
    std::vector<std::pair<std::uint32_t, std::string>> unescaped_;  ///< The strings with a backslash, by offset.
};

inline const char* Json::start() const { return file_->at(offset_); }

inline Json::Kind Json::kind() const {
    if (missing_) return Kind::missing;
    switch (*start()) {
        case '{': return Kind::object;
        case '[': return Kind::array;
        case '"': return Kind::string;
        case 'n': return Kind::null;
        case 't':
        case 'f': return Kind::boolean;
        default: return Kind::number;
    }
}

}  // namespace tw
