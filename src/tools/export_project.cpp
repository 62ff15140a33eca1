#include <atomic>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include <tilewright/tools/export.hpp>
#include <tilewright/world/sheet_problems.hpp>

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

void export_project(const Project& project, Loader& loader, const std::string& folder, const std::string& extension,
                    const MapExporter& export_map, const ExportReport& report, const Progress& progress) {
    const std::vector<std::string> names = picture_names(project, extension);
    std::mutex mutex;
    std::size_t done = 0;
    std::atomic<bool> cancelled = false;
    parallel_for(names.size(), [&](std::size_t i) {
        if (cancelled) return;
        const File& file = project.maps[i].file;
        const Result<Exported> outcome = loader.open(file).and_then(
            [&](const DocumentPtr& document) { return export_map(*document, folder + "/" + names[i]); });
        const std::scoped_lock lock(mutex);
        report(file, outcome);
        if (progress && !progress(static_cast<double>(++done) / static_cast<double>(names.size()))) cancelled = true;
    });
}

std::vector<File> sources_of(const Document& document) {
    std::vector<File> sources = document.dependencies();
    sources.push_back(document.file());
    for (const SheetPtr& sheet : sheets_of(document.map()))
        if (sheet->file()) sources.push_back(*sheet->file());
    return sources;
}

bool is_one_of(const std::string& path, const std::vector<File>& files) {
    const Result<File> present = File::open(path);
    return present && std::ranges::any_of(files, [&](const File& file) { return same_file(file, *present); });
}

Result<> guard_sources(const Document& document, const std::string& path) {
    if (!is_one_of(path, sources_of(document))) return {};
    return fail("would-overwrite", {path},
                fmt::format("{} is drawn from this file, so it is not overwritten", document.file().name()),
                "Choose another name.");
}

}  // namespace tw
