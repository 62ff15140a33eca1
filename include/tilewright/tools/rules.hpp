// Running a map's own rules as one job: LDtk's auto-layers, or Tiled's automapping.
#pragma once

#include <tilewright/formats/document.hpp>

namespace tw {

struct RulesOutcome {
    bool has_rules = false;
    bool changed = false;  ///< Whether a save would now write other bytes than before.
    Findings notes;        ///< What is odd about the rules, but did not stop them.
};

/// Changes the document, but not its files. If it fails, the document is as it was.
[[nodiscard]] Result<RulesOutcome> run_rules(Document& document, const RuleRun& run = {});

}  // namespace tw
