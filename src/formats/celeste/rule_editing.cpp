#include <tilewright/formats/celeste/rule_editing.hpp>

#include <algorithm>
#include <functional>
#include <ranges>
#include <tuple>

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

/// A rule file that is changed in several steps, each of which looks at the one before.
class Unsharer {
public:
    Unsharer(std::string bytes, std::string name) : name_(std::move(name)) { adopt(std::move(bytes)); }

    const RuleFile& file() const { return file_; }
    const std::string& bytes() const { return bytes_; }

    void part_from_all(char32_t id) {
        // The first plain copy inherits the rules, so that they are written once more and not once for each.
        std::optional<char32_t> heir;
        std::vector<char32_t> passed_on;
        for (std::size_t i = file_.find(id)->self; i < file_.tilesets.size(); ++i) {
            const TilesetRules copier = file_.tilesets[i];
            if (copier.copy != id) continue;
            if (heir) {
                passed_on.push_back(copier.id);
                continue;
            }
            if (!element_of(XmlFile(bytes_, name_), copier.id).first_child() && copier.ignore_exceptions.empty() &&
                copier.debris == file_.find(id)->debris)
                heir = copier.id;
            part_from_all(copier.id);
        }
        splice([&](const XmlFile& xml, Splicer& splicer) {
            for (const char32_t copier : passed_on)
                set_attribute(splicer, element_of(xml, copier), "copy", to_utf8(*heir));
        });
        if (const auto source = file_.find(id)->copy; source && file_.find(*source)) write_out(id, *source);
    }

private:
    void adopt(std::string bytes) {
        bytes_ = std::move(bytes);
        file_ = require(parse_rule_file(bytes_, name_));
    }

    pugi::xml_node element_of(const XmlFile& xml, char32_t id) const {
        return elements_named(xml, "Tileset")[file_.find(id)->element];
    }

    void splice(const std::function<void(const XmlFile&, Splicer&)>& work) {
        const XmlFile xml(bytes_, name_);
        Splicer splicer(xml.text().utf8);
        work(xml, splicer);
        adopt(xml.encode(splicer));
    }

    void write_out(char32_t id, char32_t source_id) {
        splice([&](const XmlFile& xml, Splicer& splicer) { remove_attribute(splicer, element_of(xml, id), "copy"); });
        splice([&](const XmlFile& xml, Splicer& splicer) {
            const pugi::xml_node own = element_of(xml, id);
            const pugi::xml_node source = element_of(xml, source_id);
            for (const char* side : {"scanWidth", "scanHeight"})
                if (const int cells = source.attribute(side).as_int(3); cells != own.attribute(side).as_int(3))
                    set_attribute(splicer, own, side, std::to_string(cells));
            const TilesetRules& rules = *file_.find(id);
            if (const std::string_view debris = source.attribute("debris").value(); !debris.empty())
                set_attribute(splicer, own, "debris", debris);
            if (const std::string& more = file_.find(source_id)->ignore_exceptions; !more.empty())
                set_attribute(splicer, own, "ignoreExceptions",
                              rules.ignore_exceptions.empty() ? more : rules.ignore_exceptions + "," + more);

            // The game sorts a copy's own rules before it adds the others, and how ties fall depends on that.
            const auto text_of = [&](pugi::xml_node node) {
                return std::string(element_span(splicer.source(), node).in(splicer.source()));
            };
            const std::vector<pugi::xml_node> sets = set_elements(own);
            const auto sorted = rules.pools | std::views::take(rules.terrain.rules.size()) |
                                std::views::transform(&TilePool::set) | std::ranges::to<std::vector>();
            std::vector<std::size_t> places = sorted;
            std::ranges::sort(places);
            for (const auto [place, set] : std::views::zip(places, sorted))
                if (place != set) splicer.replace(element_span(splicer.source(), sets[place]), text_of(sets[set]));

            std::vector<std::string> copied;
            for (const pugi::xml_node child : source.children())
                if (child.type() == pugi::node_element) std::erase(copied.emplace_back(text_of(child)), '\r');
            append_children(splicer, own, copied);
        });
    }

    std::string name_;
    std::string bytes_;
    RuleFile file_;
};

bool tile_alike(const TilesetRules& a, const TilesetRules& b) {
    const auto meaning = [](const TilePool& pool) { return std::tie(pool.mask, pool.tiles, pool.sprites); };
    return a.terrain.scan == b.terrain.scan && a.debris == b.debris &&
           std::ranges::equal(a.pools, b.pools, {}, meaning, meaning);
}

}  // namespace

Result<std::string> unshare(std::string bytes, const std::string& name, char32_t tileset) {
    return attempt([&] {
        Unsharer unsharer(std::move(bytes), name);
        const RuleFile before = unsharer.file();
        if (!before.find(tileset)) refuse("bad-edit", {name}, fmt::format("there is no tileset {}", quoted(tileset)));
        unsharer.part_from_all(tileset);
        for (const auto& [old, now] : std::views::zip(before.tilesets, unsharer.file().tilesets))
            if (!tile_alike(old, now))
                refuse(
                    "bad-edit", {name, old.line},
                    fmt::format("{} would tile differently with its copied rules written out", quoted(old.id)),
                    "Change the rule for all that share it, or give both tilesets the same scan, defines and fills.");
        return unsharer.bytes();
    });
}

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
        while (file.alphabet.contains(id) || id == 'G') id = id == 'Z' ? U'一' : id + 1;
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

        refuse_added_errors(before.errors, require(parse_rule_file(changed, name)).errors);
        return changed;
    });
}

}  // namespace tw::celeste
