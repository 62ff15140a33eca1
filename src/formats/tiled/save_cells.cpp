#include <algorithm>

#include "../text/xml_splice.hpp"
#include "cell_writer.hpp"
#include "layout.hpp"
#include "saving.hpp"

namespace tw::tiled {

namespace {

/// Writes the cells of one layer that differ from the source.
class CellSaver {
public:
    CellSaver(SourceEditor& editor, const Element& layer, const CellLayer& now, std::vector<Cell> changed)
        : editor_(&editor),
          layer_(layer),
          data_(find_layer_data(editor.source().root(), layer)),
          cells_(&now.tiles),
          changed_(std::move(changed)),
          covered_(changed_.size()) {}

    void save_finite(const CellLayer& now, bool resized) {
        if (!std::ranges::all_of(changed_,
                                 [&](Cell cell) { return now.bounds.contains(cell) || cells_->at(cell).empty(); }))
            refuse_edit(layer_.place(), "a tile outside its layer");
        if (resized) {
            editor_->set(layer_, "width", now.bounds.width);
            editor_->set(layer_, "height", now.bounds.height);
        }
        if (data_.chunked && data_.holder)
            save_chunks();
        else if (resized || data_.blocks.empty())
            rewrite(now);
        else
            save_block(data_.blocks.front(), changes_in(data_.blocks.front().area));
    }

    void save_endless(const CellLayer& now) {
        if (data_.chunked && data_.holder) {
            save_chunks();
        } else if (data_.blocks.empty()) {
            rewrite(now);
        } else {
            const std::vector<Cell> inside = changes_in(data_.blocks.front().area);
            if (inside.size() != changed_.size())
                refuse_edit(layer_.place(), "a tile outside a layer that has no chunks");
            save_block(data_.blocks.front(), inside);
        }
    }

private:
    void rewrite(const CellLayer& now) {
        Markup markup;
        if (data_.holder) {
            add_cells(markup, *cells_, now.bounds, data_.format, editor_->syntax());
            editor_->set_cells(data_.holder, markup);
            return;
        }
        static constexpr ListName data_elements{nullptr, "data", "data"};
        add_layer_data(markup, now, {}, Syntax::xml);
        editor_->set_list(layer_, data_elements, {std::move(markup.children.front())});
    }

    /// `changed_` is in reading order, so each row of the area is one stretch of it.
    std::vector<Cell> changes_in(CellRect area) {
        std::vector<Cell> inside;
        const auto earlier = [](Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; };
        for (int y = area.y; y < area.bottom(); ++y) {
            auto cell = std::ranges::lower_bound(changed_, Cell{area.x, y}, earlier);
            for (; cell != changed_.end() && cell->y == y && cell->x < area.right(); ++cell) {
                inside.push_back(*cell);
                covered_[cell - changed_.begin()] = true;
            }
        }
        return inside;
    }

    /// As in Tiled, a chunk that has become empty goes, and new ones take their places in reading order.
    void save_chunks() {
        std::vector<CellBlock> kept;
        for (const CellBlock& block : data_.blocks) {
            const std::vector<Cell> inside = changes_in(block.area);
            if (!inside.empty() && !holds_tiles(*cells_, block.area)) continue;
            if (!inside.empty()) save_block(block, inside);
            kept.push_back(block);
        }
        const std::vector<CellRect> fresh = new_chunks();
        if (fresh.empty() && kept.size() == data_.blocks.size()) return;

        std::vector<SourceEditor::Item> items;
        CellRect bounds;
        auto next = fresh.begin();
        const auto add_new_before = [&](const CellBlock* block) {
            for (; next != fresh.end() && (!block || in_reading_order(*next, block->area)); ++next) {
                items.emplace_back(
                    chunk_markup(*cells_, *next, data_.bounds.origin(), data_.format, editor_->syntax()));
                bounds = bounds.united(*next);
            }
        };
        for (const CellBlock& block : kept) {
            add_new_before(&block);
            items.emplace_back(block.element);
            bounds = bounds.united(block.area);
        }
        add_new_before(nullptr);
        editor_->set_list(data_.holder, lists::chunks, std::move(items));
        if (!layer_.has("startx")) return;
        editor_->set(layer_, "startx", bounds.x);
        editor_->set(layer_, "starty", bounds.y);
        editor_->set(layer_, "width", bounds.width);
        editor_->set(layer_, "height", bounds.height);
    }

    std::vector<CellRect> new_chunks() const {
        const Element setting = editor_->source().root().child("editorsettings").child("chunksize");
        const auto side = [&](const char* name) {
            const int wanted = setting.integer(name);
            return wanted <= 0 ? block_side : std::clamp(wanted, 4, 1024);
        };
        const Size size{side("width"), side("height")};
        std::set<CellRect, decltype(&in_reading_order)> areas(in_reading_order);
        for (std::size_t i = 0; i < changed_.size(); ++i)
            if (const Cell cell = changed_[i]; !covered_[i])
                areas.insert(
                    CellRect::at(cell - Cell{floor_mod(cell.x, size.width), floor_mod(cell.y, size.height)}, size));
        return {areas.begin(), areas.end()};
    }

    void save_block(const CellBlock& block, const std::vector<Cell>& changed) {
        const auto index_of = [&](Cell cell) {
            return static_cast<std::size_t>(cell.y - block.area.y) * block.area.width + (cell.x - block.area.x);
        };
        if (data_.format.encoding == CellEncoding::base64) {
            save_base64(block);
        } else if (data_.format.encoding == CellEncoding::csv) {
            const std::vector<TextSpan> numbers = number_spans(editor_->splicer().source(), block);
            if (std::ssize(numbers) != block.area.size().area())
                refuse_edit(block.element.place(), "cells written this way");
            for (const Cell cell : changed)
                editor_->splicer().replace(numbers[index_of(cell)], std::to_string(cells_->at(cell).bits));
        } else {
            const std::vector<Element> tiles = block.element.list(lists::tiles);
            const bool spells_zero =
                std::ranges::any_of(tiles, [](const Element& tile) { return tile.text("gid") == "0"; });
            for (const Cell cell : changed)
                editor_->set_unless(tiles[index_of(cell)], "gid", cells_->at(cell).bits,
                                    spells_zero ? Value() : Value(0));
        }
    }

    void save_base64(const CellBlock& block) {
        const std::string_view source = editor_->splicer().source();
        const bool xml = block.element.is_xml();
        const TextSpan whole = xml ? content_span(source, block.element.xml()) : block.element.json()["data"].span();
        std::string_view old = xml ? trim(whole.in(source)) : TextSpan{whole.begin + 1, whole.end - 1}.in(source);
        // Comments before and after the text stay.
        while (old.starts_with("<!--")) old = trim(old.substr(old.find("-->") + 3));
        while (old.ends_with("-->")) old = trim(old.substr(0, old.rfind("<!--")));

        std::string text = base64_cells(*cells_, block.area, data_.format);
        // Of gzip's header, the time and the kind of system are the file's own.
        if (old.starts_with("H4sIA") && text.starts_with("H4sIA") && data_.format.compression == Compression::gzip) {
            const std::string before =
                from_base64(xml ? block.element.content() : std::string(block.element.text("data"))).value_or("");
            if (before.size() >= 10 && before[3] == 0) text = to_base64(from_base64(text)->replace(4, 6, before, 4, 6));
        }
        // Tiled escapes every slash in JSON. Other writers do not.
        if (!xml && (!old.contains('/') || old.contains("\\/"))) {
            std::string escaped;
            for (const char c : text) escaped.append(c == '/' ? "\\" : "").push_back(c);
            text = std::move(escaped);
        }
        const auto begin = static_cast<std::size_t>(old.data() - source.data());
        editor_->splicer().replace({begin, begin + old.size()}, std::move(text));
    }

    SourceEditor* editor_;
    Element layer_;
    LayerData data_;
    const CellStore<Tile>* cells_;
    std::vector<Cell> changed_;
    std::vector<bool> covered_;  ///< For each changed cell, whether a block has been found that holds it.
};

}  // namespace

void save_cells(SourceEditor& editor, const Element& layer, const CellLayer& before, const CellLayer& now) {
    const bool resized = !now.endless && now.bounds != before.bounds;
    if (now.endless != before.endless || (resized && now.bounds.origin() != before.bounds.origin()))
        refuse_edit(layer.place(), "this change to a layer's bounds");
    std::vector<Cell> changed = now.tiles.differences(before.tiles);
    if (changed.empty() && !resized) return;
    CellRect touched;
    for (const Cell cell : changed) touched = touched.united(CellRect::at(cell, {1, 1}));
    check_reach(now.grid, touched, layer.place());
    CellSaver saver(editor, layer, now, std::move(changed));
    if (now.endless)
        saver.save_endless(now);
    else
        saver.save_finite(now, resized);
}

}  // namespace tw::tiled
