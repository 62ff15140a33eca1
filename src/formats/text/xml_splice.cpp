#include "xml_splice.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

namespace tw {

namespace {

/// The text was parsed, so whatever is looked for is there.
std::size_t offset_past(std::string_view source, std::string_view closing, std::size_t from) {
    const std::size_t found = source.find(closing, from);
    return found == std::string_view::npos ? source.size() : found + closing.size();
}

/// A `>` inside quotes does not end a tag.
std::size_t tag_end(std::string_view source, std::size_t at) {
    while (at < source.size() && source[at] != '>')
        at = source[at] == '"' || source[at] == '\'' ? offset_past(source, source.substr(at, 1), at + 1) : at + 1;
    return std::min(at + 1, source.size());
}

std::size_t element_begin(pugi::xml_node element) { return element.offset_debug() - 1; }

bool has_one_tag(std::string_view source, pugi::xml_node element) {
    return source[tag_end(source, element_begin(element)) - 2] == '/';
}

struct AttributeSpans {
    TextSpan whole;  ///< With the white space before it. Empty, and where a new one goes, if there is none.
    std::optional<TextSpan> value;
};

AttributeSpans find_attribute(std::string_view source, pugi::xml_node element, std::string_view name) {
    std::size_t at = element_begin(element) + 1 + std::string_view(element.name()).size();
    for (const pugi::xml_attribute attribute : element.attributes()) {
        const std::size_t quote = source.find_first_of("\"'", at);
        const std::size_t end = offset_past(source, source.substr(quote, 1), quote + 1);
        if (attribute.name() == name) return {{at, end}, TextSpan{quote + 1, end - 1}};
        at = end;
    }
    return {{at, at}, std::nullopt};
}

}  // namespace

std::string xml_escaped(std::string_view text) {
    std::string out;
    for (const char32_t c : to_utf32(text)) {
        switch (c) {
            case '&': out += "&amp;"; break;
            case '<': out += "&lt;"; break;
            case '>': out += "&gt;"; break;
            case '"': out += "&quot;"; break;
            case '\'': out += "&apos;"; break;
            case '\t':
            case '\n':
            case '\r': out += fmt::format("&#{};", static_cast<int>(c)); break;
            default: out += to_utf8(c < ' ' || c == 0xfffe || c == 0xffff ? char32_t{0xfffd} : c);
        }
    }
    return out;
}

TextSpan content_span(std::string_view source, pugi::xml_node element) {
    const std::size_t begin = tag_end(source, element_begin(element));
    if (source[begin - 2] == '/') return {begin - 2, begin - 2};
    int depth = 1;
    for (std::size_t at = source.find('<', begin); at != std::string_view::npos; at = source.find('<', at)) {
        const std::string_view rest = source.substr(at);
        if (rest.starts_with("<!--")) {
            at = offset_past(source, "-->", at + 4);
        } else if (rest.starts_with("<![CDATA[")) {
            at = offset_past(source, "]]>", at);
        } else if (rest.starts_with("<?")) {
            at = offset_past(source, "?>", at);
        } else {
            const bool closes = rest.starts_with("</");
            if (closes && --depth == 0) return {begin, at};
            at = tag_end(source, at);
            if (!closes && source[at - 2] != '/') ++depth;
        }
    }
    return {begin, source.size()};
}

TextSpan element_span(std::string_view source, pugi::xml_node element) {
    return {element_begin(element), tag_end(source, content_span(source, element).end)};
}

void set_attribute(Splicer& splicer, pugi::xml_node element, std::string_view name, std::string_view value,
                   std::string_view after) {
    const AttributeSpans spans = find_attribute(splicer.source(), element, name);
    if (spans.value)
        splicer.replace(*spans.value, xml_escaped(value));
    else
        splicer.insert(find_attribute(splicer.source(), element, after).whole.end,
                       fmt::format(" {}=\"{}\"", name, xml_escaped(value)));
}

void remove_attribute(Splicer& splicer, pugi::xml_node element, std::string_view name) {
    if (const AttributeSpans spans = find_attribute(splicer.source(), element, name); spans.value)
        splicer.erase(spans.whole);
}

void set_content(Splicer& splicer, pugi::xml_node element, std::string markup) {
    const TextSpan content = content_span(splicer.source(), element);
    if (has_one_tag(splicer.source(), element))
        splicer.replace({content.begin, content.begin + 2}, fmt::format(">{}</{}>", markup, element.name()));
    else
        splicer.replace(content, std::move(markup));
}

void remove_element(Splicer& splicer, pugi::xml_node element) {
    const TextSpan span = element_span(splicer.source(), element);
    splicer.take(span);
    splicer.erase({span.begin - splicer.space_before(span.begin).size(), span.end});
}

}  // namespace tw
