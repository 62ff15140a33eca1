#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/formats/celeste/map_tree.hpp>

#include "binary.hpp"

namespace tw::celeste {

std::string_view read_string(ByteReader& reader) {
    std::uint64_t length = 0;
    for (int shift = 0; shift < 35; shift += 7) {
        const auto group = reader.read<std::uint8_t>();
        length |= std::uint64_t{group & 0x7fU} << shift;
        // No editor writes that, and it would not be written back.
        if (group == 0 && shift > 0) refuse("bad-map", reader.place(), "a text's length is padded with zeros");
        if (group < 0x80) return reader.take(length);
    }
    refuse("bad-map", reader.place(), "a text's length runs over five bytes");
}

std::string pack_runs(std::string_view bytes) {
    std::string runs;
    while (!bytes.empty()) {
        const std::string_view most = bytes.substr(0, 255);
        const std::size_t length = std::min(most.find_first_not_of(bytes.front()), most.size());
        runs += static_cast<char>(length);
        runs += bytes.front();
        bytes.remove_prefix(length);
    }
    return runs;
}

namespace {

/// Each run's byte is a code point.
std::string unpack_runs(std::string_view runs) {
    std::string text;
    for (std::size_t i = 0; i + 1 < runs.size(); i += 2) {
        const auto count = static_cast<std::uint8_t>(runs[i]);
        const auto code = static_cast<std::uint8_t>(runs[i + 1]);
        if (code < 0x80)
            text.append(count, runs[i + 1]);
        else
            text += to_utf8(std::u32string(count, code));
    }
    return text;
}

bool is_tightly_packed(std::string_view runs) {
    for (std::size_t i = 0; i < runs.size(); i += 2)
        if (runs[i] == 0 || (i > 0 && runs[i + 1] == runs[i - 1] && runs[i - 2] != '\xff')) return false;
    return true;
}

class TreeReader {
public:
    TreeReader(std::string_view bytes, const std::string& name) : reader_(bytes, name) {}

    MapTree read() {
        if (reader_.take(map_signature.size()) != map_signature)
            refuse("not-a-map", {reader_.place().file}, "the file does not start as a Celeste map does");
        tree_.package = read_string(reader_);
        tree_.table.resize(count(reader_.read<std::uint16_t>(), 1));
        for (std::string& entry : tree_.table) entry = read_string(reader_);
        read_element(tree_.root, 0);
        tree_.trailer = reader_.take(reader_.remaining());
        return std::move(tree_);
    }

private:
    /// A count of things that take at least `each` bytes.
    std::size_t count(std::size_t claimed, std::size_t each) {
        if (claimed * each > reader_.remaining()) reader_.take(claimed * each);
        return claimed;
    }

    /// Short references and runs can stand for far more than the file holds.
    void spend(std::size_t bytes) {
        spent_ += bytes;
        if (spent_ > limits::file_bytes / 4)
            refuse("too-large", reader_.place(),
                   fmt::format("the map unpacks to over {} MiB", limits::file_bytes >> 22));
    }

    std::uint16_t read_reference(std::string& text) {
        const auto slot = reader_.read<std::uint16_t>();
        if (slot >= tree_.table.size())
            refuse("bad-map", reader_.place(),
                   fmt::format("string {} is used, but the table has only {}", slot, tree_.table.size()));
        spend(tree_.table[slot].size());
        text = tree_.table[slot];
        return slot;
    }

    void read_runs(Attribute& attribute) {
        const std::string_view runs = reader_.take(reader_.read<std::uint16_t>());
        if (runs.size() % 2 != 0) refuse("bad-map", reader_.place(), "a run-length text ends in the middle of a run");
        if (!is_tightly_packed(runs)) {
            tree_.odd_runs.emplace_back(runs);
            attribute.text_slot = static_cast<std::uint16_t>(tree_.odd_runs.size());
        }
        attribute.text = unpack_runs(runs);
        spend(attribute.text.size());
    }

    void read_attribute(Attribute& attribute) {
        attribute.key_slot = read_reference(attribute.key);
        attribute.type = reader_.read<Stored>();
        switch (attribute.type) {
            case Stored::boolean:
            case Stored::byte: attribute.bits = reader_.read<std::uint8_t>(); return;
            case Stored::int16: attribute.bits = reader_.read<std::int16_t>(); return;
            case Stored::int32:
            case Stored::real: attribute.bits = reader_.read<std::int32_t>(); return;
            case Stored::table_text: attribute.text_slot = read_reference(attribute.text); return;
            case Stored::text: attribute.text = read_string(reader_); return;
            case Stored::run_text: read_runs(attribute); return;
        }
        refuse("bad-map", reader_.place(), fmt::format("{} is not a type of value", static_cast<int>(attribute.type)));
    }

    void read_element(Element& element, int depth) {
        if (depth > limits::nesting) refuse("too-large", reader_.place(), "elements are nested too deeply");
        element.name_slot = read_reference(element.name);
        element.attributes.resize(count(reader_.read<std::uint8_t>(), 4));
        for (Attribute& attribute : element.attributes) read_attribute(attribute);
        const std::size_t children = count(reader_.read<std::uint16_t>(), 5);
        spend(element.attributes.size() * sizeof(Attribute) + children * sizeof(Element));
        element.children.resize(children);
        for (Element& child : element.children) read_element(child, depth + 1);
    }

    ByteReader reader_;
    MapTree tree_;
    std::int64_t spent_ = 0;
};

void append_string(std::string& out, std::string_view text) {
    std::size_t length = text.size();
    for (; length >= 0x80; length >>= 7) out += static_cast<char>(length | 0x80);
    out += static_cast<char>(length);
    out += text;
}

class TreeWriter {
public:
    explicit TreeWriter(const MapTree& tree) : tree_(tree), table_(tree.table.begin(), tree.table.end()) {
        for (std::size_t slot = 0; slot < table_.size(); ++slot) slots_.emplace(table_[slot], slot);
    }

    std::string write() {
        write_element(tree_.root);
        std::string out(map_signature);
        append_string(out, tree_.package);
        // A table that Lönn already made longer than the game can read may stay so.
        append_bytes(out, fitting(table_.size(), std::max(most_count, tree_.table.size()), "different strings"));
        for (const std::string_view entry : table_) append_string(out, entry);
        return out + body_ + tree_.trailer;
    }

private:
    static std::uint16_t fitting(std::size_t count, std::size_t most, std::string_view what) {
        if (count > most) refuse("cannot-save", {}, fmt::format("a Celeste map cannot hold {} {}", count, what));
        return static_cast<std::uint16_t>(count);
    }

    void write_reference(std::string_view text, std::size_t slot) {
        if (slot >= table_.size() || table_[slot] != text) {
            slot = slots_.emplace(text, table_.size()).first->second;
            if (slot == table_.size()) table_.push_back(text);
        }
        append_bytes(body_, static_cast<std::uint16_t>(slot));
    }

    /// `slot` counts from 1 among the odd runs, if the text was one of them.
    void write_runs(const std::string& text, std::size_t slot) {
        std::string codes;
        for (const char32_t c : to_utf32(text)) codes += static_cast<char>(fitting(c, 255, "as a packed character"));
        const bool is_odd = slot > 0 && slot <= tree_.odd_runs.size() && unpack_runs(tree_.odd_runs[slot - 1]) == text;
        const std::string runs = is_odd ? tree_.odd_runs[slot - 1] : pack_runs(codes);
        append_bytes(body_, fitting(runs.size(), 65535, "bytes of packed text"));
        body_ += runs;
    }

    void write_attribute(const Attribute& attribute) {
        write_reference(attribute.key, attribute.key_slot);
        append_bytes(body_, attribute.type);
        switch (attribute.type) {
            case Stored::boolean:
            case Stored::byte: append_bytes(body_, static_cast<std::uint8_t>(attribute.bits)); break;
            case Stored::int16: append_bytes(body_, static_cast<std::int16_t>(attribute.bits)); break;
            case Stored::int32:
            case Stored::real: append_bytes(body_, attribute.bits); break;
            case Stored::table_text: write_reference(attribute.text, attribute.text_slot); break;
            case Stored::text: append_string(body_, attribute.text); break;
            case Stored::run_text: write_runs(attribute.text, attribute.text_slot); break;
        }
    }

    void write_element(const Element& element) {
        write_reference(element.name, element.name_slot);
        body_ += static_cast<char>(fitting(element.attributes.size(), 255, "attributes on one element"));
        for (const Attribute& attribute : element.attributes) write_attribute(attribute);
        append_bytes(body_, fitting(element.children.size(), 65535, "children of one element"));
        for (const Element& child : element.children) write_element(child);
    }

    const MapTree& tree_;
    std::vector<std::string_view> table_;
    std::unordered_map<std::string_view, std::size_t> slots_;
    std::string body_;
};

}  // namespace

Result<MapTree> read_map_tree(std::string_view bytes, const std::string& name) {
    return attempt([&] { return TreeReader(bytes, name).read(); });
}

Result<std::string> write_map_tree(const MapTree& tree) {
    return attempt([&] { return TreeWriter(tree).write(); });
}

}  // namespace tw::celeste
