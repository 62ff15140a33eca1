#include <tilewright/formats/pattern_rules.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/world/history.hpp>

#include "kinds.hpp"
#include "rule_list.hpp"

namespace tw::ldtk::patterns {

namespace {

int number_in(const Value& value) { return floor_to_int(value.number().value_or(0)); }

std::vector<std::uint32_t> ids_in(const Value& list) {
    std::vector<std::uint32_t> ids;
    for (const Value& id : items_of(list)) ids.push_back(number_in(id));
    return ids;
}

PatternRule read(const Record& rule, Address address) {
    PatternRule read{
        .address = std::move(address), .is_active = rule.flag("active", true), .side = whole(rule, "size", 1)};
    for (const Value& cell : items_of(rule["pattern"])) read.cells.push_back(number_in(cell));
    for (const Value& choice : items_of(rule["tileRectsIds"])) read.choices.push_back(ids_in(choice));
    read.is_stamp = rule.text("tileMode") == "Stamp";
    // Before 1.5 a rule had one list, which was either its choices or its stamp.
    if (rule.field("tileIds") && read.is_stamp)
        read.choices = {ids_in(rule["tileIds"])};
    else
        for (const std::uint32_t id : ids_in(rule["tileIds"])) read.choices.push_back({id});
    return read;
}

TilesetPtr tiles_for(const Record& project, const Record& layer, const Map& map) {
    const Value& uid = layer["tilesetDefUid"].is_null() ? layer["autoTilesetDefUid"] : layer["tilesetDefUid"];
    const Record* tileset = project.child(kinds::tileset, spelled(uid));
    for (const TilesetSlot& slot : map.tilesets)
        if (tileset && slot.tileset->name == tileset->text("identifier")) return slot.tileset;
    return nullptr;
}

void add_rules(PatternBook& book, const Record& project, const Record& layer, const Map& map) {
    const TilesetPtr tileset = tiles_for(project, layer, map);
    for (const Record& group : layer.children())
        for (const Record& rule : group.children()) {
            if (&rule.kind() != &kinds::rule) continue;
            PatternRule found = read(rule, Address{} / layer / group / rule);
            found.group = group.text("name");
            found.tileset = tileset;
            if (found.side > 0 && std::ssize(found.cells) == Size{found.side, found.side}.area())
                book.rules.push_back(std::move(found));
        }
}

}  // namespace

}  // namespace tw::ldtk::patterns

namespace tw {

std::optional<PatternBook> pattern_book(const Document& document, const Layer& layer) {
    namespace kinds = ldtk::kinds;
    const auto bound = document.binding().layers.find(layer.id);
    if (bound == document.binding().layers.end() || !bound->second.record) return std::nullopt;
    const Record& project = document.records().at({});
    const Record* own = project.child(kinds::layer_def, document.records().at(*bound->second.record).key());
    if (!own || (own->text("type") != "IntGrid" && own->text("type") != "AutoLayer")) return std::nullopt;

    PatternBook book{Address{} / *own, {{ldtk::Test::anything, "Any value", white}}};
    const Record* source = own->text("type") == "IntGrid"
                               ? own
                               : project.child(kinds::layer_def, spelled((*own)["autoSourceLayerDefUid"]));
    for (const Record& value : source ? source->children() : std::span<const Record>{}) {
        if (&value.kind() != &kinds::value) continue;
        const int number = ldtk::whole(value, "value");
        book.subjects.push_back({number, fmt::format("{} {}", number, value.text("identifier")),
                                 parse_color(spelled(value["color"])).value_or(distinct_color(number))});
    }
    for (const Record& other : project.children())
        if (&other == own || (&other.kind() == &kinds::layer_def && other["autoSourceLayerDefUid"] == (*own)["uid"]))
            ldtk::patterns::add_rules(book, project, other, document.map());
    return book;
}

Result<> change_pattern_rule(Edit& edit, const PatternRule& rule) {
    return edit.change([&](Draft& draft) {
        const PatternRule old = ldtk::patterns::read(draft.at(rule.address), rule.address);
        require(edit.set(rule.address, "active", rule.is_active));
        if (rule.cells != old.cells)
            require(edit.set(rule.address, "pattern", List(rule.cells.begin(), rule.cells.end())));
        if (rule.is_stamp != old.is_stamp)
            require(edit.set(rule.address, "tileMode", rule.is_stamp ? "Stamp" : "Single"));
        else if (rule.choices == old.choices)
            return;
        List choices;
        for (const std::vector<std::uint32_t>& choice : rule.choices)
            choices.emplace_back(List(choice.begin(), choice.end()));
        draft.unset(draft.set(rule.address, "tileRectsIds", std::move(choices)), "tileIds");
    });
}

Result<> give_pattern_sheet(Edit& edit, const PatternRule& rule, const std::string& picture_path) {
    return edit.change([&](Draft& draft) {
        const Address tileset = require(edit.add({}, {&ldtk::kinds::tileset, picture_path}));
        require(edit.set(rule.address.parent().parent(), "tilesetDefUid", Value(draft.at(tileset)["uid"])));
    });
}

Result<Address> add_pattern_rule(Edit& edit, const PatternBook& book, const std::optional<Address>& near) {
    Address added;
    const auto add = [&](Draft& draft) {
        const Record* first = draft.at(book.holder).first(ldtk::kinds::group);
        const Address group = near    ? near->parent()
                              : first ? book.holder / *first
                                      : require(edit.add(book.holder, {&ldtk::kinds::group}));
        added = require(edit.add(group, {&ldtk::kinds::rule}));
        require(edit.set(added, "pattern", List{0, 0, 0, 0, ldtk::Test::anything, 0, 0, 0, 0}));
        require(edit.set(added, "breakOnMatch", true));
        draft.reorder(added, 0);
    };
    return edit.change(add).transform([&] { return added; });
}

}  // namespace tw
