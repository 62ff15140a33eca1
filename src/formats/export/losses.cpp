#include "losses.hpp"

#include <tilewright/core/text.hpp>

namespace tw::exporting {

void Losses::add(Severity severity, const std::string& what, const std::string& name) {
    std::set<std::string>& names = names_[{severity, what}];
    if (!name.empty()) names.insert(name);
}

Findings Losses::findings(const std::string& file) const {
    Findings found;
    for (const auto& [loss, names] : names_)
        found.push_back({loss.first,
                         "not-carried-over",
                         {file},
                         names.empty() ? loss.second : loss.second + ": " + listed({names.begin(), names.end()})});
    return found;
}

}  // namespace tw::exporting
