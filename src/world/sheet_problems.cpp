#include <tilewright/world/sheet_problems.hpp>

#include <map>
#include <set>

namespace tw {

std::vector<SheetPtr> sheets_of(const Map& map) {
    std::vector<SheetPtr> sheets;
    for (const TilesetSlot& slot : map.tilesets) sheets.append_range(slot.tileset->sheets);
    for (const Layer& layer : map.layers)
        if (const auto* image = std::get_if<ImageLayer>(&layer.content); image && image->sheet)
            sheets.push_back(image->sheet);
    return sheets;
}

Findings sheet_problems(const std::vector<SheetPtr>& sheets) {
    std::map<std::string, std::pair<Finding, std::set<std::string>>> causes;
    for (const SheetPtr& sheet : sheets) {
        const std::optional<Finding>& problem = sheet->problem();
        if (!problem) continue;
        auto& [finding, names] = causes[to_string(*problem)];
        finding = *problem;
        // A picture that failed to decode is named by the finding's own place.
        if (sheet->is_stand_in()) names.insert(sheet->name());
    }
    Findings findings;
    for (auto& [text, cause] : causes) {
        auto& [finding, names] = cause;
        const bool named_already = names.size() == 1 && finding.message.contains(*names.begin());
        if (!names.empty() && !named_already) finding.message += ": " + listed({names.begin(), names.end()});
        findings.push_back(std::move(finding));
    }
    return findings;
}

}  // namespace tw
