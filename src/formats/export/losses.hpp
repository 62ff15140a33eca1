#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>

#include <tilewright/core/finding.hpp>

namespace tw::exporting {

/// What could not be carried over. Each kind of loss is told once, with the names of all that it concerns.
class Losses {
public:
    void add(Severity severity, const std::string& what, const std::string& name = {});
    Findings findings(const std::string& file) const;

private:
    std::map<std::pair<Severity, std::string>, std::set<std::string>, std::greater<>> names_;
};

}  // namespace tw::exporting
