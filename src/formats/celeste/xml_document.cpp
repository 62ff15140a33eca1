#include "xml_document.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "field_specs.hpp"
#include "rule_syntax.hpp"

namespace tw::celeste {

namespace {

struct XmlWords {
    std::string_view needed;
    std::string_view optional;
};

XmlWords words_for(const Kind& kind) {
    if (&kind == &kinds::tileset)
        return {"id=A path=template",
                "copy= ignores= ignoreExceptions= scanWidth= scanHeight= sound= soundPath= soundParam= debris= "
                "debrisImpactSfx= displayName="};
    if (&kind == &kinds::set) return {"mask=x0x-111-x1x tiles=0,0", "sprites="};
    if (&kind == &kinds::define) return {"id=a filter='0 ignore='false|'true"};
    if (&kind == &kinds::sprite) return {"name=sprite path= delay='0.1 posX='0 posY='0 origX='4 origY='4"};
    return {&kind == &kinds::decal_entry ? "path=decal" : ""};
}

/// Another tileset's id, or a name with a number.
std::string free_key(const Record& parent, const Record& record) {
    const Kind& kind = record.kind();
    std::string key(record.text(kind.key));
    const bool is_letter = kind.key == "id";
    for (char32_t next = &kind == &kinds::tileset ? U'A'
                         : is_letter              ? U'a'
                                                  : 2;
         parent.child(kind, key); next = next == 'Z' ? U'一' : next + 1)
        key = is_letter ? to_utf8(next) : fmt::format("{}-{}", record.text(kind.key), static_cast<int>(next));
    return key;
}

/// `after` is empty if the tileset is gone. A copy of it is then left to be refused.
void follow_tileset_id(Draft& draft, const Address& root, const std::string& before, const std::string& after) {
    const Record rules = draft.at(root);
    walk(rules, root, [&](const Record& record, const Address& address) {
        if (&record.kind() == &kinds::tileset && record.text("copy") == before && !after.empty())
            draft.set(address, "copy", after);
        for (const char* key : {"ignores", "ignoreExceptions", "filter"}) {
            std::vector<std::string_view> ids = split(record.text(key), ',');
            if (!std::ranges::contains(ids, before)) continue;
            std::ranges::replace(ids, before, after);
            std::erase(ids, "");
            draft.set(address, key, fmt::to_string(fmt::join(ids, ",")));
        }
        return true;
    });
    draft.note(
        {Severity::warning, "not-followed", {}, fmt::format(R"(cells of maps that have the id "{}" keep it)", before)});
}

}  // namespace

std::vector<FieldSpec> XmlDocument::fields_of(const Draft& draft, const Address& address) const {
    std::vector<FieldSpec> fields = Schema::fields_of(draft, address);
    std::erase_if(fields, [](const FieldSpec& field) { return field.name.starts_with('_'); });
    const Kind& kind = draft.at(address).kind();
    for (FieldSpec& field : fields) field.is_optional = &kind != &kinds::comment;
    const XmlWords words = words_for(kind);
    add_known_fields(fields, words.needed);
    for (const Property& field : usual_fields(words.needed)) find_field(fields, field.name)->is_optional = false;
    add_known_fields(fields, words.optional);
    return fields;
}

std::vector<Offer> XmlDocument::offers(const Draft& draft, const Address& parent) const {
    if (parent.is_root()) return {{entry_}};
    if (&draft.at(parent).kind() == &kinds::tileset) return {{&kinds::set}, {&kinds::define}};
    return {};
}

Address XmlDocument::add(Draft& draft, const Address& parent, const Addition& addition) const {
    Record record(*addition.kind, usual_fields(words_for(*addition.kind).needed));
    if (addition.name && addition.kind == &kinds::set) record.set("mask", *addition.name);
    // A tileset without rules would draw nothing.
    for (const Record& model : draft.at(parent).children())
        if (addition.kind == &kinds::tileset && &model.kind() == addition.kind && !model.field("copy") &&
            !record.field("copy"))
            record.set("copy", model["id"]).set("path", model["path"]);
    return add_copies(draft, parent, {&record, 1}).front();
}

std::vector<Address> XmlDocument::add_copies(Draft& draft, const Address& parent,
                                             std::span<const Record> copies) const {
    std::vector<Address> added;
    for (Record copy : copies) {
        // Several sets may share a mask.
        if (&copy.kind() != &kinds::set) copy.set(copy.kind().key, free_key(draft.at(parent), copy));
        added.push_back(draft.insert(parent, copy, draft.at(parent).children().size()));
    }
    refuse_new_errors(draft, parent);
    return added;
}

void XmlDocument::follow(Draft& draft, const Change& change) const {
    const auto* set = std::get_if<Change::SetField>(&change.what);
    const auto* removal = std::get_if<Change::Remove>(&change.what);
    if (!change.address.is_root() && change.address.steps.back().kind == &kinds::tileset) {
        if (removal) follow_tileset_id(draft, change.address.root(), std::string(removal->record.text("id")), "");
        if (set && set->name() == "id" && set->before && set->after)
            follow_tileset_id(draft, change.address.root(), spelled(set->before->value), spelled(set->after->value));
    }
    refuse_new_errors(draft, change.address);
}

std::vector<EncodedFile> XmlDocument::write(const Revision& revision) const {
    return {{file(), write_xml_records(bytes_, file().display(), revision)}};
}

void XmlDocument::refuse_new_errors(const Draft& draft, const Address& within) const {
    const Draft::Member& member = draft.files().at(within.file);
    refuse_added_errors(errors_in(bytes_), errors_in(write(pair_by_origin(member.as_read, member.now)).front().bytes));
}

}  // namespace tw::celeste
