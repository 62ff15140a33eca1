#include "objects_panel.hpp"

#include <tilewright/world/shapes.hpp>

#include "parts/look.hpp"

namespace tw::editor {

ObjectsPanel::ObjectsPanel() : PagedPanel("objects", "Find an object") {
    grid().on_click = [this](int index, Qt::MouseButton /*button*/, QPointF /*within*/) {
        choose(page().swatches[index]);
    };
}

void ObjectsPanel::refresh(Changes changes) {
    if (changes.sources) {
        specimens_.cancel();
        articles_.clear();
    }
    const LayerId layer = session().layer() ? session().layer()->id : 0;
    rebuild_when_seen(std::exchange(layer_, layer) != layer || changes.sources || (changes.structure && changes.steps));
    grid().viewport()->update();
}

void ObjectsPanel::rebuild() {
    std::vector<Article> now = catalogue_of(session().document(), session().room());
    if (!std::ranges::equal(now, articles_, [](const Article& a, const Article& b) { return a.is(b); })) {
        articles_ = std::move(now);
        icons_.clear();
        fetch_specimens();
    }
    set_pages(make_pages(), session().abilities().arrange_layers ? "Add a layer of objects first, in the Layers panel."
                                                                 : "This map takes no objects.");
    const std::string layer = session().layer() ? session().layer()->name : "";
    const auto own = std::ranges::find(pages(), layer, &PalettePage::title);
    // A sheet stays open while its tiles are placed.
    const bool places_tiles =
        toolbox().tool() == Tool::place && toolbox().article() && !toolbox().article()->tile.empty();
    if (std::exchange(paged_layer_, layer) != layer && own != pages().end() && own->shows_names &&
        own->title != page().title && !places_tiles)
        turn_to(own - pages().begin(), 0);
}

void ObjectsPanel::fetch_specimens() {
    Result<UnsavedWork> work;
    toolbox().without_preview([&] { work = session().unsaved_work(); });
    if (!work) return;
    specimens_.start([this, articles = articles_, file = work->seen_at(session().file()), options = session().options(),
                      room = session().room()] mutable {
        add_specimens(articles, file, options, room);
        return [this, articles] {
            articles_ = articles;
            icons_.clear();
            grid().viewport()->update();
            const std::optional<Article> held =
                open_map() && toolbox().tool() == Tool::place ? toolbox().article() : std::nullopt;
            for (const Article& article : articles_)
                if (held && held->tile.empty() && article.is(*held) && !toolbox().is_dragging())
                    toolbox().choose_article(article);
        };
    });
}

const Article* ObjectsPanel::tile_bearer() const {
    const auto found = std::ranges::find_if(articles_, [](const Article& article) {
        return !article.offer.kind->roles.tile.empty() && article.offer.type.empty();
    });
    return found == articles_.end() ? nullptr : &*found;
}

std::vector<PalettePage> ObjectsPanel::make_pages() const {
    std::vector<PalettePage> made;
    for (std::size_t i = 0; i < articles_.size(); ++i) {
        const Offer& offer = articles_[i].offer;
        auto own = std::ranges::find(made, offer.layer, &PalettePage::title);
        if (own == made.end()) own = made.insert(own, {.title = offer.layer, .shows_names = true});
        own->swatches.push_back(
            {.name = articles_[i].name(), .color = offer.color.value_or(distinct_color(i)), .article = i});
    }
    const std::vector<Layer>& layers = session().map().layers;
    if (const auto tiles = std::ranges::find_if(layers, is_paintable); tile_bearer() && tiles != layers.end())
        for (PalettePage& sheet : palette_of(session().map(), *tiles))
            if (sheet.swatches.front().ink.kind != Ink::Kind::terrain) made.push_back(std::move(sheet));
    return made;
}

const QImage& ObjectsPanel::picture_of(const Swatch& swatch) {
    if (!swatch.article) return PagedPanel::picture_of(swatch);
    const auto [entry, is_new] = icons_.try_emplace(*swatch.article);
    if (const std::optional<Specimen>& specimen = articles_.at(*swatch.article).specimen; is_new && specimen)
        entry->second = cutouts_.icon(specimen->cutouts, qRound(32 * devicePixelRatio()));
    if (const Article& article = articles_.at(*swatch.article); is_new && article.shape)
        entry->second = icon(article.name()).pixmap({20, 20}, 2).toImage();
    return entry->second;
}

void ObjectsPanel::decorate(QPainter& painter, const Swatch& swatch, QRect box) {
    const std::optional<Article>& held = toolbox().article();
    if (toolbox().tool() == Tool::place && held && held->tile == swatch.tile &&
        (!swatch.article || articles_.at(*swatch.article).is(*held)))
        draw_chosen(painter, box);
}

void ObjectsPanel::choose(const Swatch& swatch) {
    if (swatch.article) {
        toolbox().choose_article(articles_[*swatch.article]);
        return;
    }
    const Map& map = session().map();
    const auto found = swatch.tile.empty() ? std::nullopt : map.find_tile(swatch.tile);
    if (!found) return;
    const Size size = found->tileset->art(found->number)->size;
    const RectF box = to_rectf({0, -size.height, size.width, size.height});
    const TilesetPtr& tileset =
        std::ranges::find(map.tilesets, swatch.tile.id() - found->number, &TilesetSlot::first_id)->tileset;
    Article article{tile_bearer()->offer, swatch.tile,
                    Specimen{{{tileset, found->number, {.shift = box.origin()}}}, corners_of(box), box}};
    if (session().layer() && session().layer()->objects()) article.offer.layer = session().layer()->name;
    toolbox().choose_article(std::move(article));
}

}  // namespace tw::editor
