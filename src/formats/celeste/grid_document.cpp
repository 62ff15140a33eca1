#include <algorithm>

#include "../text/splice.hpp"
#include "checks.hpp"
#include "documents.hpp"
#include "records.hpp"
#include "tile_text.hpp"

namespace tw::celeste {

namespace {

constexpr Kind grid_kind{.name = "grid", .part = Part::map};

class GridDocument final : public CelesteDocument {
public:
    GridDocument(const File& source, std::string bytes, Loader& loader)
        : CelesteDocument(source),
          text_(require(decode_text(std::move(bytes), source.display()))),
          rows_(text_.utf8, TileText::Kind::grid) {
        require_plain_text();
        std::u32string used;
        CellBudget budget;
        rows_.write_to(written_, {}, used, budget, {source.display()});
        map() = Map::blank(tile_grid, rows_.size());
        map().name = source.stem();
        map().screen = screen_size;
        map().movement.side_view = true;

        const File& rule_file = *loader.options().rules;
        RuleSource rules = require(shared_rules(rule_file, loader));
        if (rules.rules->tilesets.empty() && rules.rules->errors.empty())
            refuse("not-a-rule-file", {rule_file.display()}, "this file has no Tileset elements");
        Assets assets(rule_file, loader);
        assets.findings = rules.rules->errors;
        assets.used_files.push_back(rule_file);
        AnimationBank animations(animations_near(rule_file, assets), assets, map());
        rules_ = std::make_shared<TerrainLayer>(
            TerrainSet(std::move(rules), Depth::foreground, std::move(used), assets, animations, map()),
            std::make_shared<const Layout>(Layout{map().cells}), Depth::foreground);
        rules_->add_to(map(), written_, nullptr);
        take_over(assets);
    }

    std::string kind() const override { return "character grid"; }
    Properties own_facts() const override { return {{"rules", rules_->rule_file().name}}; }
    Findings own_check() const override { return check_cells(*rules_, map(), file().display()); }

    std::vector<FieldSpec> fields_of(const Draft& draft, const Address& address) const override {
        std::vector<FieldSpec> fields = Schema::fields_of(draft, address);
        for (FieldSpec& field : fields) field.is_read_only = true;
        return fields;
    }
    std::string spell(const Record& /*record*/, std::uint32_t number) const override { return rules_->spell(number); }

    std::optional<Size> size_of(const Record& record) const override {
        if (&record.kind() != &grid_kind) return std::nullopt;
        return Size{static_cast<int>(record.number("width")), static_cast<int>(record.number("height"))};
    }

    void resize(Draft& draft, const Address& address, CellRect keep) const override {
        draft.set(address, "width", keep.width);
        draft.set(address, "height", keep.height);
        draft.crop(address / draft.at(address).children().front(), keep);
    }

private:
    Record read_records() const override {
        return Record(grid_kind, {{"width", rows_.size().width}, {"height", rows_.size().height}})
            .append(Record(kinds::layer, {{"name", "fg"}}).set_cells(written_));
    }

    std::vector<EncodedFile> write(const Revision& revision) const override {
        const Numbers& now = revision.after->children().front().cells();
        const Size size = *size_of(*revision.after);
        if (const CellRect used = now.used_bounds(); !used.empty() && !CellRect::at({}, size).contains(used))
            refuse("cannot-save", {file().display()}, "a tile lies outside the grid");
        const auto character = [&](Cell cell) { return now.at(cell); };
        std::string text;
        if (size == rows_.size()) {
            text = rows_.rewritten(now.differences(written_), character,
                                   rows_.is_ragged(size) && !rows_.has_trailing_air());
        } else {
            const std::string_view line_end = first_line_end(text_.utf8).value_or("\n");
            for (Cell cell; cell.y < size.height; ++cell.y, text += line_end)
                for (cell.x = 0; cell.x < size.width; ++cell.x) text += rules_->spell(character(cell));
        }
        return {{file(), encode_text({std::move(text), text_.encoding})}};
    }

    Binding bind(const Draft& draft, const Map& shown) const override {
        Binding binding;
        binding.layers[rules_->id()].planes = {{Address{} / draft.at({}).children().front(), shown.cells}};
        return binding;
    }

    void require_plain_text() const {
        const std::string name = file().display();
        const std::string& text = text_.utf8;
        if (rows_.size().empty()) refuse("not-a-map", {name}, "the grid has no cells");
        if (std::ranges::all_of(text, [](unsigned char c) { return c > 0 && c < 0x80; })) return;
        const std::string clean = to_utf8(to_utf32(text));
        const auto fault =
            std::min<std::size_t>(std::ranges::mismatch(text, clean).in1 - text.begin(), text.find('\0'));
        if (fault < text.size())
            refuse("bad-text", LineIndex(text, name).place(fault), "this is not UTF-8 text", "Save the grid as UTF-8.");
    }

    Text text_;
    TileText rows_;
    Characters written_;
    std::shared_ptr<TerrainLayer> rules_;
};

}  // namespace

DocumentPtr open_grid(const File& file, std::string bytes, Loader& loader) {
    return std::make_unique<GridDocument>(file, std::move(bytes), loader);
}

}  // namespace tw::celeste
