// Reading a session's map, saving it, and bringing unsaved work back.
#include <algorithm>
#include <ranges>
#include <utility>

#include <tilewright/world/shapes.hpp>
#include <tilewright/world/sheet_problems.hpp>

#include "session.hpp"

namespace tw::editor {

namespace {

DocumentPtr read_map(const LoadOptions& options, const File& file, std::string bytes) {
    DocumentPtr document = require(Loader(options).open(file, std::move(bytes)));
    require(expect_map(*document, "Open a map that uses it, or the folder of its project."));
    return document;
}

/// Refuses with the first thing that is wrong in `fresh` and was not in `old`.
void refuse_new_faults(const Document& old, const Document& fresh) {
    for (const Finding& finding : fresh.findings()) {
        const auto same = [&](const Finding& known) { return known.message == finding.message; };
        if (finding.severity == Severity::error && std::ranges::none_of(old.findings(), same)) throw Refusal(finding);
    }
    std::set<std::string> lost;
    std::set<std::string> stood_in;
    for (const SheetPtr& sheet : sheets_of(old.map())) {
        if (sheet->is_stand_in()) stood_in.insert(sheet->name());
        if (sheet->file() && !sheet->problem()) lost.insert(sheet->file()->identity());
    }
    const std::vector<SheetPtr> sheets = sheets_of(fresh.map());
    for (const SheetPtr& sheet : sheets)
        if (sheet->file() && lost.erase(sheet->file()->identity()) > 0 && sheet->problem())
            throw Refusal(*sheet->problem());
    for (const SheetPtr& sheet : sheets)
        if (!lost.empty() && sheet->is_stand_in() && !stood_in.contains(sheet->name()))
            throw Refusal(sheet_problems({sheet}).front());
}

}  // namespace

Result<std::unique_ptr<Session>> Session::open(const File& file, LoadOptions options,
                                               std::optional<std::string> bytes) {
    return attempt([&] {
        std::unique_ptr<Session> session(new Session(file, std::move(options)));
        session->start_from(bytes ? *bytes : require(file.read()));
        if (!bytes) return session;
        session->saved_revision_.reset();
        session->remember_on_disk(file);
        session->document_->on_disk()[file.identity()] = digest_of(require(file.read()));
        return session;
    });
}

void Session::start_from(std::string bytes) {
    DocumentPtr fresh = read_map(options_, file_, bytes);
    drop_draft();
    forget_picture();
    history_ = std::make_unique<History>(fresh->map());
    document_ = std::move(fresh);
    saved_revision_ = 0;
    on_disk_ = {{file_, digest_of(bytes)}};
    first_bytes_ = std::move(bytes);
    first_parts_.clear();
    changes_ = Changes::all();
    after_step();

    hidden_.clear();
    if (abilities_.layer_settings) return;
    for (const Layer& layer : map().layers) hidden_.insert(layer.name);
    for (const Layer& layer : map().layers)
        if (layer.visible) hidden_.erase(layer.name);
}

bool Session::changed_on_disk() const {
    return std::ranges::any_of(on_disk_, [](const auto& seen) {
        const Result<Digest> now = seen.first.read().transform(digest_of);
        return (now ? std::optional(*now) : std::nullopt) != seen.second;
    });
}

Result<WrittenFiles> Session::save(const SaveOptions& options) {
    drop_draft();
    return attempt([&] {
        std::vector<File> files;
        for (const EncodedFile& encoded : require(document_->encode())) {
            const File& file = files.emplace_back(encoded.file.seen_through(nullptr));
            if (file == file_ || records().files().contains(file.identity())) continue;
            const Result<std::string> present = file.read();
            first_parts_.try_emplace(file.identity(), present ? std::optional(*present) : std::nullopt);
        }
        WrittenFiles written = require(tw::save(*document_, options));
        for (const File& file : files) remember_on_disk(file);
        saved_revision_ = history_->revision();
        adopt_derived_tiles();
        after_step();
        return written;
    });
}

void Session::remember_on_disk(const File& file) {
    std::erase_if(on_disk_, [&](const auto& seen) { return seen.first == file; });
    const Result<Digest> digest = file.read().transform(digest_of);
    on_disk_.emplace_back(file, digest ? std::optional(*digest) : std::nullopt);
}

/// A game may pick variants in an order that no local edit can foresee. Once saved, the canvas shows the game's own.
/// And a room that had no file to hold its cells now has one.
void Session::adopt_derived_tiles() {
    const auto may_differ = [this](const Layer& layer) {
        return is_paintable(layer) &&
               (layer.cells()->authored == Authored::values || !document_->binding().layers.contains(layer.id));
    };
    if (std::ranges::any_of(map().layers, may_differ)) require(history_->derive_again());
}

Result<UnsavedWork> Session::unsaved_work() {
    drop_draft();
    if (!abilities_.save) return UnsavedWork{first_bytes_};
    return document_->encode().transform([&](std::vector<EncodedFile> files) {
        UnsavedWork work{std::move(files.front().bytes)};
        for (EncodedFile& other : files | std::views::drop(1)) {
            const bool is_gone = other.fate == EncodedFile::Fate::removed;
            work.others.push_back({other.file.disk_path().value_or(other.file.display()),
                                   is_gone ? std::nullopt : std::optional(std::move(other.bytes)),
                                   records().files().contains(other.file.identity())});
        }
        return work;
    });
}

Result<> Session::restore(const UnsavedWork& work, std::string step_name) {
    return edit(std::move(step_name), [&](Edit& edit) {
        return attempt([&] {
            Loader loader(options_);
            require(edit.change([&](Draft& draft) {
                draft.become({}, require(loader.open(work.seen_at(file_)))->records().at({}));
                for (const UnsavedWork::Other& other : work.others) {
                    if (!other.has_own_records || !other.bytes) continue;
                    const File file = require(File::open(other.path));
                    draft.become(require(draft.open(file)), require(loader.open(file, *other.bytes))->records().at({}));
                }
            }));
            for (const auto& [tile, traits] : work.traits) require(edit.set_traits({&tile, 1}, traits));
        });
    });
}

Result<> Session::revert() {
    return attempt([&] { start_from(require(file_.read())); });
}

Result<> Session::reload(std::optional<LoadOptions> options) {
    return attempt([&] {
        const File first =
            first_parts_.empty() ? file_ : file_.seen_through(std::make_shared<File::Overlay>(first_parts_));
        DocumentPtr fresh = read_map(options.value_or(options_), first, first_bytes_);
        refuse_new_faults(*document_, *fresh);
        drop_draft();
        require(history_->move_to(fresh->map()));
        if (options) options_ = std::move(*options);
        forget_picture();
        fresh->on_disk() = document_->on_disk();
        document_ = std::move(fresh);
        if (layer() && layer()->name != layer_name_) layer_ = 0;
        changes_ = Changes::all();
        after_step();
    });
}

std::vector<File> Session::sources() const {
    std::vector<File> files = sources_of(*document_);
    std::erase(files, file());
    return files;
}

}  // namespace tw::editor
