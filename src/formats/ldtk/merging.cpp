// What a merge needs beyond records. Auto tiles are no part of them: the writer makes them anew around all that it
// takes over from the other side, so they have no seams.
#include <algorithm>

#include <fmt/format.h>

#include "additions.hpp"
#include "consequences.hpp"
#include "document.hpp"

namespace tw::ldtk {

namespace {

/// A name that a later version changed beats the first's, and ours beats theirs. What is new keeps its own: the sides
/// may have given one uid to different things.
Names common_names(std::span<const Record> versions) {
    const Names first = names_in(versions.front());
    Names common = first;
    for (const Record& version : versions | std::views::reverse)
        for (const auto& [uid, name] : names_in(version))
            if (first.contains(uid) && first.at(uid) != name) common[uid] = name;
    return common;
}

Names with_common(Names own, const Names& common) {
    for (auto& [uid, name] : own)
        if (common.contains(uid)) name = common.at(uid);
    return own;
}

/// One side removed a definition that the other has put to use.
void restore_used_definitions(Draft& merged, std::span<const Record> sides) {
    for (bool has_restored = true; std::exchange(has_restored, false);) {
        walk(Record(merged.at({})), {}, [&](const Record& record, const Address& /*address*/) {
            for (const Property& field : record.fields()) {
                const Kind* kind = target_of(field.name);
                for (const Record& side : sides) {
                    const Record* needed = kind ? definition(side, *kind, field.value) : nullptr;
                    if (!needed || definition(merged.at({}), *kind, field.value)) continue;
                    // An empty layer that came with a new level is no use of it.
                    if (&record.kind() == &kinds::layer && kind == &kinds::layer_def && record.children().empty() &&
                        record.cells() == Numbers())
                        continue;
                    merged.insert({}, *needed, place_for(merged.at({}), *kind));
                    has_restored = true;
                }
            }
            return true;
        });
    }
    const Record project = merged.at({});
    for_each_layer(project, [&](const Record& layer, const Address& address) {
        const auto defines = [&](const Record& version) {
            return definition(version, kinds::layer_def, layer["layerDefUid"]) != nullptr;
        };
        if (!defines(project) && std::ranges::any_of(sides, defines)) merged.remove(address);
    });
}

/// Both sides may have added something under one name, and a level under one uid.
void tell_apart(Draft& merged, const Record& ours) {
    std::set<std::string> uids;
    std::set<std::string> names;
    for (const bool is_ours : {true, false}) {
        walk(Record(merged.at({})), {}, [&](const Record& record, const Address& address) {
            const Record* own = &ours;
            for (const Address::Step& step : address.steps) own = own ? own->child(*step.kind, step.key) : nullptr;
            const Kind& kind = record.kind();
            if (record.field("identifier") && is_ours == (own && (*own)["identifier"] == record["identifier"])) {
                const std::string scope =
                    fmt::format("{} {} ", address.steps.size() > 1 ? address.parent().steps.back().key : "", kind.name);
                if (!names.insert(scope + fold_case(record.text("identifier"))).second && !is_ours)
                    merged.set(address, "identifier",
                               free_identifier(merged.at(address.parent()), kind, record.text("identifier")));
            }
            if (&kind == &kinds::level && is_ours == (own != nullptr) && !uids.insert(spelled(record["uid"])).second &&
                !is_ours)
                merged.set(address, "uid", fresh_uid(merged));
            return &kind != &kinds::level;
        });
    }
}

}  // namespace

void LdtkDocument::align(std::span<Draft> versions) const {
    std::vector<Record> roots;
    for (const Draft& version : versions) roots.push_back(version.at({}));
    const Names common = common_names(roots);
    std::set<std::pair<std::string, int>> firsts;
    std::set<std::string> layers;
    for (Draft& version : versions) {
        const Names own = names_in(version.at({}));
        rename_uses(version, own, with_common(own, common));
        for_each_layer(version.at({}), [&](const Record& layer, const Address& /*address*/) {
            if (!layer.field(first_tile)) return;
            firsts.emplace(layer.key(), whole(layer, first_tile));
            layers.insert(layer.key());
        });
    }
    if (firsts.size() > layers.size())
        for (Draft& version : versions) renumber_tiles(version, nullptr);
}

void LdtkDocument::mend(Draft& merged, const Record& base, const Record& ours, const Record& theirs) const {
    const std::array versions{base, ours, theirs};
    if (!is_one_level_) {
        restore_used_definitions(merged, std::span(versions).subspan(1));
        Names aligned = names_in(merged.at({}));
        aligned.merge(names_in(base));
        aligned = with_common(std::move(aligned), common_names(versions));
        tell_apart(merged, ours);
        rename_uses(merged, aligned, names_in(merged.at({})));
        match_layers_to_definitions(merged);
    }
    auto gone = entities_within(base);
    for (const std::string& iid : entities_within(merged.at({}))) gone.erase(iid);
    let_go_of(merged, project_in(merged), gone);
}

}  // namespace tw::ldtk
