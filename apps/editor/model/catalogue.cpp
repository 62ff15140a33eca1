#include "catalogue.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include <tilewright/world/moving.hpp>

namespace tw::editor {

namespace {

std::vector<Opening> openings_in(const Document& document, std::optional<std::size_t> room) {
    std::vector<Opening> openings = object_openings(document, document.map(), {room}).value_or({});
    std::unordered_map<Address, std::string_view> names;
    for (const auto& [id, bound] : document.binding().layers)
        if (bound.record) names.emplace(*bound.record, document.map().layer(id)->name);
    for (Opening& opening : openings)
        if (const auto name = names.find(opening.parent); opening.offer.layer.empty() && name != names.end())
            opening.offer.layer = name->second;
    return openings;
}

Specimen specimen_of(const Thing& thing, const Things& things, const Source& source) {
    const Vec2 anchor = position_of(source, *thing.address) + thing.offset;
    Specimen specimen{things.cutouts(thing), things.outline(thing)};
    for (Cutout& cutout : specimen.cutouts) cutout.place.shift -= anchor;
    for (Vec2& corner : specimen.outline) corner -= anchor;
    if (thing.object) specimen.shape = thing.object->shape.bounds().moved(thing.offset - anchor);
    return specimen;
}

/// The values of the field, if the kind has one, that chooses among the shapes of the model.
std::vector<Property> shapes_of(const Document& document, const Opening& opening) {
    std::vector<Property> shapes;
    std::ignore = attempt([&] {
        Draft trial = document.records();
        for (const FieldSpec& field :
             document.fields_of(trial, trial.insert(opening.parent, Record(*opening.offer.kind))))
            for (const FieldSpec::Choice& choice : field.choices)
                if (names_include("rectangle ellipse capsule point polygon polyline text", spelled(choice.value)))
                    shapes.push_back({field.name, choice.value});
    });
    return shapes;
}

}  // namespace

std::vector<Article> catalogue_of(const Document& document, std::optional<std::size_t> room) {
    std::vector<Article> articles;
    for (const Opening& opening : openings_in(document, room)) {
        const std::vector<Property> shapes =
            opening.offer.type.empty() ? shapes_of(document, opening) : std::vector<Property>{};
        for (const Property& shape : shapes) articles.push_back({.offer = opening.offer, .shape = shape});
        if (shapes.empty()) articles.push_back({opening.offer});
    }
    return articles;
}

void add_specimens(std::vector<Article>& articles, const File& map, const LoadOptions& options,
                   std::optional<std::size_t> room) {
    const Result<DocumentPtr> opened = Loader(options).open(map);
    if (!opened) return;
    Document& copy = **opened;
    const std::vector<Opening> openings = openings_in(copy, room);
    History history(copy.map());
    Edit edit = history.begin({});
    std::vector<std::pair<Article*, Address>> added;
    const Result<> shown = edit.change([&](Draft& /*draft*/) {
        auto article = articles.begin();
        for (const auto& [parent, offer] : openings) {
            const auto own = article;
            while (article != articles.end() && article->is(offer)) ++article;
            if (article - own != 1) continue;
            if (Result<Address> address = edit.add(parent, {offer.kind, offer.type}))
                added.emplace_back(&*own, std::move(*address));
        }
    });
    edit.commit();
    if (!shown) return;
    const Things things(copy, [](const Layer& /*layer*/) { return true; });
    for (const auto& [article, address] : added)
        if (const Thing* thing = things.find(address)) article->specimen = specimen_of(*thing, things, copy);
}

std::pair<Address, Vec2> home_for(const Session& session, const Kind& kind, std::string_view layer,
                                  std::string_view type) {
    const std::vector<Opening> openings = openings_in(session.document(), session.room());
    const auto fitness = [&](const Opening& opening) {
        const Offer& offer = opening.offer;
        if (offer.kind != &kind || (offer.type != type && !offer.any_type)) return 0;
        return session.layer() && offer.layer == session.layer()->name ? 3 : offer.layer == layer ? 2 : 1;
    };
    const auto best = std::ranges::max_element(openings, {}, fitness);
    if (best == openings.end() || fitness(*best) == 0)
        refuse("cannot-hold", {},
               fmt::format("This map has no layer that takes the {}{}{}", kind.name, type.empty() ? "" : " ", type));
    const Layer* shown = session.map().layer(session.map().find_layer(best->offer.layer, session.room()).value_or(0));
    // Several layers may have one name.
    const auto& bound = session.document().binding().layers;
    const auto current = session.layer() ? bound.find(session.layer()->id) : bound.end();
    const bool is_current = current != bound.end() && current->second.record && fitness(*best) == 3 &&
                            std::ranges::contains(openings, *current->second.record, &Opening::parent);
    if (is_current) shown = session.layer();
    if (const Layer* bar = shown ? session.barring(*shown) : nullptr)
        refuse("not-paintable", {}, fmt::format("Layer \"{}\" is hidden or locked", bar->name));
    return {is_current ? *current->second.record : best->parent,
            shown ? appearance_of(session.map(), *shown).offset : Vec2{}};
}

}  // namespace tw::editor
