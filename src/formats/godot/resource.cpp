#include "resource.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

namespace tw::godot {

namespace {

constexpr std::size_t most_keys = 1 << 21;
constexpr std::size_t most_key_bytes = 4096;

class Parser {
public:
    Parser(std::string_view text, const Resource& resource) : rest_(text), resource_(&resource) {}

    std::vector<Section> run() {
        std::vector<Section> sections;
        while (skip_blanks()) {
            if (rest_.front() == '[')
                sections.push_back(header());
            else if (sections.empty())
                refuse_at(rest_, "expected [gd_resource");
            else
                sections.back().entries.push_back(entry(";\r\n"));
        }
        return sections;
    }

private:
    [[noreturn]] void refuse_at(std::string_view part, std::string message) const {
        refuse("bad-resource", resource_->place(part), std::move(message));
    }

    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// Comments too. False at the end of the text.
    bool skip_blanks() {
        for (take(rest_.find_first_not_of(" \t\r\n")); rest_.starts_with(';'); take(rest_.find_first_not_of(" \t\r\n")))
            take(rest_.find_first_of("\r\n"));
        return !rest_.empty();
    }

    /// Up to the first of `ends` that is outside all quotes and brackets.
    std::string_view take_until(std::string_view ends) {
        std::size_t at = 0;
        int depth = 0;
        bool quoted = false;
        for (; at < rest_.size(); ++at) {
            const char c = rest_[at];
            if (quoted && c == '\\')
                ++at;
            else if (c == '"')
                quoted = !quoted;
            else if (!quoted && depth == 0 && std::ranges::contains(ends, c))
                break;
            else if (!quoted)
                depth += (c == '(' || c == '[' || c == '{' ? 1 : 0) - (c == ')' || c == ']' || c == '}' ? 1 : 0);
        }
        if (quoted || depth != 0) refuse_at(rest_, "the quotes or brackets that start here do not pair up");
        return trim(take(at));
    }

    std::string_view take_key(std::string_view ends) {
        const std::string_view start = rest_;
        const std::string_view key = take_until(ends);
        if (++keys_ > most_keys || key.size() > most_key_bytes)
            refuse("too-large", resource_->place(start),
                   fmt::format("a file may have {} keys of up to {} bytes", most_keys, most_key_bytes));
        return key;
    }

    Entry entry(std::string_view ends) {
        const std::string_view start = rest_;
        const std::string_view key = take_key("=\r\n");
        if (key.empty() || take(1) != "=" || !skip_blanks()) refuse_at(start, "expected a key, = and a value");
        return {key, take_until(ends)};
    }

    Section header() {
        const std::string_view start = take(1);
        Section section{.tag = take_key(" \t\r\n]")};
        while (skip_blanks() && rest_.front() != ']') section.attributes.push_back(entry(" \t\r\n]"));
        if (section.tag.empty() || take(1).empty()) refuse_at(start, "expected [, a name, attributes and ]");
        return section;
    }

    std::string_view rest_;
    const Resource* resource_;
    std::size_t keys_ = 0;
};

}  // namespace

std::optional<std::string_view> Entry::argument_of(std::string_view function) const {
    if (!value.starts_with(function)) return std::nullopt;
    const std::string_view rest = trim(value.substr(function.size()));
    if (!rest.starts_with('(') || !rest.ends_with(')')) return std::nullopt;
    return trim(rest.substr(1, rest.size() - 2));
}

std::optional<Point> Entry::vector() const { return parse_pair<Point>(argument_of("Vector2i").value_or(""), ','); }

std::string Section::attribute(std::string_view key) const {
    const auto found = std::ranges::find(attributes, key, &Entry::key);
    return found == attributes.end() ? "" : unquoted(found->value);
}

const Entry* Section::find(std::string_view key) const {
    const auto found = std::ranges::find(entries, key, &Entry::key);
    return found == entries.end() ? nullptr : &*found;
}

Resource::Resource(std::string bytes, const std::string& name)
    : text_(require(decode_text(std::move(bytes), name))), lines_(text_.utf8, name) {
    sections_ = Parser(text_.utf8, *this).run();
    if (sections_.empty()) refuse("bad-resource", {name}, "expected [gd_resource");
}

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char32_t c : to_utf32(text)) {
        if (c == '"' || c == '\\') literal += '\\';
        literal += c < ' ' || (c >= 0x7f && c < 0xa0) ? fmt::format("\\u{:04x}", static_cast<int>(c)) : to_utf8(c);
    }
    return literal + '"';
}

std::string unquoted(std::string_view literal) {
    if (literal.size() < 2 || !literal.starts_with('"') || !literal.ends_with('"')) return std::string(literal);
    const std::string_view inside = literal.substr(1, literal.size() - 2);
    std::string text;
    for (std::size_t at = 0; at < inside.size(); ++at) {
        if (inside[at] != '\\' || at + 1 == inside.size()) {
            text += inside[at];
        } else if (inside[++at] == 'u') {
            const std::string_view digits = inside.substr(at + 1, 4);
            std::uint16_t code = 0;
            at += std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr - digits.data();
            text += to_utf8(code >= 0xd800 && code < 0xe000 ? U'\ufffd' : code);
        } else {
            text += inside[at] == 'n' ? '\n' : inside[at] == 't' ? '\t' : inside[at];
        }
    }
    return text;
}

}  // namespace tw::godot
