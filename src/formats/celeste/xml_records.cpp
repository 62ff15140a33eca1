#include "xml_records.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "../text/xml_splice.hpp"

namespace tw::celeste {

namespace {

constexpr unsigned with_comments = pugi::parse_default | pugi::parse_comments;
constexpr std::string_view tag_field = "_name";
/// What lies before and after the root element, as it is written.
constexpr std::string_view prologue_field = "_before";
constexpr std::string_view epilogue_field = "_after";

constexpr auto tagged_kinds = std::to_array<std::pair<std::string_view, const Kind*>>({{"Tileset", &kinds::tileset},
                                                                                       {"set", &kinds::set},
                                                                                       {"define", &kinds::define},
                                                                                       {"sprite", &kinds::sprite},
                                                                                       {"decal", &kinds::decal_entry}});

std::vector<pugi::xml_node> recorded_children(pugi::xml_node parent) {
    std::vector<pugi::xml_node> nodes;
    for (const pugi::xml_node child : parent.children())
        if (child.type() == pugi::node_element || child.type() == pugi::node_comment) nodes.push_back(child);
    return nodes;
}

Record xml_record(pugi::xml_node node, int depth) {
    if (node.type() == pugi::node_comment) return Record(kinds::comment, {{"text", node.value()}});
    if (depth > limits::nesting) refuse("too-large", {}, "elements are nested too deeply");
    const auto tagged =
        std::ranges::find_if(tagged_kinds, [&](const auto& entry) { return entry.first == node.name(); });
    Record record(depth == 0 ? kinds::xml_file : tagged == tagged_kinds.end() ? kinds::xml_element : *tagged->second);
    if (&record.kind() == &kinds::xml_element) record.set(tag_field, node.name());
    for (const pugi::xml_attribute attribute : node.attributes())
        if (!record.field(attribute.name())) record.set(attribute.name(), attribute.value());
    for (const pugi::xml_node child : recorded_children(node)) record.append(xml_record(child, depth + 1));
    return record;
}

class XmlReviser {
public:
    explicit XmlReviser(Splicer& splicer) : splicer_(splicer), source_(splicer.source()) {}

    void revise(pugi::xml_node node, const Revision& revision) {
        if (!revision.is_changed) return;
        for (const std::string_view name : revision.changed_fields()) {
            if (name == prologue_field || name == epilogue_field) continue;
            if (const Property* field = revision.after->field(name))
                set_attribute(splicer_, node, name, spelled(field->value));
            else
                remove_attribute(splicer_, node, name);
        }
        const std::vector<pugi::xml_node> old = recorded_children(node);
        bool is_rebuilt = revision.is_rearranged();
        for (const Revision& child : revision.children) {
            if (!child.before || !child.after) continue;
            if (is_respelled(child))
                is_rebuilt = true;
            else
                revise(old[child.before->origin() - 1], child);
        }
        if (is_rebuilt) rebuild(node, old, revision);
    }

private:
    static bool is_respelled(const Revision& child) {
        return child.is_changed &&
               (&child.after->kind() == &kinds::comment || (*child.before)[tag_field] != (*child.after)[tag_field]);
    }

    TextSpan span_of(pugi::xml_node node) const {
        if (node.type() == pugi::node_element) return element_span(source_, node);
        const auto text = static_cast<std::size_t>(node.offset_debug());
        return {text - std::string_view("<!--").size(), source_.find("-->", text) + std::string_view("-->").size()};
    }

    /// A line end, and the indentation of the line on which a node starts.
    std::string lead_of(pugi::xml_node node) const {
        const std::size_t start = span_of(node).begin;
        const std::size_t line = source_.find_last_of("\r\n", start) + 1;
        return std::string(splicer_.line_end())
            .append(source_.substr(line, source_.find_first_not_of(" \t", line) - line));
    }

    std::string markup(const Record& record, const std::string& lead) const {
        if (&record.kind() == &kinds::comment) {
            if (record.text("text").contains("--") || record.text("text").ends_with('-'))
                refuse("cannot-hold", {}, "a comment cannot hold two dashes in a row, or end in one");
            return fmt::format("<!--{}-->", with_line_ends(record.text("text"), splicer_.line_end()));
        }
        std::string_view tag = record.text(tag_field);
        for (const auto& [name, kind] : tagged_kinds)
            if (kind == &record.kind()) tag = name;
        std::string text = fmt::format("<{}", tag);
        for (const Property& field : record.fields())
            if (field.name != tag_field)
                text += fmt::format(R"( {}="{}")", field.name, xml_escaped(spelled(field.value)));
        if (record.children().empty()) return text + "/>";
        text += '>';
        const std::string inner = deeper(lead);
        for (const Record& child : record.children()) text += inner + markup(child, inner);
        return fmt::format("{}{}</{}>", text, lead, tag);
    }

    static std::string deeper(const std::string& lead) { return lead + (lead.ends_with('\t') ? "\t" : "  "); }

    /// Each child takes along what leads up to it.
    void rebuild(pugi::xml_node node, const std::vector<pugi::xml_node>& old, const Revision& revision) {
        const TextSpan content = content_span(source_, node);
        std::vector<std::string> leads;
        std::vector<std::string> bodies;
        std::size_t at = content.begin;
        for (const pugi::xml_node child : old) {
            const TextSpan span = span_of(child);
            leads.emplace_back(source_.substr(at, span.begin - at));
            bodies.push_back(splicer_.take(span));
            at = span.end;
        }
        const std::string lead = old.empty() ? deeper(lead_of(node)) : lead_of(old.back());
        std::string text;
        for (const Revision& child : revision.children) {
            if (child.is_removed()) continue;
            const std::size_t index = child.before ? child.before->origin() - 1 : 0;
            text += child.before ? leads[index] : lead;
            text += child.before && !is_respelled(child) ? bodies[index] : markup(*child.after, lead);
        }
        const std::string_view tail = source_.substr(at, content.end - at);
        set_content(splicer_, node, text + (old.empty() ? std::string(trim(tail)) + lead_of(node) : std::string(tail)));
    }

    Splicer& splicer_;
    std::string_view source_;
};

std::array<std::pair<std::string_view, TextSpan>, 2> outskirts_of(const XmlFile& xml) {
    const std::string& text = xml.text().utf8;
    const TextSpan root = element_span(text, xml.root());
    return {{{prologue_field, {0, root.begin}}, {epilogue_field, {root.end, text.size()}}}};
}

}  // namespace

Record read_xml_records(std::string bytes, const std::string& name) {
    const XmlFile xml(std::move(bytes), name, with_comments);
    Record root = xml_record(xml.root(), 0);
    for (const auto& [field, span] : outskirts_of(xml))
        if (const std::string_view text = span.in(xml.text().utf8); text.contains("<!--"))
            root.set(field, with_line_ends(text, "\n"));
    return root;
}

std::string write_xml_records(std::string bytes, const std::string& name, const Revision& revision) {
    const XmlFile xml(std::move(bytes), name, with_comments);
    Splicer splicer(xml.text().utf8);
    XmlReviser(splicer).revise(xml.root(), revision);
    for (const auto& [field, span] : outskirts_of(xml))
        if ((*revision.before)[field] != (*revision.after)[field])
            splicer.replace(span, with_line_ends(revision.after->text(field), splicer.line_end()));
    return xml.encode(splicer);
}

}  // namespace tw::celeste
