#include <tilewright/tools/check.hpp>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include <tilewright/nav/objects.hpp>
#include <tilewright/world/sheet_problems.hpp>

#include "links.hpp"
#include "workshop/blocks.hpp"

namespace tw::checking {

namespace {

template <class T>
void append(std::vector<T>& all, std::vector<T> more) {
    std::ranges::move(more, std::back_inserter(all));
}

/// Only sheets that are known to be stand-ins: decoding the others would cost more than all the rest of a check.
std::vector<SheetPtr> stand_ins_of(const Map& map) {
    std::vector<SheetPtr> sheets = sheets_of(map);
    std::erase_if(sheets, [](const SheetPtr& sheet) { return !sheet->is_stand_in(); });
    return sheets;
}

/// Art that the map's own engine does have is no fault of the map.
Findings art_findings(const std::vector<SheetPtr>& stand_ins) {
    Findings found = sheet_problems(stand_ins);
    for (Finding& finding : found)
        if (finding.code.contains("stock") || finding.code == "unsupported-art") finding.severity = Severity::note;
    return found;
}

Findings own_findings(const Document& document) {
    Findings found = document.findings();
    const Result<Findings> checked = attempt([&] { return document.check(); });
    append(found, checked ? *checked : Findings{checked.error()});
    for (Finding& finding : found)
        if (finding.place.file.empty()) finding.place.file = document.file().display();
    return found;
}

std::string short_place(const Place& place) {
    std::string text = place.room;
    if (place.cell) text += fmt::format("{}{},{}", text.empty() ? "" : " ", place.cell->x, place.cell->y);
    if (text.empty() && place.line > 0) text = fmt::format("line {}", place.line);
    return text;
}

/// Sorts, drops what was said twice, and folds each long run of one complaint into the last one that is kept.
Findings tidied(Findings found, std::size_t most_repeats) {
    std::set<std::string> said;
    std::erase_if(found, [&](const Finding& finding) { return !said.insert(to_string(finding)).second; });
    std::ranges::stable_sort(found, {},
                             [](const Finding& finding) { return std::tie(finding.place.file, finding.place.line); });
    if (most_repeats == 0) return found;

    using Complaint = std::tuple<std::string_view, Severity, std::string_view, std::string_view>;
    std::map<Complaint, std::vector<std::size_t>> groups;
    for (std::size_t i = 0; i < found.size(); ++i)
        groups[{found[i].place.file, found[i].severity, found[i].code, found[i].message}].push_back(i);
    std::vector<bool> folded(found.size());
    std::vector<std::string> endings(found.size());
    for (const auto& [complaint, members] : groups) {
        if (members.size() <= most_repeats + 1) continue;
        const std::span rest = std::span(members).subspan(most_repeats);
        for (const std::size_t index : rest) folded[index] = true;
        const std::string last = short_place(found[rest.back()].place);
        endings[members[most_repeats - 1]] =
            fmt::format(" (and {} more like it{}{})", rest.size(), last.empty() ? "" : ", the last at ", last);
    }
    Findings kept;
    for (std::size_t i = 0; i < found.size(); ++i)
        if (!folded[i]) kept.emplace_back(std::move(found[i])).message += endings[i];
    return kept;
}

/// A file to be checked, and what came of it.
struct Job {
    File file;
    std::size_t path = 0;  ///< Which of the paths that were named it lies in.
    Findings findings;
    std::vector<SheetPtr> stand_ins;
    DocumentPtr document;  ///< Kept only for its links, or a folder of large maps would all be in memory at once.
};

void check(Job& job, Loader& loader) {
    Result<DocumentPtr> opened = loader.open(job.file);
    if (!opened) {
        job.findings =
            workshop::is_autotile_sheet(job.file) ? workshop::check_autotile_sheet(job.file) : Findings{opened.error()};
        return;
    }
    const Map& map = (*opened)->map();
    job.findings = own_findings(**opened);
    job.stand_ins = stand_ins_of(map);
    const auto concerns_links = [](const Object& object) { return !object.links.empty() || object.needs_visit; };
    const Traffic traffic = (*opened)->traffic();
    if (!traffic.transfers.empty() || !traffic.vehicle_maps.empty() ||
        !find_objects(map, map.grid, concerns_links).empty())
        job.document = std::move(*opened);
}

/// A project's sheets are checked through its tilesets, so loose ones count only where there is nothing else.
std::vector<File> files_in(const File& path, const Loader& loader) {
    if (!path.is_folder()) return {path};
    std::vector<File> files = loader.recognised_files(path);
    if (files.empty()) std::ranges::copy_if(path.files_below(), std::back_inserter(files), workshop::is_autotile_sheet);
    return files;
}

std::vector<Job> jobs_for(const std::vector<File>& paths, const Loader& loader, Findings& found) {
    std::vector<Job> jobs;
    std::set<std::string> seen;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const std::vector<File> files = files_in(paths[i], loader);
        if (files.empty())
            found.push_back({Severity::error,
                             "nothing-to-check",
                             {paths[i].display()},
                             "there are no maps, rules or tilesets here that Tilewright reads"});
        for (const File& file : files)
            if (seen.insert(file.resolved().identity()).second) jobs.push_back({file, i});
    }
    return jobs;
}

void run(std::vector<Job>& jobs, Loader& loader, const Progress& progress, CheckReport& report) {
    std::mutex mutex;
    std::atomic<bool> cancelled = false;
    parallel_for(jobs.size(), [&](std::size_t index) {
        if (cancelled) return;
        check(jobs[index], loader);
        const std::scoped_lock lock(mutex);
        ++report.files;
        if (progress && !progress(static_cast<double>(report.files) / static_cast<double>(jobs.size())))
            cancelled = true;
    });
}

/// Only a folder can be taken to hold every entrance to its maps.
Findings link_findings(const std::vector<File>& paths, const std::vector<Job>& jobs, Loader& loader) {
    std::vector<std::vector<const Document*>> maps(paths.size());
    for (const Job& job : jobs)
        if (job.document) maps[job.path].push_back(job.document.get());
    Findings found;
    for (std::size_t i = 0; i < paths.size(); ++i) append(found, check_links(maps[i], loader, paths[i].is_folder()));
    return found;
}

}  // namespace

}  // namespace tw::checking

namespace tw {

std::size_t CheckReport::count(Severity severity) const {
    return std::ranges::count(findings, severity, &Finding::severity);
}

CheckReport check_files(const std::vector<File>& paths, Loader& loader, const CheckOptions& options) {
    CheckReport report;
    Findings found;
    std::vector<checking::Job> jobs = checking::jobs_for(paths, loader, found);
    checking::run(jobs, loader, options.progress, report);

    std::vector<SheetPtr> stand_ins;
    for (checking::Job& job : jobs) {
        checking::append(found, std::move(job.findings));
        checking::append(stand_ins, std::move(job.stand_ins));
    }
    checking::append(found, checking::art_findings(stand_ins));
    checking::append(found, checking::link_findings(paths, jobs, loader));
    report.findings = checking::tidied(std::move(found), options.most_repeats);
    return report;
}

Findings check_document(const Document& document, const CheckOptions& options) {
    Findings found = checking::own_findings(document);
    checking::append(found, checking::art_findings(checking::stand_ins_of(document.map())));
    return checking::tidied(std::move(found), options.most_repeats);
}

}  // namespace tw
