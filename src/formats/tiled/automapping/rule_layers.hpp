// What the layers and properties of a rule map mean.
#pragma once

#include "rule_map.hpp"

namespace tw::tiled::automap {

struct InputLayer {
    const CellStore<Tile>* tiles = nullptr;
    bool is_negated = false;
    bool wants_gaps_empty = false;
    std::uint32_t mask = ~0U;
};

struct InputIndex {
    std::string name;
    std::vector<std::vector<InputLayer>> by_input;
};

struct OutputIndex {
    std::string name;
    double weight = 1;
    std::vector<Output::Part> layers;
};

struct OptionArea {
    CellRect cells;
    const Properties* properties = nullptr;
};

/// Borrows the rule map's layers.
struct RuleLayers {
    std::vector<InputIndex> inputs;
    std::vector<OutputIndex> outputs;
    std::vector<const CellStore<Tile>*> input_regions;  ///< Only legacy rules have these two.
    std::vector<const CellStore<Tile>*> output_regions;
    RuleOptions usual_options;
    std::vector<OptionArea> option_areas;
};

/// Also fills in the rule map's own options, inputs, targets and findings.
RuleLayers sort_layers(RuleMap& rules, const std::vector<Place>& places);

/// False if the property is no option of a rule.
bool take_option(RuleOptions& options, const Property& property);

}  // namespace tw::tiled::automap
