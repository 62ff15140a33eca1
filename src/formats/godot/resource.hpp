// The text form of a Godot resource: sections of keys, whose values stay as they were written.
#pragma once

#include <tilewright/core/text.hpp>

namespace tw::godot {

struct Entry {
    std::string_view key;
    std::string_view value;

    std::optional<int> integer() const { return parse_number<int>(value); }
    /// Of `Vector2i(x, y)`.
    std::optional<Point> vector() const;
    /// What stands in the brackets, if the value is `function(...)`.
    std::optional<std::string_view> argument_of(std::string_view function) const;
};

/// `[tag key=value ...]` and the lines below it.
struct Section {
    std::string_view tag;
    std::vector<Entry> attributes;
    std::vector<Entry> entries;

    /// Unquoted; empty if there is none.
    std::string attribute(std::string_view key) const;
    const Entry* find(std::string_view key) const;
};

/// Its sections point into its own text, so it stays where it is made.
class Resource {
public:
    /// Throws a Refusal.
    Resource(std::string bytes, const std::string& name);
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;

    const Text& text() const { return text_; }
    const std::vector<Section>& sections() const { return sections_; }
    /// Of a tag, a key or a value.
    Place place(std::string_view part) const { return lines_.place(part.data() - text_.utf8.data()); }

private:
    Text text_;
    LineIndex lines_;
    std::vector<Section> sections_;
};

std::string string_literal(std::string_view text);
/// Anything but a string literal is given back as it is.
std::string unquoted(std::string_view literal);

}  // namespace tw::godot
