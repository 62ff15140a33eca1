// Writing the text of a scene or a resource.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include <tilewright/core/geometry.hpp>
#include <tilewright/core/value.hpp>

namespace tw::godot {

std::string literal(double number);
std::string literal(Vec2 vector);
std::string literal(Point vector);
std::string literal(Rect area);
std::string literal(Color color);
std::string literal(std::span<const Vec2> points);
std::string variant_literal(const Value& value);
/// Godot's number for the value's type.
int variant_type(const Value& value);

/// The lines below a section's header, which take effect in order.
class Lines {
public:
    Lines& set(std::string_view key, std::string_view value) {
        text_.append(key).append(" = ").append(value) += '\n';
        return *this;
    }
    Lines& set(std::string_view key, int value) { return set(key, std::to_string(value)); }
    /// Unless the value is the one that Godot assumes.
    template <class T>
    Lines& set_unless(std::string_view key, T value, T usual = {}) {
        return value == usual ? *this : set(key, literal(value));
    }
    Lines& set_flag(std::string_view key, bool value, bool usual = false) {
        return value == usual ? *this : set(key, value ? "true" : "false");
    }
    Lines& append(std::string_view more) {
        text_ += more;
        return *this;
    }
    const std::string& text() const { return text_; }

private:
    std::string text_;
};

/// The resources at the top of a file. Adding one gives the value that refers to it; equal ones are written once.
class ResourceList {
public:
    std::string external(std::string_view type, const std::string& path);
    std::string internal(std::string_view type, const Lines& lines);
    std::string text() const { return (external_.empty() ? "" : "\n") + external_ + internal_; }

private:
    std::map<std::string, std::string> references_;
    std::string external_;
    std::string internal_;
};

}  // namespace tw::godot
