#include <tilewright/tools/site.hpp>

#include <atomic>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "../titled_project.hpp"
#include "catalogue.hpp"
#include "page_files.hpp"
#include "pyramid.hpp"

namespace tw {

namespace site {

namespace {

void expect_drawable(Rect canvas) {
    if (canvas.empty()) refuse("empty-picture", {}, "there is nothing to draw: the picture would have no pixels");
    if (canvas.size().area() > limits::picture_pixels)
        refuse("too-large", {},
               fmt::format("the picture would be {}x{}; the limit is {} pixels", canvas.width, canvas.height,
                           limits::picture_pixels));
}

class SiteJob {
public:
    SiteJob(const File& input, Loader& loader, const SiteOptions& options)
        : loader_(&loader),
          options_(&options),
          is_single_(!input.is_folder()),
          project_(titled_project(input, loader)),
          catalogue_(project_),
          outputs_(options.saving.force),
          findings_(project_.maps.size()) {}

    Site write(const std::string& folder) {
        outputs_.protect(options_->saving.inputs);
        write_page_files(outputs_, folder);
        require(outputs_.fill_folder(picture_target(folder + "/tiles", folder), [&](const FolderSink& sink) {
            parallel_for(project_.maps.size(), [&](std::size_t index) { add_map(index, sink); });
        }));
        if (maps_ == 0) refuse(findings_.front().back());
        write_page_file(outputs_, folder, "maps.js", catalogue_.script(options_->title.value_or(project_.name)));

        Site done{require(outputs_.commit()).front(), maps_, tiles_};
        std::set<std::string> said;
        for (const Findings& some : findings_)
            for (const Finding& finding : some)
                if (said.insert(to_string(finding)).second) done.findings.push_back(finding);
        return done;
    }

private:
    /// A map that cannot be read or drawn does not stop the others, but a failed write does.
    void add_map(std::size_t index, const FolderSink& sink) {
        const File& file = project_.maps[index].file;
        Findings& findings = findings_[index];
        outputs_.protect({file});
        const Result<> outcome = attempt([&] {
            const DocumentPtr document = require(loader_->open(file));
            findings = document->findings();
            require(expect_map(*document));
            expect_drawable(document->map().canvas);
            outputs_.protect(sources_of(*document));
            Scene scene(document->map(), options_->scene);
            const std::string prefix = is_single_ ? "" : catalogue_.id_of(index) + "/";
            tiles_ += write_pyramid(scene, prefix, sink, is_single_ ? options_->progress : Progress{});
            catalogue_.add(index, document->map(), "tiles/" + prefix, *options_);
            findings.append_range(scene.problems());
            ++maps_;
        });
        if (!outcome && (outcome.error().code == "unwritable-file" || outcome.error().code == "cancelled"))
            refuse(outcome.error());
        if (!outcome) findings.push_back(outcome.error());
        for (Finding& finding : findings)
            if (finding.place.file.empty()) finding.place.file = file.display();

        const std::scoped_lock lock(mutex_);
        const double done = static_cast<double>(++finished_) / static_cast<double>(project_.maps.size());
        if (options_->progress && !options_->progress(done)) refuse("cancelled", {}, "cancelled");
    }

    Loader* loader_;
    const SiteOptions* options_;
    bool is_single_;
    Project project_;
    Catalogue catalogue_;
    Outputs outputs_;
    std::vector<Findings> findings_;
    std::atomic<std::size_t> maps_ = 0;
    std::atomic<std::size_t> tiles_ = 0;
    std::mutex mutex_;
    std::size_t finished_ = 0;
};

}  // namespace

}  // namespace site

Result<Site> write_site(const File& input, Loader& loader, const std::string& folder, const SiteOptions& options) {
    return attempt([&] {
        if (folder.empty()) refuse("usage", {}, "the site needs a folder");
        return site::SiteJob(input, loader, options).write(folder.substr(0, folder.find_last_not_of('/') + 1));
    });
}

}  // namespace tw
