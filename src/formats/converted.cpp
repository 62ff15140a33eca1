#include <tilewright/formats/converted.hpp>

#include <algorithm>
#include <functional>

#include <tilewright/core/text.hpp>

namespace tw {

void Losses::add(Severity severity, const std::string& what, const std::string& name, int line) {
    Concerned& concerned = losses_.try_emplace({severity, what}, line).first->second;
    if (!name.empty()) concerned.names.insert(name);
}

Findings Losses::findings(const std::string& file) const {
    Findings found;
    for (const auto& [loss, concerned] : losses_) {
        const auto& [line, names] = concerned;
        found.push_back({loss.first,
                         code_,
                         {file, line},
                         names.empty() ? loss.second : loss.second + ": " + listed({names.begin(), names.end()})});
    }
    std::ranges::stable_sort(found, std::greater{}, &Finding::severity);
    return found;
}

}  // namespace tw
