#include <tilewright/tools/rules.hpp>

#include <algorithm>

#include <tilewright/world/history.hpp>

namespace tw {

Result<RulesOutcome> run_rules(Document& document, const RuleRun& run) {
    Result<RulesOutcome> outcome = attempt([&] {
        // What rules derive is not always in the records, so only the bytes tell whether anything changed.
        const Result<std::vector<EncodedFile>> before = document.encode();
        History history(document.map(), 0);
        Edit edit = history.begin("Run rules");
        if (!require(document.run_rules(edit, run))) return RulesOutcome{};
        const std::vector<EncodedFile> after = require(document.encode());
        edit.commit();
        const bool is_same = before && std::ranges::equal(*before, after, {}, &EncodedFile::bytes, &EncodedFile::bytes);
        return RulesOutcome{true, !is_same, edit.notes()};
    });
    if (!outcome && outcome.error().place.file.empty()) outcome.error().place.file = document.file().display();
    return outcome;
}

}  // namespace tw
