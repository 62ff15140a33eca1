#include "respelling.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/paths.hpp>

#include "../relocation.hpp"
#include "built_in.hpp"
#include "custom_values.hpp"
#include "file_paths.hpp"
#include "map_document.hpp"
#include "numbering.hpp"
#include "record_markup.hpp"
#include "references.hpp"

namespace tw::tiled {

namespace {

/// Web engines read no picture, so they need its size and how it is cut.
void complete_cutting(Record& record, const Tileset& tileset) {
    if (!record.field("image") || tileset.sheets.empty() || tileset.sheets.front()->is_stand_in()) return;
    const Size size = tileset.sheets.front()->size();
    record.set("imagewidth", size.width)
        .set("imageheight", size.height)
        .set("columns", tileset.cutting.columns)
        .set("tilecount", tileset.count());
}

void embed_everything(const TiledDocument& document, Draft& draft) {
    document.list_implied_tilesets(draft, {});
    std::map<std::string, Record, std::less<>> templates;
    walk(Record(draft.at({})), {}, [&](const Record& record, const Address& address) {
        if (const std::string_view path = record.text("template"); !path.empty()) {
            if (!templates.contains(path)) templates.emplace(path, document.template_object(draft, path));
            draft.become(address, detached(record, templates.find(path)->second));
        }
        if (record.kind().has_cells) {
            draft.set(address, "encoding", "csv");
            draft.unset(address, "compression");
        }
        return &record.kind() != &kinds::tileset;
    });

    for (const auto& [first, listed] : tilesets_of(draft.at({}))) {
        Record tileset = listed;
        if (is_link(listed)) {
            const std::optional<File> file = document.find_named(listed.text("source"));
            if (!file) throw Refusal(missing_file({document.file().display()}, "tileset", listed.text("source")));
            if (*file == built_in_tileset()) continue;
            tileset = embedded_tileset(draft.at(require(draft.open(*file))), *file, document.file().display());
        }
        if (const auto slot = document.map().find_tile({first})) complete_cutting(tileset, *slot->tileset);
        const std::size_t place = *draft.at({}).index_of(kinds::tileset, listed.key());
        draft.remove(Address{} / listed);
        draft.insert({}, tileset.set("firstgid", first), place);
    }
}

/// JSON does not say of which type a class's members are.
bool needs_member_types(const Property& property, const ProjectPtr& project) {
    const auto* members = property.value.get<Properties>();
    return members && !find_class(project, property.type, "property") &&
           std::ranges::any_of(*members, [](const Property& member) {
               const auto* real = member.value.get<double>();
               return (!member.type.empty() && !member.value.get<List>()) || member.value.get<Color>() ||
                      (real && *real == std::floor(*real));
           });
}

/// Moves to where the other syntax keeps them the few things that it does not have in the same place.
class SyntaxFitter {
public:
    SyntaxFitter(const TiledDocument& document, const std::string& path, Losses& losses,
                 std::vector<Companion>& pictures)
        : document_(&document),
          syntax_(syntax_for(path)),
          folder_(file_word(split_path(path).stem) + "-tiles/"),
          losses_(&losses),
          pictures_(&pictures) {}

    void fit(Draft& draft, const Record& record, const Address& address) const {
        for (const Property& field : record.fields()) {
            if (!can_spell(form_of(record.kind()), field, syntax_))
                losses_->add(Severity::warning, "what Tiled does not know has no place in the other syntax",
                             field.name == foreign_field ? "elements in " + title_of(record) : field.name);
            if (syntax_ == Syntax::json && field.value.get<Properties>() && is_custom(field.name) &&
                needs_member_types(field, document_->project()))
                losses_->add(Severity::warning,
                             "JSON leaves the types of a class's members to the project, and none defines", field.type);
        }
        if (syntax_ == document_->source().root().syntax()) return;
        if (&record.kind() == &kinds::image_layer) {
            // Only TMX takes an image layer's x and y for its offset.
            const bool is_offset = syntax_ == Syntax::json && !record.field("offsetx") && !record.field("offsety");
            for (const std::string axis : {"x", "y"}) {
                if (is_offset && record.number(axis) != 0) draft.set(address, "offset" + axis, record[axis]);
                draft.unset(address, axis);
            }
        }
        if (syntax_ == Syntax::json && record.field("image.data")) {
            const Image picture =
                require(decode_image(from_base64(record.text("image.data")).value_or(""), document_->file().display()));
            pictures_->push_back(
                {fmt::format("{}embedded-{}.png", folder_, pictures_->size() + 1), encode_png(picture)});
            draft.set(address, "image", pictures_->back().name);
            draft.unset(address, "image.data");
        }
    }

private:
    const TiledDocument* document_;
    Syntax syntax_;
    std::string folder_;
    Losses* losses_;
    std::vector<Companion>* pictures_;
};

/// By the address of their cells, which a copy shares for as long as the layer is unchanged.
std::map<const Numbers*, LayerData> cell_sources(const TiledDocument& document, const Record& as_read) {
    std::map<const Numbers*, LayerData> sources;
    const auto* map = dynamic_cast<const MapDocument*>(&document);
    std::size_t next = 0;
    walk(as_read, {}, [&](const Record& record, const Address& address) {
        if (!map || !is_layer(record.kind())) return address.is_root();
        const Element& layer = map->read().layers.at(next++);
        if (record.kind().has_cells) sources.emplace(&record.cells(), find_layer_data(document.source().root(), layer));
        return &record.kind() == &kinds::group;
    });
    return sources;
}

}  // namespace

Syntax syntax_for(const std::string& path) {
    return names_include(".tmj .tsj .tj .json", split_path(path).extension) ? Syntax::json : Syntax::xml;
}

Record embedded_tileset(const Record& root, const File& file, const std::string& path) {
    return as_part_of_map(with_paths_changed(root, path_change(file, path)));
}

std::string respell(const TiledDocument& document, const std::string& path, bool embed, Losses& losses,
                    std::vector<Companion>& pictures) {
    const Syntax syntax = syntax_for(path);
    Draft draft = document.snapshot(true);
    const bool is_map = &draft.at({}).kind() == &kinds::map;
    if (is_map) static_cast<const MapDocument&>(document).list_used_tilesets(draft);
    if (embed && is_map) embed_everything(document, draft);
    change_paths(draft, {}, path_change(document.file(), path));
    const SyntaxFitter fitter(document, path, losses, pictures);
    walk(Record(draft.at({})), {}, [&](const Record& record, const Address& address) {
        fitter.fit(draft, record, address);
        return true;
    });
    if (&draft.at({}).kind() != &kinds::object_template)
        draft.set({}, "version", needed_version(draft.at({}), syntax == Syntax::json ? "1.2" : "1.0"));
    if (document.source().root().is_xml() && document.source().text().utf8.contains("<!--"))
        losses.add(Severity::note, "comments are left out");

    const std::map<const Numbers*, LayerData> sources = cell_sources(document, draft.files().at("").as_read);
    Spelling spelling = Spelling::of(draft.at({}), syntax);
    // A template has no version to say which word it used.
    spelling.says_class = spelling.says_class || document.source().root().child("object").spells("class");
    spelling.source_of = [&](const Record& layer) {
        const auto found = sources.find(&layer.cells());
        return found == sources.end() ? nullptr : &found->second;
    };
    return to_file_text(whole_markup(draft.at({}), spelling), syntax);
}

}  // namespace tw::tiled
