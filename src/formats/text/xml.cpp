#include "xml.hpp"

#include <fmt/core.h>

namespace tw {

XmlFile::XmlFile(std::string bytes, std::string name, unsigned options)
    : name_(std::move(name)), text_(require(decode_text(std::move(bytes), name_))), lines_(text_.utf8, name_) {
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text_.utf8.data(), text_.utf8.size(), options, pugi::encoding_utf8);
    if (!parsed)
        refuse("bad-xml", lines_.place(parsed.offset),
               fmt::format("malformed XML: {}", fold_case(parsed.description())));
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
