#include "project_copy.hpp"

#include <algorithm>
#include <deque>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/core/unique_names.hpp>
#include <tilewright/world/sheet_problems.hpp>

#include "../format.hpp"
#include "built_in.hpp"
#include "documents.hpp"
#include "references.hpp"

namespace tw::tiled {

namespace {

bool is_tiled_file(const File& file, const LoadOptions& options) {
    const Format* format = recognise(file, options).format;
    return format && format->open == open_tiled;
}

class ProjectCopier {
public:
    /// What lies below `root` keeps its place, below `prefix`.
    ProjectCopier(File root, std::string prefix, Loader& loader)
        : root_(std::move(root)), prefix_(std::move(prefix)), loader_(&loader) {}

    /// Its path in the copy. The first time, it is also put down to be copied.
    std::string place_of(const File& file) {
        const auto [known, is_new] = places_.try_emplace(file.identity());
        if (!is_new) return known->second;
        waiting_.push_back(file);
        if (is_below_root(file)) {
            // Only to keep it from a file that comes from outside.
            names_.claim(known->second = prefix_ + file.path_from(root_));
            return known->second;
        }
        if (file.extension() != ".tiled-project")
            return known->second = names_.claim("outside/" + file.stem(), file.name().substr(file.stem().size()));
        note({Severity::note,
              "not-carried-over",
              {file.display()},
              "the paths in this file are copied as they are, and may not lead from the new folder"});
        return known->second = names_.claim(file.name());
    }

    ProjectCopy write(const std::string& folder, Outputs& outputs) {
        for (; !waiting_.empty(); waiting_.pop_front()) {
            const File file = waiting_.front();
            const std::string place = place_of(file);
            copy_.has_project_file |= file.extension() == ".tiled-project";
            outputs.protect({file});
            std::string bytes = require(file.read());
            if (is_tiled_file(file, loader_->options())) bytes = with_paths_followed(file, place, std::move(bytes));
            require(outputs.write(Target::companion(folder + '/' + place, folder), bytes));
        }
        return std::move(copy_);
    }

private:
    bool is_below_root(File file) const {
        while (file != root_ && !file.is_top()) file = file.parent();
        return file == root_;
    }

    /// A map may name any file on the disk, and the copy may be published. So from outside come only maps and art.
    bool may_copy(const File& file) {
        if (file == built_in_tileset()) return false;
        if (is_below_root(file) || file.extension() == ".tiled-project" || is_tiled_file(file, loader_->options()) ||
            probe_image(file.read().value_or(""), {}))
            return true;
        note({Severity::note,
              "not-carried-over",
              {file.display()},
              "this file lies outside the project and is neither Tiled's nor a picture, so it is not copied"});
        return false;
    }

    void note(const Finding& finding) {
        if (!std::ranges::contains(copy_.findings, finding)) copy_.findings.push_back(finding);
    }

    /// A file that cannot be read is copied as it is.
    std::string with_paths_followed(const File& file, const std::string& place, std::string bytes) {
        const Result<std::string> changed = loader_->open(file, bytes).and_then([&](const DocumentPtr& document) {
            for (const Finding& finding : document->findings()) note(finding);
            // Patterns and names without an extension lead to files that no path spells out.
            for (const File& other : document->dependencies())
                if (may_copy(other)) place_of(other);
            for (const SheetPtr& sheet : sheets_of(document->map())) {
                if (sheet->is_stand_in()) note(sheet_problems({sheet}).front());
                if (sheet->file() && is_below_root(*sheet->file())) place_of(*sheet->file());
            }
            return document->with_paths_changed({file, bytes},
                                                [&](std::string_view path) { return followed(file, place, path); });
        });
        if (!changed) note(changed.error());
        return changed.value_or(std::move(bytes));
    }

    std::string followed(const File& holder, const std::string& place, std::string_view path) {
        const std::optional<File> named =
            trim(path).empty() ? std::nullopt : find_named_file(holder, path, loader_->options());
        if (!named || named->is_folder() || !may_copy(*named)) return std::string(path);
        const std::filesystem::path home = native_path(place).parent_path();
        const std::filesystem::path target = native_path(place_of(*named));
        const bool still_leads = (home / native_path(path)).lexically_normal() == target;
        return still_leads ? std::string(path) : generic_path(target.lexically_relative(home));
    }

    File root_;
    std::string prefix_;
    Loader* loader_;
    std::map<std::string, std::string> places_;  ///< By identity.
    UniqueNames names_;
    std::deque<File> waiting_;
    ProjectCopy copy_;
};

}  // namespace

std::optional<ProjectCopy> copy_project(const File& input, const Project& project, Loader& loader,
                                        const std::string& folder, Outputs& outputs) {
    const auto is_tiled = [&](const Project::Entry& map) { return is_tiled_file(map.file, loader.options()); };
    if (!std::ranges::all_of(project.maps, is_tiled)) return std::nullopt;
    if (!input.is_folder()) {
        require(expect_map(*require(loader.open(input))));
        ProjectCopier copier(input.parent(), "maps/", loader);
        copier.place_of(input);
        return copier.write(folder, outputs);
    }
    if (same_file(input, File::at(folder)))
        refuse("usage", {folder}, "these maps are a Tiled project already", "Name another folder for a copy.");
    ProjectCopier copier(input, "", loader);
    const std::string earlier_copy = File::at(folder).identity() + '/';
    for (const File& file : input.files_below())
        if (!file.identity().starts_with(earlier_copy) || input.identity().starts_with(earlier_copy))
            copier.place_of(file);
    return copier.write(folder, outputs);
}

}  // namespace tw::tiled
