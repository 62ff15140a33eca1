#pragma once

#include <map>
#include <set>
#include <string>

#include <tilewright/core/text.hpp>

namespace tw {

/// Hands out names that differ in more than their letter case: `cave`, `cave-2` and so on.
class UniqueNames {
public:
    std::string claim(const std::string& word, const std::string& ending = {}) {
        std::string name = word + ending;
        for (int& repeats = repeats_[word]; !taken_.insert(fold_case(name)).second;)
            name = std::string(word).append("-").append(std::to_string(++repeats + 1)).append(ending);
        return name;
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, int> repeats_;
};

}  // namespace tw
