#include "rule_syntax.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "stock.hpp"

namespace tw::celeste {

namespace {

constexpr std::size_t most_tilesets = 4096;

class SyntaxReader {
public:
    SyntaxReader(const XmlFile& xml, RuleFile& file) : xml_(xml), file_(file) {}

    std::vector<WrittenTileset> read() {
        if (std::string_view(xml_.root().name()) != "Data")
            mistake("loenn-differs", xml_.root(), "the root element is not Data, so Lönn rejects this file",
                    "Rename it to Data.");
        const std::vector<pugi::xml_node> elements = elements_named(xml_, "Tileset");
        if (elements.size() > most_tilesets)
            refuse("too-large", {xml_.name()}, fmt::format("a rule file may have {} tilesets", most_tilesets));
        std::vector<WrittenTileset> tilesets;
        for (std::size_t i = 0; i < elements.size(); ++i) {
            report_repeated_attributes(xml_, elements[i], file_.errors);
            const auto id = read_id(elements[i], "id");
            WrittenTileset tileset = read_tileset(elements[i], id.value_or(0));
            tileset.rules.element = i;
            if (id) tilesets.push_back(std::move(tileset));
        }
        return tilesets;
    }

private:
    Place place(pugi::xml_node node) const { return {xml_.name(), xml_.place(node).line}; }

    void error(std::string code, pugi::xml_node node, std::string message, std::string remedy = {}) {
        file_.errors.push_back({Severity::error, std::move(code), place(node), std::move(message), std::move(remedy)});
    }

    void mistake(std::string code, pugi::xml_node node, std::string message, std::string remedy) {
        file_.mistakes.push_back(
            {Severity::warning, std::move(code), place(node), std::move(message), std::move(remedy)});
    }

    bool require_attribute(pugi::xml_node node, const char* name) {
        if (node.attribute(name)) return true;
        error("missing-attribute", node, fmt::format("this {} has no {}", node.name(), name));
        return false;
    }

    std::optional<char32_t> read_id(pugi::xml_node node, const char* name) {
        if (!require_attribute(node, name)) return std::nullopt;
        const std::string_view written = node.attribute(name).value();
        const std::u32string id = to_utf32(written);
        if (id.size() == 1 && id[0] < 0xfffd) return id[0];
        if (id.contains(U'\ufffd'))
            error("bad-id", node, fmt::format("the {} is not UTF-8 text", name), "Save the file as UTF-8.");
        else
            error("bad-id", node, fmt::format("{}=\"{}\" is not a single character", name, written),
                  "An id is one UTF-16 unit, such as q or π.");
        return std::nullopt;
    }

    int read_scan_side(pugi::xml_node node, const char* name) {
        const pugi::xml_attribute written = node.attribute(name);
        const int side = written ? parse_number<int>(written.value()).value_or(0) : 3;
        if (side > 0 && side % 2 == 1) return side;
        error("bad-scan-size", node, fmt::format("{}=\"{}\" is not an odd, positive number", name, written.value()));
        return 3;
    }

    void read_sound(pugi::xml_node node, TilesetRules& rules) {
        rules.sound = stock_sound(rules.id);
        const pugi::xml_attribute sound = node.attribute("sound");
        if (!sound) {
            if (node.attribute("soundPath") || node.attribute("soundParam"))
                mistake("ignored-attribute", node, "soundPath and soundParam do nothing without sound",
                        "Add sound=\"N\" with a surface number that nothing else uses.");
            return;
        }
        const auto number = parse_number<int>(sound.value());
        if (!number) error("bad-number", node, fmt::format("sound=\"{}\" is not a whole number", sound.value()));
        rules.sound = number.value_or(rules.sound);
        rules.sound_path = node.attribute("soundPath").value();
        if (!rules.sound_path.empty() && !rules.sound_path.starts_with("event:/"))
            rules.sound_path.insert(0, "event:/");
        rules.sound_parameter = node.attribute("soundParam").value();
    }

    WrittenTileset read_tileset(pugi::xml_node node, char32_t id) {
        WrittenTileset tileset;
        TilesetRules& rules = tileset.rules;
        rules.id = id;
        rules.line = place(node).line;
        require_attribute(node, "path");
        rules.path = node.attribute("path").value();
        rules.display_name = node.attribute("displayName").value();
        if (node.attribute("copy")) rules.copy = read_id(node, "copy");
        rules.ignores = node.attribute("ignores").value();
        rules.ignore_exceptions = node.attribute("ignoreExceptions").value();
        rules.debris = node.attribute("debris").value();
        rules.debris_sound = node.attribute("debrisImpactSfx").value();
        read_sound(node, rules);
        tileset.scan = {read_scan_side(node, "scanWidth"), read_scan_side(node, "scanHeight")};
        if (tileset.scan.area() > most_scan_cells)
            refuse("too-large", place(node), fmt::format("a scan may have {} cells", most_scan_cells));
        if (id != '&' && id != '<' && id != '"' && start_tag(node).contains(" id=\"&"))
            mistake("loenn-differs", node,
                    "Lönn does not read an id that is written as an entity, and rejects this file",
                    fmt::format("Write id=\"{}\".", to_utf8(id)));

        for (const pugi::xml_node child : node.children()) {
            if (child.type() != pugi::node_element) tileset.stray_text_line = text_line(child);
            if (std::string_view(child.name()) == "define") read_define(child, tileset);
        }
        for (const pugi::xml_node child : set_elements(node)) {
            const SetElement& set = rules.sets.emplace_back(read_set(child));
            if (set.element == "set" && set.mask.starts_with("fill")) ++tileset.fills;
        }
        return tileset;
    }

    std::string_view start_tag(pugi::xml_node node) const {
        const std::string_view rest = std::string_view(xml_.text().utf8).substr(node.offset_debug());
        return rest.substr(0, rest.find('>'));
    }

    /// A text node starts with the line ends that lead up to it.
    int text_line(pugi::xml_node text) const {
        const std::string_view value = text.value();
        const std::string_view lead = value.substr(0, value.find_first_not_of(" \t\n"));
        return place(text).line + static_cast<int>(std::ranges::count(lead, '\n'));
    }

    void read_define(pugi::xml_node node, WrittenTileset& tileset) {
        tileset.has_defines = true;
        report_repeated_attributes(xml_, node, file_.errors);
        const auto letter = read_id(node, "id");
        if (!require_attribute(node, "filter") || !require_attribute(node, "ignore") || !letter) return;
        const std::string ignore = fold_case(trim(node.attribute("ignore").value()));
        if (ignore != "true" && ignore != "false") {
            error("bad-define", node, "ignore must be true or false");
        } else if (*letter >= 0x80 || (*letter | 32) < 'a' || (*letter | 32) > 'z') {
            error("bad-define", node,
                  fmt::format("a filter's id must be a letter from a to w, not {}", quoted(*letter)));
        } else if ((*letter | 32) >= 'x') {
            mistake("bad-define", node, "x, y and z have their own meanings in a mask, so this filter is never used",
                    "Pick another letter.");
        } else {
            tileset.filters.push_back(
                {static_cast<char>(*letter), to_utf32(node.attribute("filter").value()), ignore == "true"});
        }
    }

    std::vector<Cell> read_tiles(pugi::xml_node node) {
        std::vector<Cell> tiles;
        const std::string_view text = node.attribute("tiles").value();
        for (const std::string_view item : split(text, ';')) {
            const auto numbers = split(item, ',');
            const int column = parse_number<int>(numbers[0]).value_or(-1);
            const int row = numbers.size() > 1 ? parse_number<int>(numbers[1]).value_or(-1) : -1;
            if (column >= 0 && row >= 0) {
                tiles.push_back({column, row});
                continue;
            }
            if (trim(text).empty())
                error("bad-tiles", node, "tiles is empty", "List at least one cell, as tiles=\"0,0\".");
            else if (trim(item).empty())
                error("bad-tiles", node, "tiles has a ; with no cell after it", "Remove that semicolon.");
            else
                error("bad-tiles", node, fmt::format("\"{}\" in tiles is not a column and a row", trim(item)),
                      "Write whole numbers from 0, as tiles=\"0,0;1,0\".");
            break;
        }
        return tiles;
    }

    SetElement read_set(pugi::xml_node node) {
        SetElement set{.mask = node.attribute("mask").value(), .line = place(node).line, .element = node.name()};
        report_repeated_attributes(xml_, node, file_.errors);
        // Only the plain parser looks at other elements; it is told of their faults as those of an empty set.
        const bool is_set = set.element == "set";
        if (is_set ? require_attribute(node, "mask") && require_attribute(node, "tiles")
                   : node.attribute("mask") && node.attribute("tiles"))
            set.tiles = read_tiles(node);
        if (const pugi::xml_attribute sprites = node.attribute("sprites")) {
            const auto names = split(sprites.value(), ',');
            set.sprites.emplace(names.begin(), names.end());
        }
        for (const char* name : {"sound", "soundPath", "debris", "ignores"})
            if (const pugi::xml_attribute misplaced = node.attribute(name))
                mistake("ignored-attribute", node, fmt::format("{} does nothing on a set", name),
                        fmt::format("Move {}=\"{}\" to the Tileset on line {}.", name, misplaced.value(),
                                    place(node.parent()).line));
        return set;
    }

    const XmlFile& xml_;
    RuleFile& file_;
};

class ElementFinder final : public pugi::xml_tree_walker {
public:
    explicit ElementFinder(std::string_view name) : name_(name) {}
    bool for_each(pugi::xml_node& node) override {
        if (node.name() == name_) found.push_back(node);
        return true;
    }

    std::vector<pugi::xml_node> found;

private:
    std::string_view name_;
};

}  // namespace

std::vector<pugi::xml_node> elements_named(const XmlFile& xml, std::string_view name) {
    ElementFinder finder(name);
    xml.root().parent().traverse(finder);
    return std::move(finder.found);
}

std::vector<pugi::xml_node> set_elements(pugi::xml_node tileset) {
    std::vector<pugi::xml_node> sets;
    for (const pugi::xml_node child : tileset.children())
        if (child.type() == pugi::node_element && std::string_view(child.name()) != "define") sets.push_back(child);
    return sets;
}

void report_repeated_attributes(const XmlFile& xml, pugi::xml_node element, Findings& errors) {
    std::set<std::string_view> seen;
    for (const pugi::xml_attribute attribute : element.attributes())
        if (!seen.insert(attribute.name()).second)
            errors.push_back({Severity::error,
                              "bad-xml",
                              {xml.name(), xml.place(element).line},
                              fmt::format("malformed XML: {} is written twice", attribute.name())});
}

std::vector<WrittenTileset> read_written_tilesets(const XmlFile& xml, RuleFile& file) {
    return SyntaxReader(xml, file).read();
}

void refuse_added_errors(const Findings& before, const Findings& after) {
    for (const Finding& error : after)
        if (std::ranges::count(after, error.code, &Finding::code) >
            std::ranges::count(before, error.code, &Finding::code))
            throw Refusal(error);
}

std::string quoted(char32_t id) { return '"' + to_utf8(id) + '"'; }

}  // namespace tw::celeste
