// The `.p8` container: sections of hex digits among the code and the sound.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "../text/splice.hpp"
#include "cart_file.hpp"

namespace tw::pico8 {

namespace {

/// How one of the sections that hold memory is written.
struct Layout {
    std::string_view name;
    int digits;  ///< In a row.
    int rows;    ///< As PICO-8 writes it in full.
    int most_rows;
    int address;
    bool low_digit_first;

    /// A map section may run on into the shared half, which lies below it in memory.
    int address_of(int row, int digit) const { return (row < rows ? address : 0) + (row * digits + digit) / 2; }
    int shift_of(int digit) const { return (digit % 2 == 0) == low_digit_first ? 0 : 4; }
    int read(const Cart& cart, int row, int digit) const {
        return cart.memory[address_of(row, digit)] >> shift_of(digit) & 15;
    }
    void write(Cart& cart, int row, int digit, int value) const {
        std::uint8_t& byte = cart.memory[address_of(row, digit)];
        byte = static_cast<std::uint8_t>((byte & ~(15 << shift_of(digit))) | value << shift_of(digit));
    }
    /// In this row or a later one.
    bool differs_from(int row, const Cart& a, const Cart& b) const {
        const int start = address + std::min(row, rows) * digits / 2;
        return !std::equal(a.memory.begin() + start, a.memory.begin() + address + rows * digits / 2,
                           b.memory.begin() + start);
    }
    /// Up to the last row that is not all zero.
    int rows_used(const Cart& cart) const {
        int bytes = rows * digits / 2;
        while (bytes > 0 && cart.memory[address + bytes - 1] == 0) --bytes;
        return ceil_div(bytes, digits / 2);
    }
};

constexpr std::array<Layout, 3> layouts{{{"gfx", 128, 128, 128, 0, true},
                                         {"gff", 256, 2, 2, flags_address, false},
                                         {"map", 256, 32, 64, map_address, false}}};
constexpr std::array<std::string_view, 7> usual_order{"lua", "gfx", "label", "gff", "map", "sfx", "music"};

/// Later versions of PICO-8 leave out a section's empty last rows.
constexpr int first_trimming_version = 15;

struct Section {
    std::string_view name;
    std::size_t start = 0;  ///< The end of the text of the last line before it that is not blank.
    TextSpan header;
    std::vector<TextSpan> rows;  ///< Its lines that are not blank.

    /// Where its first `count` rows end.
    std::size_t end_of(std::size_t count) const { return count == 0 ? header.end : rows[count - 1].end; }
    /// With the line end that follows the header.
    TextSpan body() const { return {header.end, end_of(rows.size())}; }
};

int hex_value(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    return (c | 32) >= 'a' && (c | 32) <= 'f' ? (c | 32) - 'a' + 10 : -1;
}

/// Any name starts a section, but among code only a known one does, so that nothing is ever put between its lines.
std::optional<std::string_view> section_name(std::string_view line, bool in_code = false) {
    if (line.size() < 5 || !line.starts_with("__") || !line.ends_with("__")) return std::nullopt;
    const std::string_view name = line.substr(2, line.size() - 4);
    if (in_code && !std::ranges::contains(usual_order, name) && !name.starts_with("meta:")) return std::nullopt;
    return name;
}

class TextCart final : public CartFile {
public:
    TextCart(std::string bytes, const std::string& name) : text_(require(decode_text(std::move(bytes), name))) {
        if (!trim(text_.utf8).starts_with(text_signature))
            refuse("bad-cart", {name, 1}, "the file does not start with \"pico-8 cartridge\"",
                   "If it holds only code, open the cart that includes it.");
        const LineIndex lines(text_.utf8, name);
        find_sections(lines);
        for (const Section& section : sections_)
            if (const Layout* layout = layout_of(section)) read_rows(section, *layout, lines);
    }

    std::vector<CartPart> parts() const override {
        std::vector<CartPart> all;
        for (const Section& section : sections_)
            if (!layout_of(section)) all.push_back({std::string(section.name), text_of(section)});
        return all;
    }

    std::string encode(const CartContent& edited) const override {
        if (edited.version == version_ && edited.parts == parts()) return with_memory(edited.cart);
        const TextCart revised(with_parts(edited), {});
        const auto count_memory = [](const TextCart& cart) { return std::ranges::count_if(cart.sections_, layout_of); };
        if (revised.parts().size() != edited.parts.size() || count_memory(revised) != count_memory(*this))
            refuse("cannot-save", {}, "a line of the text would start a section of the cart", "Indent it.");
        return revised.with_memory(edited.cart);
    }

private:
    std::string with_memory(const Cart& edited) const {
        Splicer splicer(text_.utf8);
        for (const Layout& layout : layouts) {
            const auto section = std::ranges::find(sections_, layout.name, &Section::name);
            const int present = section == sections_.end() ? 0 : static_cast<int>(section->rows.size());
            const int needed = rows_needed(layout, edited);
            const bool grows = layout.differs_from(present, cart_, edited) && needed > present;
            if (section == sections_.end()) {
                if (grows) add_section(splicer, layout.name, rows_text(layout, edited, 0, needed, splicer.line_end()));
                continue;
            }
            // Dropping the rows that an edit emptied undoes exactly what an earlier edit added.
            const bool shrinks = version_ >= first_trimming_version && present == rows_needed(layout, cart_);
            const int kept = shrinks ? std::min(present, needed) : present;
            for (int row = 0; row < std::min(kept, layout.most_rows); ++row)
                rewrite_row(splicer, section->rows[row], layout, row, edited);
            const std::size_t end = section->end_of(present);
            if (kept < present) splicer.erase({kept == 0 ? section->start : section->end_of(kept), end});
            if (grows) splicer.insert(end, rows_text(layout, edited, present, needed, splicer.line_end()));
        }
        return encode_text({splicer.result(), text_.encoding});
    }

    std::string text_of(const Section& section) const {
        std::vector<std::string_view> lines = split_lines(section.body().in(text_.utf8));
        if (!lines.empty()) lines.erase(lines.begin());
        return fmt::to_string(fmt::join(lines, "\n"));
    }

    std::string with_parts(const CartContent& edited) const {
        Splicer splicer(text_.utf8);
        const auto body_of = [&](const CartPart& part) {
            const std::string_view text = without_blank_end(part.text);
            if (text.empty()) return std::string();
            return fmt::format("{}{}", splicer.line_end(), fmt::join(split_lines(text), splicer.line_end()));
        };
        if (edited.version != version_) {
            const std::string line = fmt::format("version {}", edited.version);
            const std::size_t second =
                std::min(text_.utf8.find_first_of("\r\n", text_.utf8.find(text_signature)), end_);
            splicer.replace(version_line_.value_or(TextSpan{second, second}),
                            version_line_ ? line : std::string(splicer.line_end()) + line);
        }
        std::vector<CartPart> left = edited.parts;
        for (const Section& section : sections_) {
            if (layout_of(section)) continue;
            const auto part = std::ranges::find(left, section.name, &CartPart::name);
            if (part == left.end()) {
                splicer.erase({section.start, section.body().end});
                continue;
            }
            if (part->text != text_of(section)) splicer.replace(section.body(), body_of(*part));
            left.erase(part);
        }
        std::ranges::stable_sort(left, {}, [](const CartPart& part) { return rank(part.name); });
        for (const CartPart& part : left) add_section(splicer, part.name, body_of(part));
        return encode_text({splicer.result(), text_.encoding});
    }

    static const Layout* layout_of(const Section& section) {
        for (const Layout& layout : layouts)
            if (layout.name == section.name) return &layout;
        return nullptr;
    }

    /// The flags are written whole or not at all.
    static int rows_needed(const Layout& layout, const Cart& cart) {
        const int used = layout.rows_used(cart);
        return layout.address == flags_address && used > 0 ? layout.rows : used;
    }

    void find_sections(const LineIndex& lines) {
        for (const std::string_view whole : split_lines(text_.utf8)) {
            const std::string_view line = trim(whole);
            if (line.empty()) continue;
            const auto begin = static_cast<std::size_t>(line.data() - text_.utf8.data());
            const TextSpan span{begin, begin + line.size()};
            const bool in_code = !sections_.empty() && sections_.back().name == "lua";
            if (const auto name = line.data() == whole.data() ? section_name(line, in_code) : std::nullopt) {
                const Section section{*name, end_, span};
                if (layout_of(section) && std::ranges::contains(sections_, *name, &Section::name))
                    refuse("bad-cart", lines.place(begin), fmt::format("the cart has a second {} section", line),
                           "Remove one of them.");
                sections_.push_back(section);
            } else if (!sections_.empty()) {
                sections_.back().rows.push_back(span);
            } else if (section_name(line)) {
                refuse("bad-cart", lines.place(begin),
                       fmt::format("the {} line is indented, so it starts no section", line),
                       "Remove the indentation from the cart's lines.");
            } else if (line.starts_with("version ")) {
                version_ = parse_number<int>(line.substr(8)).value_or(0);
                version_line_ = span;
            }
            end_ = span.end;
        }
    }

    void read_rows(const Section& section, const Layout& layout, const LineIndex& lines) {
        for (int row = 0; row < std::ssize(section.rows); ++row) {
            const TextSpan span = section.rows[row];
            const std::string_view digits = span.in(text_.utf8);
            const auto warn = [&](std::string code, std::string message) {
                faults_.push_back({Severity::warning, std::move(code), lines.place(span.begin), std::move(message)});
            };
            if (row == layout.most_rows) {
                warn("extra-rows", fmt::format("__{}__ has {} rows; those after the first {} are ignored", layout.name,
                                               section.rows.size(), layout.most_rows));
                return;
            }
            for (int digit = 0; digit < std::min<std::ptrdiff_t>(layout.digits, std::ssize(digits)); ++digit) {
                const int value = hex_value(digits[digit]);
                if (value < 0)
                    refuse("bad-cart", lines.place(span.begin + digit),
                           fmt::format("__{}__ holds something other than a hex digit", layout.name),
                           "Look for a stray keystroke on this line.");
                upper_case_ = upper_case_ || (digits[digit] >= 'A' && digits[digit] <= 'F');
                layout.write(cart_, row, digit, value);
            }
            if (std::ssize(digits) != layout.digits)
                warn("row-length", fmt::format("a row of __{}__ is too {}: it should have {} digits", layout.name,
                                               std::ssize(digits) < layout.digits ? "short" : "long", layout.digits));
        }
    }

    char hex_digit(int value) const { return (upper_case_ ? "0123456789ABCDEF" : "0123456789abcdef")[value]; }

    void rewrite_row(Splicer& splicer, TextSpan span, const Layout& layout, int row, const Cart& edited) const {
        std::string digits(span.in(text_.utf8));
        for (int digit = 0; digit < layout.digits; ++digit) {
            const int value = layout.read(edited, row, digit);
            if (value == layout.read(cart_, row, digit)) continue;
            while (digit >= std::ssize(digits) || (std::ssize(digits) < layout.digits && digits.size() % 2 == 1))
                digits += hex_digit(layout.read(edited, row, static_cast<int>(digits.size())));
            digits[digit] = hex_digit(value);
        }
        if (digits != span.in(text_.utf8)) splicer.replace(span, std::move(digits));
    }

    /// Each row comes after a line end, so that the text's last line ends as it did.
    std::string rows_text(const Layout& layout, const Cart& cart, int first, int end, std::string_view line_end) const {
        std::string text;
        for (int row = first; row < end; ++row) {
            text += line_end;
            for (int digit = 0; digit < layout.digits; ++digit) text += hex_digit(layout.read(cart, row, digit));
        }
        return text;
    }

    static std::ptrdiff_t rank(std::string_view name) {
        return std::ranges::find(usual_order, name) - usual_order.begin();
    }

    void add_section(Splicer& splicer, std::string_view name, const std::string& body) const {
        const auto next =
            std::ranges::find_if(sections_, [&](const Section& other) { return rank(other.name) > rank(name); });
        splicer.insert(next == sections_.end() ? end_ : next->start,
                       fmt::format("{}__{}__{}", splicer.line_end(), name, body));
    }

    Text text_;
    std::vector<Section> sections_;
    std::size_t end_ = 0;  ///< Of the last line that is not blank.
    std::optional<TextSpan> version_line_;
    bool upper_case_ = false;
};

}  // namespace

std::unique_ptr<CartFile> read_text_cart(std::string bytes, const std::string& name) {
    return std::make_unique<TextCart>(std::move(bytes), name);
}

}  // namespace tw::pico8
