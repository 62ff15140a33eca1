#include "xml.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <simdjson.h>

namespace tw {

namespace {

bool is_utf8(std::string_view text) { return simdjson::validate_utf8(text); }

bool holds_other_than_utf8(pugi::xml_node node) {
    return !is_utf8(node.value()) ||
           std::any_of(node.attributes_begin(), node.attributes_end(),
                       [](pugi::xml_attribute attribute) { return !is_utf8(attribute.value()); });
}

bool declares_old_encoding(std::string_view xml) {
    xml = trim(xml);
    const std::string declaration = fold_case(xml.substr(0, xml.starts_with("<?xml") ? xml.find('>') : 0));
    return declaration.contains("encoding") && !declaration.contains("utf");
}

/// What is not UTF-8 came from the file, in a comment that is being moved, and stays as it is.
std::string with_references(std::string_view text) {
    const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
    std::string out;
    for (auto start = text.begin(); start != text.end();) {
        const auto foreign = std::find_if_not(start, text.end(), is_ascii);
        out.append(start, foreign);
        start = std::find_if(foreign, text.end(), is_ascii);
        const std::string_view letters(foreign, start);
        if (!is_utf8(letters))
            out += letters;
        else
            for (const char32_t c : to_utf32(letters)) out += fmt::format("&#{};", static_cast<std::uint32_t>(c));
    }
    return out;
}

bool declares_latin1(std::string_view bytes) {
    const std::string_view declaration = bytes.substr(0, bytes.starts_with("<?xml") ? bytes.find('>') + 1 : 0);
    return pugi::xml_document().load_buffer(declaration.data(), declaration.size()).encoding == pugi::encoding_latin1;
}

/// pugixml keeps its own conversion to itself, and changes are spliced into the text.
Text from_latin1(std::string_view bytes) {
    const auto* octets = reinterpret_cast<const unsigned char*>(bytes.data());
    return {to_utf8(std::u32string(octets, octets + bytes.size()))};
}

std::string to_latin1(std::string_view text) {
    std::string bytes;
    for (const char32_t c : to_utf32(text)) {
        if (c <= 0xff)
            bytes += static_cast<char>(c);
        else
            bytes += fmt::format("&#{};", static_cast<std::uint32_t>(c));
    }
    return bytes;
}

}  // namespace

XmlFile::XmlFile(std::string bytes, std::string name, unsigned options)
    : name_(std::move(name)),
      is_latin1_(declares_latin1(bytes)),
      text_(is_latin1_ ? from_latin1(bytes) : require(decode_text(std::move(bytes), name_))),
      lines_(text_.utf8, name_) {
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text_.utf8.data(), text_.utf8.size(), options, pugi::encoding_utf8);
    if (!parsed)
        refuse("bad-xml", lines_.place(parsed.offset),
               fmt::format("malformed XML: {}", fold_case(parsed.description())));
    // A stray byte in a comment does no harm, and comments are not among the nodes.
    if (const pugi::xml_node node = is_utf8(text_.utf8) ? pugi::xml_node() : document_.find_node(holds_other_than_utf8))
        refuse("bad-text", place(node), "this text is not UTF-8",
               "Save the file as UTF-8, and say so in its <?xml ...?> line if it has one.");
}

std::string XmlFile::encode(const Splicer& changes) const {
    if (is_latin1_) return to_latin1(changes.result());
    // Other programs go by the declaration, and would misread UTF-8.
    const bool is_old = text_.encoding == Encoding::utf8 && declares_old_encoding(text_.utf8);
    return encode_text({is_old ? changes.respelled(with_references).result() : changes.result(), text_.encoding});
}

Place XmlFile::place(pugi::xml_node node) const {
    const std::ptrdiff_t offset = node.offset_debug();
    // An element's offset is that of its name, just after the `<`.
    return offset > 0 ? lines_.place(offset - 1) : Place{name_};
}

std::string_view root_name(std::string_view start) {
    for (start = trim(start); start.starts_with("<?") || start.starts_with("<!");) {
        const std::string_view closing = start.starts_with("<!--") ? "-->" : ">";
        const std::size_t end = start.find(closing);
        start = end == std::string_view::npos ? "" : trim(start.substr(end + closing.size()));
    }
    if (!start.starts_with('<')) return {};
    return start.substr(1, start.find_first_of(" \t\r\n/>") - 1);
}

}  // namespace tw
