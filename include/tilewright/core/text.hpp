// Text as files hold it, and the small string helpers that readers share. All strings are UTF-8.
#pragma once

#include <charconv>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/finding.hpp>

namespace tw {

enum class Encoding { utf8, utf8_with_mark, utf16_le, utf16_be };

struct Text {
    std::string utf8;  ///< Without a byte order mark. Line ends are as they were.
    Encoding encoding = Encoding::utf8;
};

/// The byte order mark names the encoding; with none it is UTF-8. `encode_text` gives the same bytes back.
/// Text that holds git's conflict markers is refused.
[[nodiscard]] Result<Text> decode_text(std::string bytes, const std::string& file);
std::string encode_text(Text text);

/// Bytes that are not UTF-8 become U+FFFD.
std::u32string to_utf32(std::string_view text);
std::string to_utf8(std::u32string_view text);
std::string to_utf8(char32_t character);

/// Finds the line and column of byte offsets in one text.
class LineIndex {
public:
    LineIndex(std::string_view text, std::string file);
    Place place(std::size_t offset) const;

private:
    std::string file_;
    std::vector<std::size_t> starts_;
};

/// Splits at LF, CRLF or CR. A final line end adds no empty line.
std::vector<std::string_view> split_lines(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view trim(std::string_view text);
/// Each letter and its combining accents as one character, where Unicode has one.
std::string composed(std::string_view text);
/// For matching names: one letter case and one way of writing accents, whatever the locale.
std::string fold_case(std::string_view text);
bool same_name(std::string_view a, std::string_view b);
/// Control characters, other than line feeds, written as escapes, so that a name from a file cannot steer a terminal.
std::string printable(std::string_view text);
/// "1 room", "3 rooms".
std::string counted(std::size_t count, std::string_view noun);
/// "a, b, c and 4 more".
std::string listed(const std::vector<std::string>& items, std::size_t most = 8);

/// The whole text as a number, whatever the locale. Spaces around it and a leading `+` are allowed.
template <class T>
std::optional<T> parse_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    if constexpr (std::is_floating_point_v<T>) {
        if (!std::isfinite(value)) return std::nullopt;
    }
    return value;
}

/// Two such numbers around a separator, as in `3,4`. `Pair` is a point or a size.
template <class Pair, class T = int>
std::optional<Pair> parse_pair(std::string_view text, char separator) {
    const std::size_t middle = text.find(separator);
    if (middle == std::string_view::npos) return std::nullopt;
    const std::optional<T> first = parse_number<T>(text.substr(0, middle));
    const std::optional<T> second = parse_number<T>(text.substr(middle + 1));
    return first && second ? std::optional(Pair{*first, *second}) : std::nullopt;
}

}  // namespace tw
