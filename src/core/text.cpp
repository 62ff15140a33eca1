#include <tilewright/core/text.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>

#include <fmt/format.h>
#include <utf8proc.h>

#include <tilewright/core/paths.hpp>

namespace tw {

namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

void swap_byte_pairs(std::string& bytes) {
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) std::swap(bytes[i], bytes[i + 1]);
}

/// Every second byte of Latin text is zero in UTF-16.
bool is_unmarked_utf16(std::string_view bytes) {
    constexpr std::size_t enough = 8;
    if (bytes.size() < enough) return false;
    for (std::size_t i = 1; i < enough; ++i)
        if ((bytes[i] == 0) == (bytes[i - 1] == 0)) return false;
    return true;
}

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

const utf8proc_uint8_t* octets(std::string_view text) { return reinterpret_cast<const utf8proc_uint8_t*>(text.data()); }

template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
    std::size_t feed = text.find('\n');
    for (std::size_t start = 0; start < text.size();) {
        if (feed < start) feed = text.find('\n', start);
        std::string_view line = text.substr(start, feed - start);
        line = line.substr(0, line.find('\r'));
        visit(line);
        start += line.size();
        start += text.substr(start).starts_with("\r\n") ? 2 : 1;
    }
}

/// Where git began the first conflict that it marked. Every text file passes here, so it looks at few of the bytes.
std::optional<std::size_t> find_conflict(std::string_view text) {
    constexpr std::string_view ours = "<<<<<<<";
    for (std::size_t i = ours.size() - 2; i + 1 < text.size(); i += ours.size() - 1) {
        if (text[i] != '<' || text[i + 1] != '<') continue;
        std::size_t start = i;
        while (start > 0 && text[start - 1] == '<') --start;
        if ((start == 0 || text[start - 1] == '\n') && text.substr(start).starts_with(ours)) {
            if (text.find("\n>>>>>>>", text.find("\n=======", start)) == std::string_view::npos) break;
            return start;
        }
        i = std::min(text.find_first_not_of('<', i), text.size()) - 1;
    }
    return std::nullopt;
}

Result<Text> decode_any_text(std::string bytes, const std::string& file) {
    if (bytes.starts_with(utf8_mark)) return Text{bytes.substr(utf8_mark.size()), Encoding::utf8_with_mark};
    if (is_unmarked_utf16(bytes))
        return fail("bad-text", {file}, "this looks like UTF-16 text with no byte order mark", "Save it as UTF-8.");
    if (bytes.starts_with(std::string_view("\xff\xfe\0\0", 4)) ||
        bytes.starts_with(std::string_view("\0\0\xfe\xff", 4)))
        return fail("bad-text", {file}, "this is UTF-32 text", "Save it as UTF-8.");
    const bool big_endian = bytes.starts_with("\xfe\xff");
    if (!big_endian && !bytes.starts_with("\xff\xfe")) return Text{std::move(bytes), Encoding::utf8};

    if (bytes.size() % 2 != 0) return fail("bad-text", {file}, "the UTF-16 text ends in the middle of a character");
    if (big_endian) swap_byte_pairs(bytes);
    std::u16string units(bytes.size() / 2 - 1, u'\0');
    std::memcpy(units.data(), bytes.data() + 2, bytes.size() - 2);
    try {
        // A path is the standard library's one converter between the two.
        return Text{std::string(std::from_range, std::filesystem::path(units).u8string()),
                    big_endian ? Encoding::utf16_be : Encoding::utf16_le};
    } catch (const std::system_error&) {
        return fail("bad-text", {file}, "the file starts as UTF-16 text but is not", "Save it as UTF-8.");
    }
}

}  // namespace

Result<Text> decode_text(std::string bytes, const std::string& file) {
    Result<Text> text = decode_any_text(std::move(bytes), file);
    if (const auto conflict = text ? find_conflict(text->utf8) : std::nullopt)
        return fail("conflict-markers", LineIndex(text->utf8, file).place(*conflict),
                    "the file is in the middle of a merge: it holds git's conflict markers",
                    "Keep one side of each conflict, and remove the lines <<<<<<<, ======= and >>>>>>>.");
    return text;
}

std::string encode_text(Text text) {
    if (text.encoding == Encoding::utf8) return std::move(text.utf8);
    text.utf8.insert(0, utf8_mark);
    if (text.encoding == Encoding::utf8_with_mark) return std::move(text.utf8);
    const std::u16string units = native_path(to_utf8(to_utf32(text.utf8))).u16string();
    std::string bytes(reinterpret_cast<const char*>(units.data()), units.size() * 2);
    if (text.encoding == Encoding::utf16_be) swap_byte_pairs(bytes);
    return bytes;
}

std::u32string to_utf32(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t length = utf8proc_iterate(octets(text), std::ssize(text), &character);
        characters += length > 0 ? static_cast<char32_t>(character) : U'\ufffd';
        text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
    }
    return characters;
}

std::string to_utf8(std::u32string_view text) {
    std::string out;
    std::array<utf8proc_uint8_t, 4> bytes{};
    for (const char32_t c : text)
        out.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(c), bytes.data()));
    return out;
}

std::string to_utf8(char32_t character) { return to_utf8(std::u32string_view(&character, 1)); }

LineIndex::LineIndex(std::string_view text, std::string file) : file_(std::move(file)) {
    for_each_line(text, [&](std::string_view line) { starts_.push_back(line.data() - text.data()); });
    if (starts_.empty()) starts_.push_back(0);
}

Place LineIndex::place(std::size_t offset) const {
    const auto next = std::ranges::upper_bound(starts_, offset);
    return {file_, static_cast<int>(next - starts_.begin()), static_cast<int>(offset - next[-1]) + 1};
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    for_each_line(text, [&](std::string_view line) { lines.push_back(line); });
    return lines;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (;;) {
        const std::size_t end = text.find(separator);
        parts.push_back(text.substr(0, end));
        if (end == std::string_view::npos) return parts;
        text.remove_prefix(end + 1);
    }
}

std::string_view trim(std::string_view text) {
    const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

namespace {

std::string mapped(std::string_view text, int options) {
    const std::string valid = to_utf8(to_utf32(text));
    utf8proc_uint8_t* result = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(octets(valid), std::ssize(valid), &result, static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
    if (length < 0) throw std::bad_alloc();
    return {result, result + length};
}

}  // namespace

std::string composed(std::string_view text) {
    return is_ascii(text) ? std::string(text) : mapped(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

std::string fold_case(std::string_view text) {
    if (is_ascii(text)) {
        std::string lower(text);
        for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
        return lower;
    }
    return mapped(text, UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE);
}

bool same_name(std::string_view a, std::string_view b) { return a == b || fold_case(a) == fold_case(b); }

std::string printable(std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return (c >= ' ' && c <= '~') || c == '\n'; })) return std::string(text);
    std::string out;
    for (const char32_t c : to_utf32(text)) {
        if ((c < 0x20 && c != '\n') || (c >= 0x7f && c < 0xa0))
            out += fmt::format("\\x{:02x}", static_cast<unsigned>(c));
        else
            out += to_utf8(c);
    }
    return out;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items, std::size_t most) {
    std::string out;
    for (std::size_t i = 0; i < std::min(items.size(), most); ++i) out.append(i > 0 ? ", " : "").append(items[i]);
    if (items.size() > most) out += fmt::format(" and {} more", items.size() - most);
    return out;
}

}  // namespace tw
