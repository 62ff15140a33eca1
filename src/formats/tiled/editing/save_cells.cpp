#include <algorithm>
#include <set>

#include "../../text/xml_splice.hpp"
#include "../layout.hpp"
#include "record_writer.hpp"

namespace tw::tiled {

namespace {

void rewrite_cells(ElementEdit& layer, const Numbers& cells, const CellPlan& plan) {
    Markup markup;
    add_layer_data(markup, cells, plan, layer.element().syntax());
    if (layer.element().is_xml()) return layer.set_part(markup.children.front());
    for (const char* name : {"encoding", "compression", "startx", "starty"})
        if (!find(markup.attributes, name)) layer.unset(name);
    for (const Property& attribute : markup.attributes)
        if (attribute.name != "chunks") layer.set(attribute.name, attribute.value);
    layer.unset(plan.endless ? "data" : "chunks");
    if (!plan.endless)
        layer.set_content(markup);
    else if (markup.children.empty())
        layer.set("chunks", List{});
    else
        layer.set_list(lists::chunks, {markup.children.begin(), markup.children.end()}, true);
}

/// Writes the cells of one layer that differ from the source.
class CellSaver {
public:
    CellSaver(ElementEdit& layer, const LayerData& data, const Numbers& cells, const CellPlan& plan,
              std::vector<Cell> changed)
        : layer_(&layer),
          data_(&data),
          cells_(&cells),
          plan_(&plan),
          changed_(std::move(changed)),
          covered_(changed_.size()) {}

    void save() {
        if (data_->chunked && data_->holder) return save_chunks();
        const std::vector<Cell> inside =
            data_->blocks.empty() ? std::vector<Cell>() : changes_in(data_->blocks.front().area);
        if (inside.size() == changed_.size())
            save_block(data_->blocks.front(), inside);
        else
            rewrite_cells(*layer_, *cells_, *plan_);
    }

private:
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
        for (const CellBlock& block : data_->blocks) {
            const std::vector<Cell> inside = changes_in(block.area);
            if (!inside.empty() && !holds_tiles(*cells_, block.area)) continue;
            if (!inside.empty()) save_block(block, inside);
            kept.push_back(block);
        }
        std::set<CellRect, decltype(&in_reading_order)> fresh(in_reading_order);
        for (std::size_t i = 0; i < changed_.size(); ++i)
            if (!covered_[i]) fresh.insert(plan_->chunk_at(changed_[i]));
        if (fresh.empty() && kept.size() == data_->blocks.size()) return;

        std::vector<ElementEdit::Item> items;
        CellRect bounds;
        auto next = fresh.begin();
        const auto add_new_before = [&](const CellBlock* block) {
            for (; next != fresh.end() && (!block || in_reading_order(*next, block->area)); ++next) {
                items.emplace_back(chunk_markup(*cells_, *next, *plan_, data_->holder.syntax()));
                bounds = bounds.united(*next);
            }
        };
        for (const CellBlock& block : kept) {
            add_new_before(&block);
            items.emplace_back(block.element);
            bounds = bounds.united(block.area);
        }
        add_new_before(nullptr);
        if (data_->holder.is_xml()) {
            ElementEdit holder(layer_->splicer(), data_->holder);
            holder.set_list(lists::chunks, items);
            return holder.apply();
        }
        layer_->set_list(lists::chunks, items, true);
        if (!layer_->element().has("startx")) return;
        for (const Property& bound : chunk_bounds(bounds)) layer_->set(bound.name, bound.value);
    }

    void save_block(const CellBlock& block, const std::vector<Cell>& changed) {
        Splicer& splicer = layer_->splicer();
        const auto index_of = [&](Cell cell) {
            return static_cast<std::size_t>(cell.y - block.area.y) * block.area.width + (cell.x - block.area.x);
        };
        if (plan_->format.encoding == CellEncoding::base64) {
            save_base64(block);
        } else if (plan_->format.encoding == CellEncoding::csv) {
            const std::vector<TextSpan> numbers = number_spans(splicer.source(), block);
            if (std::ssize(numbers) != block.area.size().area())
                refuse_edit(block.element.place(), "cells written this way");
            for (const Cell cell : changed) splicer.replace(numbers[index_of(cell)], std::to_string(cells_->at(cell)));
        } else {
            const std::vector<Element> tiles = block.element.list(lists::tiles);
            const bool spells_zero =
                std::ranges::any_of(tiles, [](const Element& tile) { return tile.text("gid") == "0"; });
            for (const Cell cell : changed) {
                const pugi::xml_node tile = tiles.at(index_of(cell)).xml();
                if (cells_->at(cell) == 0 && !spells_zero)
                    remove_attribute(splicer, tile, "gid");
                else
                    set_attribute(splicer, tile, "gid", std::to_string(cells_->at(cell)));
            }
        }
    }

    void save_base64(const CellBlock& block) {
        const std::string_view source = layer_->splicer().source();
        const bool xml = block.element.is_xml();
        const TextSpan whole = xml ? content_span(source, block.element.xml()) : block.element.json()["data"].span();
        std::string_view old = xml ? trim(whole.in(source)) : TextSpan{whole.begin + 1, whole.end - 1}.in(source);
        // Comments before and after the text stay.
        while (old.starts_with("<!--")) old = trim(old.substr(old.find("-->") + 3));
        while (old.ends_with("-->")) old = trim(old.substr(0, old.rfind("<!--")));

        std::string text = base64_cells(*cells_, block.area, plan_->format);
        // Of gzip's header, the time and the kind of system are the file's own.
        if (old.starts_with("H4sIA") && text.starts_with("H4sIA") && plan_->format.compression == Compression::gzip) {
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
        layer_->splicer().replace({begin, begin + old.size()}, std::move(text));
    }

    ElementEdit* layer_;
    const LayerData* data_;
    const Numbers* cells_;
    const CellPlan* plan_;
    std::vector<Cell> changed_;
    std::vector<bool> covered_;  ///< For each changed cell, whether a block has been found that holds it.
};

}  // namespace

void save_cells(ElementEdit& layer, const LayerData& data, const Numbers& before, const CellPlan& plan_before,
                const Numbers& now, const CellPlan& plan) {
    const auto essentials = [](const CellPlan& one) {
        return std::tuple(one.format.encoding, one.format.compression, one.endless,
                          one.endless ? CellRect{} : one.bounds);
    };
    const bool is_replanned = essentials(plan) != essentials(plan_before);
    std::vector<Cell> changed = is_replanned ? std::vector<Cell>() : now.differences(before);
    const auto fits = [&](Cell cell) { return plan.bounds.contains(cell) || now.at(cell) == 0; };
    if (!plan.endless &&
        !(is_replanned ? plan.bounds.united(now.used_bounds()) == plan.bounds : std::ranges::all_of(changed, fits)))
        refuse_edit(layer.element().place(), "a tile outside its layer");
    CellRect touched;
    for (const Cell cell : changed) touched = touched.united(CellRect::at(cell, {1, 1}));
    check_reach({.cell = plan.cell}, touched, layer.element().place());
    if (is_replanned)
        rewrite_cells(layer, now, plan);
    else if (!changed.empty())
        CellSaver(layer, data, now, plan, std::move(changed)).save();
}

}  // namespace tw::tiled
