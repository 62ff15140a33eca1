// Everything that is wrong with a map, a mod or a project.
//
//     tw::Loader loader;
//     for (const tw::Finding& finding : tw::check_files({mod}, loader).findings) report(finding);
#pragma once

#include <cstddef>
#include <vector>

#include <tilewright/core/parallel.hpp>
#include <tilewright/formats/loader.hpp>

namespace tw {

struct CheckOptions {
    /// Of findings that say the same in one file, this many are kept and the rest are counted. 0 keeps them all.
    std::size_t most_repeats = 3;
    Progress progress;  ///< Called from one thread at a time. If it cancels, the files that are left are skipped.
};

struct CheckReport {
    Findings findings;  ///< By file, then by line.
    std::size_t files = 0;

    std::size_t count(Severity severity) const;
};

/// Checks files, and whatever the loader recognises in folders and zips, on all cores. A file that cannot be opened
/// is an error among the findings.
CheckReport check_files(const std::vector<File>& paths, Loader& loader, const CheckOptions& options = {});

/// One open document as it is now, edits included. Links to other maps are not followed.
Findings check_document(const Document& document, const CheckOptions& options = {});

}  // namespace tw
