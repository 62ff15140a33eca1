#include <tilewright/formats/celeste/rule_editing.hpp>

#include <algorithm>

#include <fmt/format.h>

#include "../text/xml_splice.hpp"
#include "rule_syntax.hpp"

namespace tw::celeste {

namespace {

void splice_set(Splicer& splicer, pugi::xml_node tileset, const SetChange& change) {
    const std::vector<pugi::xml_node> sets = set_elements(tileset);
    if (!change.set) {
        if (!change.mask || !change.tiles) refuse("bad-edit", {}, "a new set needs both a mask and tiles");
        append_children(
            splicer, tileset,
            {fmt::format(R"(<set mask="{}" tiles="{}"/>)", xml_escaped(*change.mask), tiles_text(*change.tiles))});
        return;
    }
    if (*change.set >= sets.size()) refuse("bad-edit", {}, "the tileset has no such set");
    const pugi::xml_node set = sets[*change.set];
    if (change.tiles && change.tiles->empty()) {
        remove_element(splicer, set);
        return;
    }
    if (change.mask) set_attribute(splicer, set, "mask", *change.mask);
    if (change.tiles) set_attribute(splicer, set, "tiles", tiles_text(*change.tiles));
}

}  // namespace

Result<std::string> append_element(std::string bytes, const std::string& name, std::string_view markup) {
    return attempt([&] {
        const XmlFile xml(std::move(bytes), name);
        Splicer splicer(xml.text().utf8);
        append_children(splicer, xml.root(), {std::string(markup)});
        return xml.encode(splicer);
    });
}

Result<std::string> append_copy(std::string bytes, const std::string& name, char32_t like, std::string_view path) {
    return attempt([&] {
        const RuleFile file = require(parse_rule_file(bytes, name));
        const TilesetRules* model = file.find(like);
        if (!model) refuse("bad-edit", {name}, fmt::format("there is no tileset {}", quoted(like)));
        // Capitals are the least likely to be the game's own.
        char32_t id = 'A';
        while (file.alphabet.find(id) != std::u32string::npos || id == 'G') id = id == 'Z' ? U'一' : id + 1;
        // What a copy copies is not passed on.
        const std::string source = xml_escaped(to_utf8(model->copy.value_or(like)));
        return require(append_element(
            std::move(bytes), name,
            fmt::format(R"(<Tileset id="{}" copy="{}" path="{}"/>)", to_utf8(id), source, xml_escaped(path))));
    });
}

Result<std::string> change_set(std::string bytes, const std::string& name, const SetChange& change) {
    return attempt([&] {
        const RuleFile before = require(parse_rule_file(bytes, name));
        const TilesetRules* tileset = before.find(change.tileset);
        if (!tileset) refuse("bad-edit", {name}, fmt::format("there is no tileset {}", quoted(change.tileset)));
        const XmlFile xml(std::move(bytes), name);
        Splicer splicer(xml.text().utf8);
        splice_set(splicer, elements_named(xml, "Tileset")[tileset->element], change);
        std::string changed = xml.encode(splicer);

        const Findings errors = require(parse_rule_file(changed, name)).errors;
        const auto count = [](const Findings& all, const Finding& like) {
            return std::ranges::count(all, like.code, &Finding::code);
        };
        for (const Finding& error : errors)
            if (count(errors, error) > count(before.errors, error)) throw Refusal(error);
        return changed;
    });
}

}  // namespace tw::celeste
