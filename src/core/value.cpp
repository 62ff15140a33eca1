#include <tilewright/core/value.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <tilewright/core/text.hpp>

namespace tw {

Value::Value() = default;
Value::Value(bool value) : data_(value) {}
Value::Value(std::int64_t value) : data_(value) {}
Value::Value(double value) : data_(value) {}
Value::Value(const char* value) : data_(std::string(value)) {}
Value::Value(std::string_view value) : data_(std::string(value)) {}
Value::Value(std::string value) : data_(std::move(value)) {}
Value::Value(Color value) : data_(value) {}
Value::Value(List value) : data_(std::move(value)) {}
Value::Value(Properties value) : data_(std::move(value)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

bool Value::operator==(const Value& other) const {
    // A file that holds a NaN must equal itself.
    const auto is_nan = [](const Value& value) { return value.get<double>() && std::isnan(*value.get<double>()); };
    return data_ == other.data_ || (is_nan(*this) && is_nan(other));
}

std::optional<double> Value::number() const {
    if (const auto* whole = get<std::int64_t>()) return static_cast<double>(*whole);
    if (const auto* real = get<double>()) return *real;
    return std::nullopt;
}

const Value* find(const Properties& properties, std::string_view name) {
    const auto found = std::ranges::find(properties, name, &Property::name);
    return found == properties.end() ? nullptr : &found->value;
}

void set(Properties& properties, std::string_view name, Value value) {
    const auto found = std::ranges::find(properties, name, &Property::name);
    if (found == properties.end())
        properties.push_back({std::string(name), std::move(value)});
    else
        found->value = std::move(value);
}

namespace {

/// Lists and objects are written as they are walked: a second tree would cost more than the first.
struct JsonWriter {
    std::string* out;

    void operator()(std::monostate /*null*/) const { *out += "null"; }
    void operator()(bool flag) const { *out += flag ? "true" : "false"; }
    void operator()(std::int64_t whole) const { *out += std::to_string(whole); }
    void operator()(double real) const {
        const std::string digits = std::isfinite(real) ? fmt::format("{}", real) : "null";
        // A whole number keeps a point, so that it is read back as the type that it was.
        out->append(digits).append(digits.find_first_of(".en") == std::string::npos ? ".0" : "");
    }
    void operator()(Color color) const { (*this)(to_hex(color)); }
    void operator()(const std::string& text) const {
        if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }))
            out->append(1, '"').append(text).push_back('"');
        else
            write_escaped(text);
    }
    void operator()(const List& list) const {
        *out += '[';
        for (const Value& item : list) {
            if (&item != list.data()) *out += ',';
            std::visit(*this, item.data());
        }
        *out += ']';
    }
    void operator()(const Properties& properties) const {
        *out += '{';
        for (const Property& property : properties) {
            if (&property != properties.data()) *out += ',';
            (*this)(property.name);
            *out += ':';
            std::visit(*this, property.value.data());
        }
        *out += '}';
    }

    /// JSON allows U+0080 to U+009F as they are, but terminals obey them.
    void write_escaped(const std::string& text) const {
        constexpr std::u32string_view special = U"\"\\\b\f\n\r\t";
        *out += '"';
        for (const char32_t c : to_utf32(text)) {
            if (const std::size_t index = special.find(c); index != std::u32string_view::npos)
                out->append({'\\', "\"\\bfnrt"[index]});
            else if (c < 0x20 || (c >= 0x80 && c < 0xa0))
                *out += fmt::format("\\u{:04x}", static_cast<unsigned>(c));
            else
                *out += to_utf8(c);
        }
        *out += '"';
    }
};

bool fits_a_line(const Value& value) {
    if (const auto* list = value.get<List>()) return std::ranges::all_of(*list, fits_a_line);
    const auto* properties = value.get<Properties>();
    return !properties || properties->empty();
}

/// Simple text goes bare, and anything that could be misread is quoted.
std::string one_line(const Value& value) {
    const auto* text = value.get<std::string>();
    const bool bare = text && !text->empty() && trim(*text) == *text && !text->contains('\n');
    return printable(bare ? *text : to_json(value));
}

/// An entry of a list whose values are all short stays on one line: `name: fg, count: 12`.
std::optional<std::string> as_row(const Value& value, int depth = 0) {
    constexpr std::size_t longest = 116;
    const auto* properties = value.get<Properties>();
    if (fits_a_line(value)) return one_line(value);
    if (!properties || depth > 1) return std::nullopt;
    std::string row;
    for (const Property& property : *properties) {
        const std::optional<std::string> text = as_row(property.value, depth + 1);
        if (!text || row.size() + text->size() > longest) return std::nullopt;
        row.append(row.empty() ? "" : ", ").append(one_line(property.name)).append(": ").append(*text);
    }
    return depth == 0 ? row : "{" + row + "}";
}

/// Continues the current line, which is already indented to `indent`.
void write_text(std::string& out, const Value& value, std::size_t indent) {
    if (fits_a_line(value)) {
        out.append(one_line(value)).push_back('\n');
        return;
    }
    const auto start_line = [&] {
        if (out.ends_with('\n')) out.append(indent, ' ');
    };
    if (const auto* list = value.get<List>()) {
        for (const Value& item : *list) {
            start_line();
            out += "- ";
            if (const std::optional<std::string> row = as_row(item))
                out.append(*row).push_back('\n');
            else
                write_text(out, item, indent + 2);
        }
        return;
    }
    for (const Property& property : *value.get<Properties>()) {
        start_line();
        out.append(one_line(property.name)).append(fits_a_line(property.value) ? ": " : ":\n");
        write_text(out, property.value, indent + 2);
    }
}

}  // namespace

std::string to_json(const Value& value) {
    std::string out;
    std::visit(JsonWriter{&out}, value.data());
    return out;
}

std::string to_text(const Value& value) {
    std::string out;
    write_text(out, value, 0);
    return out;
}

}  // namespace tw
