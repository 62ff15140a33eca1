// Changing parts of a text while every other byte stays as it was.
//
//     Splicer splicer(json.text().utf8);
//     splicer.replace(json.root()["width"].span(), "40");
//     std::string saved = encode_text({splicer.result(), json.text().encoding});
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace tw {

/// Bytes `begin` up to `end` of a text.
struct TextSpan {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

/// LF, CRLF or CR; nothing if there is only one line.
std::optional<std::string_view> first_line_end(std::string_view text);

/// Collects changes, all given in offsets of the original text, which must outlive it. They may not overlap.
class Splicer {
public:
    explicit Splicer(std::string_view source);

    void replace(TextSpan span, std::string text);
    /// Several insertions at one offset stay in the order of the calls.
    void insert(std::size_t offset, std::string text) { replace({offset, offset}, std::move(text)); }
    void erase(TextSpan span) { replace(span, {}); }

    /// That part of the text with its changes, which are then forgotten, so that it can be put somewhere else.
    /// Insertions at its very start or end are not its own.
    std::string take(TextSpan span);
    std::string result() const;
    /// The same changes, with each new text passed through `spelling`.
    Splicer respelled(const std::function<std::string(std::string_view)>& spelling) const;

    std::string_view source() const { return source_; }
    /// As the first line ends; a line feed if there is only one line.
    std::string_view line_end() const { return line_end_; }
    /// The white space directly before the offset, back to and including one line end.
    std::string_view space_before(std::size_t offset) const;

private:
    using Changes = std::multimap<std::pair<std::size_t, std::size_t>, std::string>;
    std::string spliced(TextSpan span, Changes::const_iterator first, Changes::const_iterator last) const;

    std::string_view source_;
    std::string_view line_end_;
    Changes changes_;
};

/// With this in the place of each LF, CRLF and CR.
std::string with_line_ends(std::string_view text, std::string_view line_end);

}  // namespace tw
