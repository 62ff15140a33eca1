// What may be added where.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "additions.hpp"
#include "consequences.hpp"
#include "document.hpp"

namespace tw::ldtk {

namespace {

bool shares_a_tag(const Value& tags, const Value& others) {
    return std::ranges::any_of(items_of(tags),
                               [&](const Value& tag) { return std::ranges::contains(items_of(others), tag); });
}

std::vector<Offer> entity_offers(const Record& project, const Record& layer) {
    const Record* defined = definition(project, kinds::layer_def, layer["layerDefUid"]);
    std::vector<Offer> offers;
    if (!defined || defined->text("type") != "Entities") return offers;
    for (const Record& type : children_of(project, kinds::entity_def)) {
        const Value& required = (*defined)["requiredTags"];
        if ((!items_of(required).empty() && !shares_a_tag(required, type["tags"])) ||
            shares_a_tag((*defined)["excludedTags"], type["tags"]))
            continue;
        const auto* color = type["color"].get<Color>();
        offers.push_back({.kind = &kinds::entity,
                          .type = std::string(type.text("identifier")),
                          .size = {type.number("width"), type.number("height")},
                          .color = color ? std::optional(*color) : std::nullopt});
    }
    return offers;
}

std::vector<Offer> field_offers(const Record& project, const Kind& kind) {
    std::vector<std::string> types(CustomField::type_names.begin(), CustomField::type_names.end());
    std::erase(types, "Enum");
    for (const Record& other : project.children())
        if (&other.kind() == &kinds::enumeration || &other.kind() == &kinds::external_enum)
            types.push_back(fmt::format("Enum.{}", other.text("identifier")));
    std::vector<Offer> offers;
    offers.reserve(2 * types.size());
    for (const std::string& type : types) offers.push_back({&kind, type});
    for (const std::string& type : types) offers.push_back({&kind, fmt::format("Array<{}>", type)});
    return offers;
}

const Record& entity_type_named(const Record& project, std::string_view name) {
    for (const Record& type : children_of(project, kinds::entity_def))
        if (type.text("identifier") == name) return type;
    refuse("unknown-type", {}, fmt::format("the project defines no entity \"{}\"", name));
}

/// LDtk would move or discard an earlier one. Saying so is safer.
void require_room_for(const Draft& draft, const Address& layer, const Record& type) {
    const int most = whole(type, "maxCount");
    if (most <= 0) return;
    const std::string_view scope = type.text("limitScope", "PerLevel");
    const Address within = scope == "PerLayer" ? layer : scope == "PerLevel" ? layer.parent() : layer.parent().parent();
    std::vector<std::string> present;
    for_each_owner(draft.at(within), within, [&](const Record& owner, const Address& /*address*/) {
        if (owner["defUid"] == type["uid"]) present.push_back(owner.key());
    });
    if (std::cmp_greater_equal(present.size(), most))
        refuse(
            "cannot-hold", {},
            fmt::format("the project allows only {} {} to a {}", most, type.text("identifier"),
                        fold_case(scope.substr(3))),
            fmt::format("Move or remove one, or raise the maxCount of its entitydef. There is: {}.", listed(present)));
}

/// Gives each of these levels a file that no other has, if the project keeps them apart.
void name_level_files(Draft& draft, const Address& added, const std::string& folder) {
    if (!draft.at({}).flag("externalLevels")) return;
    const std::vector<Address> levels = levels_in(draft.at({}));
    std::set<std::string> taken;
    for (const Address& level : levels)
        if (!added.holds(level)) taken.insert(fold_case(draft.at(level).text("externalRelPath")));
    const bool is_numbered =
        std::ranges::contains(items_of(draft.at({})["flags"]), Value("PrependIndexToLevelFileNames"));
    for (const auto& [index, level] : std::views::zip(std::views::iota(0Z), levels)) {
        if (!added.holds(level)) continue;
        const std::string stem = fmt::format("{}/{}{}", folder, is_numbered ? fmt::format("{:04}-", index) : "",
                                             draft.at(level).text("identifier"));
        std::string path = stem + ".ldtkl";
        for (int number = 2; !taken.insert(fold_case(path)).second; ++number)
            path = fmt::format("{}_{}.ldtkl", stem, number);
        draft.set(level, "externalRelPath", path);
    }
}

}  // namespace

std::vector<Offer> LdtkDocument::offers(const Draft& draft, const Address& parent) const {
    const Record project = project_in(draft);
    const Record& record = draft.at(parent);
    const Kind* kind = &record.kind();
    if (kind == &kinds::layer) return entity_offers(project, record);
    if (kind == &kinds::entity_def) return field_offers(project, kinds::field_def);
    if (kind == &kinds::world) return {{&kinds::level}};
    if (kind == &kinds::group) return {{&kinds::rule}};
    if (kind == &kinds::layer_def && record.text("type") == "IntGrid") return {{&kinds::value}, {&kinds::group}};
    if (kind == &kinds::layer_def && record.text("type") == "AutoLayer") return {{&kinds::group}};
    if (kind != &kinds::project) return {};
    std::vector<Offer> all{{record.first(kinds::world) ? &kinds::world : &kinds::level},
                           {.kind = &kinds::tileset, .any_type = true},
                           {&kinds::entity_def},
                           {&kinds::enumeration}};
    for (const char* type : {"Tiles", "IntGrid", "AutoLayer", "Entities"}) all.push_back({&kinds::layer_def, type});
    all.append_range(field_offers(project, kinds::level_field));
    return all;
}

Address LdtkDocument::add(Draft& draft, const Address& parent, const Addition& addition) const {
    if (addition.kind == &kinds::entity) {
        const Record type = entity_type_named(project_in(draft), addition.type);
        const Record entity(kinds::entity, {{"iid", ""},
                                            {"type", addition.type},
                                            {"x", 0},
                                            {"y", 0},
                                            {"width", whole(type, "width", 16)},
                                            {"height", whole(type, "height", 16)}});
        return add_copies(draft, parent, {&entity, 1}).front();
    }
    Addition wanted = addition;
    std::optional<File> picture;
    if (addition.kind == &kinds::tileset && !addition.type.empty()) {
        picture = file().parent().find(addition.type);
        if (!picture) picture = require(File::open(addition.type));
        if (!wanted.name) wanted.name = free_identifier(draft.at({}), kinds::tileset, picture->stem());
    }
    const Address added = add_record(draft, parent, wanted);
    if (picture) {
        draft.set(added, "relPath", picture->path_from(file().parent()));
        measure_tileset(draft, added);
    }
    name_level_files(draft, added, level_folder());
    settle(draft);
    return added;
}

std::vector<Address> LdtkDocument::add_copies(Draft& draft, const Address& parent,
                                              std::span<const Record> copies) const {
    const Record project = project_in(draft);
    std::vector<Address> added;
    bool only_entities = true;
    for (Record& copy : renewed(draft, project, copies)) {
        const Kind& kind = copy.kind();
        if (&kind == &kinds::entity) {
            // It may come from another project, where the type has another uid.
            const Record& type = entity_type_named(project, copy.text("type"));
            require_room_for(draft, parent, type);
            added.push_back(draft.insert(parent, copy.set("defUid", type["uid"])));
            require_editable_alone(is_one_level_, project, copy);
            continue;
        }
        only_entities = false;
        // A blank one shows which place or number is free.
        if (&kind == &kinds::level || &kind == &kinds::value) {
            Draft trial = draft;
            const Record blank = trial.at(add_record(trial, parent, {&kind}));
            for (const char* name : {"worldX", "worldY", "value"})
                if (blank.field(name)) copy.set(name, blank[name]);
        }
        if (copy.field("identifier"))
            copy.set("identifier", free_identifier(draft.at(parent), kind, copy.text("identifier")));
        if (&kind == &kinds::level) copy.set("useAutoIdentifier", false);
        added.push_back(draft.insert(parent, copy, place_for(draft.at(parent), kind)));
        name_level_files(draft, added.back(), level_folder());
    }
    if (!only_entities) settle(draft);
    return added;
}

}  // namespace tw::ldtk
