// A JSON file whose values know where they stand in it.
//
//     const JsonFile file(std::move(bytes), "Map001.json");
//     const int width = file.root()["width"].integer(1, 256);  // Map001.json:3:9: error: "width" should be ...
//     for (const Json event : file.root()["events"]) ...
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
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
    /// Walks to an array's item; missing past its end.
    Json at(std::size_t index) const;
    /// Its name in its object, or its array's name.
    std::string_view key() const { return key_; }

    /// An array's items or an object's members, in file order. A missing or null value has none.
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
    /// An array of whole numbers from 0 to `most`, read in one tight loop.
    std::vector<std::uint32_t> unsigned_array(std::uint32_t most = std::numeric_limits<std::uint32_t>::max()) const;

    /// The fallback stands in for a missing or null value, not for one of the wrong kind.
    bool boolean_or(bool fallback) const { return *this ? boolean() : fallback; }
    double number_or(double fallback) const { return *this ? number() : fallback; }
    int integer_or(int fallback) const { return *this ? integer() : fallback; }
    std::string_view string_or(std::string_view fallback = {}) const { return *this ? string() : fallback; }

    Value to_value() const;

    /// Where it is written, quotes and brackets included. A missing value gives the place of what should hold it.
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

    Json(const JsonFile* file, std::uint32_t node, std::string_view key, bool missing = false)
        : file_(file), key_(key), node_(node), missing_(missing) {}

    const JsonFile* file_ = nullptr;
    std::string_view key_;
    std::uint32_t node_ = 0;
    bool missing_ = true;
};

class Json::Iterator {
public:
    Json operator*() const;
    Iterator& operator++();
    bool operator==(const Iterator& other) const { return node_ == other.node_; }

private:
    friend class Json;
    Iterator(const Json& parent, std::uint32_t node)
        : file_(parent.file_), key_(parent.key_), node_(node), keyed_(parent.is_object()) {}

    const JsonFile* file_;
    std::string_view key_;
    std::uint32_t node_;
    bool keyed_;
};

/// Never changes once made, and may be read from several threads.
class JsonFile {
public:
    /// Throws a Refusal with the line and column if the text is not JSON.
    JsonFile(std::string bytes, std::string name);
    JsonFile(const JsonFile&) = delete;
    JsonFile& operator=(const JsonFile&) = delete;
    ~JsonFile() = default;

    Json root() const { return {this, 0, {}}; }
    const std::string& name() const { return name_; }
    /// The source as it was read. Spans count in its `utf8`.
    const Text& text() const { return text_; }
    Place place(std::size_t offset) const { return lines_.place(offset); }

private:
    friend class Json;
    class Parser;

    /// Values in file order, each member after its name. The first byte of a value tells its kind.
    struct Node {
        struct Pair {
            std::uint32_t first;  ///< A string's start in `strings_`, or the node that follows a container.
            std::uint32_t size;
        };
        std::uint32_t begin;
        std::uint32_t end;
        union {
            double number;
            Pair pair;
        };
    };

    std::uint32_t after(std::uint32_t node) const;
    std::string_view string_at(std::uint32_t node) const;

    std::string name_;
    Text text_;
    LineIndex lines_;
    std::vector<Node> nodes_;
    std::string strings_;
};

}  // namespace tw
