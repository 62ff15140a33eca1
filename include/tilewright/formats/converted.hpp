// What a conversion gives, and how it keeps count of what it loses.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include <tilewright/core/output_file.hpp>

namespace tw {

struct Converted {
    WrittenFiles files;  ///< The main one first.
    Findings losses;     ///< What the target cannot hold, and art that had to be stood in for.
};

/// What could not be carried over. Each kind of loss is told once, with the names of all that it concerns.
class Losses {
public:
    explicit Losses(std::string code = "not-carried-over") : code_(std::move(code)) {}

    void add(Severity severity, const std::string& what, const std::string& name = {}, int line = 0);
    /// The gravest first.
    Findings findings(const std::string& file) const;

private:
    struct Concerned {
        int line = 0;  ///< Of the first.
        std::set<std::string> names;
    };
    std::string code_;
    std::map<std::pair<Severity, std::string>, Concerned> losses_;
};

}  // namespace tw
