#include "open_map.hpp"

#include <tilewright/render/renderer.hpp>
#include <tilewright/tools/check.hpp>

#include "parts/look.hpp"

namespace tw::editor {

namespace {

void add_new(Findings& all, const Findings& more) {
    for (const Finding& finding : more)
        if (!std::ranges::contains(all, finding)) all.push_back(finding);
}

/// Reads the map anew from its bytes, so that the author can go on painting meanwhile.
Findings check_copy(const File& map, const std::vector<File>& dependencies, const LoadOptions& options) {
    Loader loader(options);
    std::vector<File> files{map};
    for (const File& source : dependencies)
        if (const Result<DocumentPtr> served = loader.open(source); served && !(*served)->has_map())
            files.push_back(map.parent().find(source.path_from(map.parent())).value_or(source));
    return check_files(files, loader, {.most_repeats = 20}).findings;
}

Size overview_size(Size canvas) {
    const double scale = std::min(1.0, 512.0 / std::max({canvas.width, canvas.height, 1}));
    return {std::max(1, floor_to_int(canvas.width * scale)), std::max(1, floor_to_int(canvas.height * scale))};
}

}  // namespace

OpenMap::OpenMap(Origin origin, ProjectPtr project, std::unique_ptr<Session> session)
    : origin_(std::move(origin)), project_(std::move(project)), session_(std::move(session)), toolbox_(*session_) {
    watcher_.on_change = [this] { return take_in_changed_files(); };
    // Saving changes the map's own file too, which is no news.
    own_watcher_.on_change = [this] {
        return (!fault_ && !conflict_ && !session_->changed_on_disk()) || take_in_changed_files();
    };
    own_watcher_.watch({session_->file()});
    rest_.setSingleShot(true);
    QObject::connect(&rest_, &QTimer::timeout, [this] {
        if (toolbox_.is_dragging()) {
            rest_.start(100);
            return;
        }
        toolbox_.without_preview([this] { start_survey(); });
    });
}

Changes OpenMap::update() {
    const Changes changes = session_->take_changes();
    if (changes.choice || changes.sources) toolbox_.suit_brush();
    if (changes.sources || (changes.steps && changes.structure)) watcher_.watch(session_->sources());
    if (changes.steps && merging_) merging_->follow_history();
    if (changes.steps && conflict_) conflict_ = session_->changed_on_disk();
    if (changes.steps && !session_->is_modified()) recovery_.discard();
    // The wait is not begun again by each stroke, or steady painting would never be kept safe.
    if (changes.sources || (changes.steps && !rest_.isActive())) rest_.start(changes.sources ? 0 : 600);
    return changes;
}

bool OpenMap::take_in_changed_files() {
    if (toolbox_.is_dragging()) return false;
    const bool own_file = session_->changed_on_disk();
    conflict_ = own_file && session_->is_modified();
    if (own_file && !conflict_) merging_.reset();
    const Result<> read = own_file && !conflict_ ? session_->revert() : session_->reload();
    fault_ = read ? std::nullopt : std::optional(read.error());
    on_news();
    return true;
}

void OpenMap::reload() {
    const Result<> read =
        origin_.load_options().and_then([&](LoadOptions options) { return session_->reload(std::move(options)); });
    fault_ = read ? std::nullopt : std::optional(read.error());
    on_news();
}

Result<> OpenMap::begin_merging(Versions versions) {
    return attempt([&] { merging_.emplace(*session_, std::move(versions)); });
}

void OpenMap::abandon() {
    rest_.stop();
    recovery_.discard();
}

void OpenMap::start_survey() {
    Result<UnsavedWork> work = session_->unsaved_work();
    Findings known;
    if (const Result<> kept = work && session_->is_modified() ? recovery_.write(origin_, *work) : Result<>(); !kept)
        known.push_back(kept.error());
    survey_.start([this, work = std::move(work), known, map = session_->map(), look = session_->scene_options(),
                   file = session_->file(), options = session_->options(),
                   dependencies = session_->document().dependencies()] {
        const Scene scene(map, look);
        const QImage overview = qt(render_image(scene, {.area = map.canvas}, overview_size(map.canvas.size())));
        Findings found = known;
        add_new(found, work ? check_copy(work->seen_at(file), dependencies, options) : Findings{work.error()});
        // Drawing tells of stock art once more, and as an error.
        Findings undrawn = scene.problems();
        if (std::ranges::contains(found, missing_stock_art, &Finding::code))
            std::erase_if(undrawn, [](const Finding& finding) { return finding.code == missing_stock_art; });
        add_new(found, undrawn);
        std::ranges::stable_sort(found, std::greater{}, &Finding::severity);
        return [this, overview, found] {
            overview_ = overview;
            problems_ = found;
            on_news();
        };
    });
}

}  // namespace tw::editor
