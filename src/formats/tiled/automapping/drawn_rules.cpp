#include <tilewright/formats/drawn_rules.hpp>

#include <algorithm>

#include "../map_document.hpp"
#include "rule_list.hpp"
#include "run.hpp"

namespace tw {

struct DrawnRules::Compiled {
    std::vector<tiled::automap::RuleMapPtr> rule_maps;
    std::vector<std::size_t> first_rules;  ///< Of each, among all.
    int reach = 0;                         ///< How far a rule writes beyond what it reads.
};

Result<DrawnRules> DrawnRules::of(const Document& document) {
    return attempt([&] {
        DrawnRules drawn;
        const auto* own = dynamic_cast<const tiled::MapDocument*>(&document);
        const std::optional<File> list = own ? tiled::automap::find_rules(own->file(), own->loader()) : std::nullopt;
        if (!list) return drawn;
        Compiled compiled{tiled::automap::load_rules(*list, own->file(), own->loader())};
        for (const tiled::automap::RuleMapPtr& rule_map : compiled.rule_maps) {
            compiled.first_rules.push_back(drawn.rules_.size());
            for (const tiled::automap::Rule& rule : rule_map->rules) {
                const CellRect box = CellRect::at({}, rule.size).united(rule.output_box);
                drawn.rules_.push_back({drawn.pages_.size(), box.moved(rule.origin)});
                compiled.reach = std::max({compiled.reach, box.width - rule.size.width, box.height - rule.size.height});
            }
            Page& page =
                drawn.pages_.emplace_back(rule_map->file, std::shared_ptr<const Map>(rule_map, &rule_map->map));
            for (const Layer& layer : rule_map->map.layers) {
                const std::string name = fold_case(layer.name);
                if (name.starts_with("input") && !name.starts_with("inputnot"))
                    page.finding_layers.push_back(layer.name);
                if (name.starts_with("output")) page.placing_layers.push_back(layer.name);
            }
        }
        drawn.compiled_ = std::make_shared<const Compiled>(std::move(compiled));
        return drawn;
    });
}

Result<std::vector<DrawnRules::Winner>> DrawnRules::winners(const Map& map, Cell cell) const {
    return attempt([&] {
        std::vector<Winner> found;
        if (!compiled_) return found;
        const tiled::automap::Job job{.rule_maps = compiled_->rule_maps,
                                      .region = CellRect::at(cell, {1, 1}).grown(compiled_->reach),
                                      .watched = cell};
        const tiled::automap::Outcome outcome = run(map, job);
        for (const auto& [rule_map, rule, to] : outcome.watched_writes) {
            const auto number = static_cast<std::size_t>(rule - job.rule_maps[rule_map]->rules.data());
            const Tile shown = to->original() ? to->original()->cells()->tiles.at(cell) : Tile{};
            std::erase_if(found, [&, &name = to->target().name](const Winner& other) { return other.layer == name; });
            found.push_back({compiled_->first_rules[rule_map] + number, to->target().name, to->at(cell) == shown});
        }
        return found;
    });
}

}  // namespace tw
