#include <atomic>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include <tilewright/tools/export.hpp>

namespace tw {

namespace {

/// Maps whose names differ only in their extensions keep those, so that no picture replaces another.
std::vector<std::string> picture_names(const Project& project, const std::string& extension) {
    std::vector<std::string> names;
    std::map<std::string, int> uses;
    for (const Project::Entry& entry : project.maps) {
        const std::string path = entry.file.path_from(project.root);
        names.push_back(path.substr(0, path.size() - entry.file.name().size()) + entry.file.stem());
        ++uses[fold_case(names.back())];
    }
    std::map<std::string, int> taken;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (uses[fold_case(names[i])] > 1) names[i] = project.maps[i].file.path_from(project.root);
        if (const int earlier = taken[fold_case(names[i])]++; earlier > 0) names[i] += fmt::format("-{}", earlier + 1);
        names[i] += extension;
    }
    return names;
}

}  // namespace

Result<> export_project(const Project& project, Loader& loader, const std::string& folder, const std::string& extension,
                        const MapExporter& export_map, const ExportReport& report, const Progress& progress,
                        const SaveOptions& saving) {
    const std::vector<std::string> names = picture_names(project, extension);
    Outputs outputs(saving.force);
    outputs.protect(saving.inputs);
    for (const Project::Entry& entry : project.maps) outputs.protect({entry.file});

    std::vector<Result<Exported>> outcomes(names.size());
    std::mutex mutex;
    std::size_t done = 0;
    std::atomic<bool> cancelled = false;
    parallel_for(names.size(), [&](std::size_t i) {
        if (cancelled) return;
        outcomes[i] = loader.open(project.maps[i].file).and_then([&](const DocumentPtr& document) {
            outputs.protect(sources_of(*document));
            return export_map(*document, outputs, picture_target(folder + "/" + names[i], folder));
        });
        const std::scoped_lock lock(mutex);
        if (progress && !progress(static_cast<double>(++done) / static_cast<double>(names.size()))) cancelled = true;
    });
    if (cancelled) return fail("cancelled", {}, "cancelled");

    const std::map<std::string, Finding> refused = outputs.withdraw_refused();
    if (const Result<WrittenFiles> written = outputs.commit(); !written) return std::unexpected(written.error());
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto why = outcomes[i] ? refused.find(outcomes[i]->path) : refused.end();
        report(project.maps[i].file, why == refused.end() ? outcomes[i] : std::unexpected(why->second));
    }
    return {};
}

}  // namespace tw
