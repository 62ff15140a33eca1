// Rules that are drawn in maps of their own, each as what it finds and what it then places: Tiled's automapping.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <tilewright/formats/document.hpp>

namespace tw {

class DrawnRules {
public:
    struct Page {
        File file;
        std::shared_ptr<const Map> map;
        std::vector<std::string> finding_layers;  ///< Names of layers of `map`, like the next.
        std::vector<std::string> placing_layers;
    };
    struct Rule {
        std::size_t page = 0;
        CellRect cells;  ///< In its page's map.
    };
    /// The last rule to write a cell of a layer.
    struct Winner {
        std::size_t rule = 0;
        std::string layer;
        bool is_current = true;  ///< False if the cell holds another tile, so that running the rules would change it.
    };

    /// Those of the document's project, as their files are now. They are empty if it has none.
    [[nodiscard]] static Result<DrawnRules> of(const Document& document);

    const std::vector<Page>& pages() const { return pages_; }
    /// In the order in which they run.
    const std::vector<Rule>& rules() const { return rules_; }
    /// One for each layer whose cell the rules would write if they ran on the map as it is. It changes nothing.
    [[nodiscard]] Result<std::vector<Winner>> winners(const Map& map, Cell cell) const;

private:
    struct Compiled;

    std::vector<Page> pages_;
    std::vector<Rule> rules_;
    std::shared_ptr<const Compiled> compiled_;
};

}  // namespace tw
