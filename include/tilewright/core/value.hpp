// A small tree of typed values: custom properties, and the facts that commands print.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <tilewright/core/color.hpp>

namespace tw {

class Value;
struct Property;

/// Named values, in the order in which they were added.
using Properties = std::vector<Property>;
using List = std::vector<Value>;

class Value {
public:
    using Data = std::variant<std::monostate, bool, std::int64_t, double, std::string, Color, List, Properties>;

    Value();
    Value(bool value);
    template <std::integral T>
    Value(T value) : Value(static_cast<std::int64_t>(value)) {}
    Value(std::int64_t value);
    Value(double value);
    Value(const char* value);
    Value(std::string_view value);
    Value(std::string value);
    Value(Color value);
    Value(List value);
    Value(Properties value);

    // Out of line: the variant's own members are slow to compile.
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    const Data& data() const { return data_; }
    bool is_null() const { return data_.index() == 0; }
    /// Null unless the value has exactly this type.
    template <class T>
    const T* get() const {
        return std::get_if<T>(&data_);
    }
    /// Either kind of number.
    std::optional<double> number() const;

    bool operator==(const Value& other) const;

private:
    Data data_;
};

struct Property {
    std::string name;
    Value value;
    /// Where the value alone does not say: `file`, `object`, or the name of a class or an enum. For a list, that of
    /// each item on a line of its own, with the items of inner lists in their places.
    std::string type;

    friend bool operator==(const Property&, const Property&) = default;
};

const Value* find(const Properties& properties, std::string_view name);
/// Replaces the value of that name, or appends it.
void set(Properties& properties, std::string_view name, Value value);

/// One line of JSON. Bytes that are not UTF-8 become U+FFFD.
std::string to_json(const Value& value);
/// Indented text for people, one value to a line; a list of plain values stays on one.
std::string to_text(const Value& value);

}  // namespace tw
