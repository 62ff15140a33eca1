#include <tilewright/core/output_file.hpp>

#include <algorithm>
#include <list>
#include <mutex>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>

#include "staged_file.hpp"
#include "system_files.hpp"

namespace tw {

namespace {

namespace fs = std::filesystem;
using Role = Target::Role;

/// Where the bytes would land, also through a link whose target is not there yet.
fs::path without_links(const std::string& spelled) {
    std::error_code error;
    fs::path path = system::without_links(native_path(absolute_path(spelled)), error);
    if (error) refuse_writing(spelled, error);
    return path;
}

fs::path place_of(const Target& target) { return native_path(absolute_path(target.path)); }

void refuse_unnamed_links(const Target& target) {
    const fs::path named = native_path(absolute_path(target.named_path));
    const auto leads_to_named = [&](const fs::path& path) {
        return std::ranges::mismatch(path, named).in1 == path.end();
    };
    std::error_code error;
    for (fs::path at = place_of(target); at.has_relative_path() && !leads_to_named(at); at = at.parent_path())
        if (system::is_link(at))
            refuse("unnamed-link", {target.path},
                   fmt::format("{} is a link to {}, which you did not name, so nothing is written through it",
                               generic_path(at.filename()), generic_path(system::without_links(at, error))),
                   target.role == Role::edited ? "If that is meant, add --force."
                                               : "Choose another place for the output, or remove the link.");
}

void refuse_unwritable(const std::string& path, const fs::file_status& status) {
    // Not even for an administrator: the mark says that the file is to be left alone.
    constexpr fs::perms anyone = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if ((status.permissions() & anyone) == fs::perms::none) refuse("unwritable-file", {path}, "the file is read-only");
    if (!system::may_write(native_path(absolute_path(path)))) refuse_writing(path);
}

[[noreturn]] void refuse_in_the_way(const Target& target) {
    if (target.role == Role::created)
        refuse("file-in-the-way", {target.path}, "the edit adds a file of this name, but one is there already",
               "Choose another name, or move this file away.");
    refuse("file-in-the-way", {target.path},
           target.role == Role::companion
               ? fmt::format("writing {} would replace this file, which may be someone's work", target.named_path)
           : target.may_replace ? "this file is of another kind than the output, so it is not replaced"
                                : "a different file of this name is there already",
           "Choose another name, or add --force to replace it.");
}

/// A zip stands for all that is read from it.
std::string place_on_disk(File file) {
    if (!file.disk_path())
        while (!file.is_top()) file = file.parent();
    return file.identity();
}

}  // namespace

Target Target::named(std::string path, MayReplace is_same_kind) {
    std::string named_path = path;
    return {Role::named, std::move(path), std::move(named_path), std::move(is_same_kind)};
}

Target Target::companion(std::string path, std::string named_path, MayReplace is_ours) {
    return {Role::companion, std::move(path), std::move(named_path), std::move(is_ours)};
}

Target Target::edited(std::string path, std::string named_path, std::optional<Digest> as_read) {
    return {Role::edited, std::move(path), std::move(named_path), {}, as_read};
}

Target Target::created(std::string path, std::string named_path) {
    return {Role::created, std::move(path), std::move(named_path)};
}

class Outputs::Job {
public:
    explicit Job(bool force) : force_(force) {}
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() {
        entries_.clear();
        folders_.clear();
        Litter litter;
        for (const fs::path& folder : new_folders_ | std::views::reverse) litter.remove(folder);
    }

    void protect(const std::vector<File>& inputs) {
        const std::scoped_lock lock(mutex_);
        for (const File& input : inputs) unseen_inputs_.insert(place_on_disk(input));
    }

    /// `bytes` are those that `produce` gives, if they are known beforehand. With no `produce` the file is removed.
    void add(const Target& target, std::optional<std::string_view> bytes,
             const std::function<void(const ByteSink&)>& produce) {
        if (target.role != Role::edited || !force_) refuse_unnamed_links(target);
        if (!system::allows_path(target.path))
            refuse("unwritable-file", {target.path}, "this system forbids that name",
                   R"(Avoid < > : " | ? * and the names of devices, such as CON, AUX and NUL.)");
        const fs::file_status status = system::status_of(place_of(target));
        if (is_directory(status)) refuse_writing(target.path, std::make_error_code(std::errc::is_a_directory));
        if (split_path(target.path).name.empty())
            refuse("unwritable-file", {target.path}, "this names a folder, not a file");
        if (is_other(status) && target.role != Role::named) refuse_in_the_way(target);

        std::list<Entry> added(1);
        Entry& entry = added.front();
        entry.target = target;
        entry.removes = !produce;
        entry.was_there = exists(status);
        if (is_other(status)) {
            write_straight(target.path, produce);
        } else if (!entry.was_there || must_replace(target, bytes)) {
            if (entry.was_there) refuse_unwritable(target.path, status);
            StagedFile& file = entry.file.emplace(without_links(target.path), target.path);
            if (produce) {
                make_room(file.place(), target.path);
                const bool gives_up_nothing = !entry.was_there && target.role != Role::created;
                file.fill(produce, gives_up_nothing ? Durability::cached : target.durability);
            }
        }
        const std::scoped_lock lock(mutex_);
        entries_.splice(entries_.end(), added);
    }

    void add_folder(const Target& target, const std::function<void(const FolderSink&)>& produce) {
        check_folder(target);
        const fs::path place = without_links(target.path);
        make_room(place, target.path);
        std::list<FolderEntry> added;
        added.emplace_back(target, place).folder.fill(produce);
        const std::scoped_lock lock(mutex_);
        folders_.splice(folders_.end(), added);
    }

    std::map<std::string, Finding> withdraw_refused() {
        std::map<std::string, Finding> refused;
        entries_.remove_if([&](const Entry& entry) {
            const Result<> checked = attempt([&] { check_again(entry); });
            if (!checked) refused.emplace(entry.target.path, checked.error());
            return !checked;
        });
        return refused;
    }

    WrittenFiles commit() {
        const std::vector<std::shared_ptr<void>> locks = lock_folders();
        WrittenFiles written;
        std::vector<StagedFile*> order;
        for (Entry& entry : entries_) {
            check_again(entry);
            if (!entry.removes) written.push_back(entry.target.path);
            if (entry.file && !entry.removes) order.push_back(&*entry.file);
        }
        std::ranges::reverse(order);
        for (Entry& entry : entries_)
            if (entry.file && entry.removes) order.push_back(&*entry.file);
        for (const FolderEntry& entry : folders_) {
            check_folder(entry.target);
            written.push_back(entry.target.path);
        }
        apply_all(order);
        entries_.clear();
        folders_.clear();
        places_.clear();
        return written;
    }

private:
    struct Entry {
        Target target;
        bool removes = false;
        bool was_there = false;
        std::optional<StagedFile> file;  ///< Nothing if there is nothing left to do.
    };

    struct FolderEntry {
        FolderEntry(Target wanted, const fs::path& place) : target(std::move(wanted)), folder(place, target.path) {}

        Target target;
        StagedFolder folder;
    };

    void apply_all(const std::vector<StagedFile*>& order) {
        Litter litter;
        try {
            for (FolderEntry& entry : folders_) entry.folder.apply(litter);
            for (StagedFile* file : order) file->apply(litter, file != order.back());
        } catch (...) {
            for (StagedFile* file : order) file->undo(litter);
            for (FolderEntry& entry : folders_) entry.folder.undo(litter);
            throw;
        }
    }

    void check_folder(const Target& target) {
        refuse_unnamed_links(target);
        std::error_code error;
        if (!exists(place_of(target), error)) return;
        fs::recursive_directory_iterator at(place_of(target), error);
        for (; !error && at != fs::recursive_directory_iterator(); at.increment(error)) {
            const bool is_link = system::is_link(at->path());
            if (!is_link && at->is_directory(error)) continue;
            const std::string path = generic_path(at->path());
            refuse_input(Target::named(path));
            if (is_link || !at->is_regular_file(error) || !(target.may_replace && target.may_replace(File::at(path))))
                refuse("file-in-the-way", {File::at(path).display()},
                       fmt::format("{} is replaced whole, but this file in it may be someone's work", target.path),
                       "Choose another folder, or move the file away.");
            refuse_unwritable(path, at->status(error));
        }
        if (error) refuse_writing(target.path, error);
    }

    /// False if the file is right as it is. Refuses if the job has no right to it.
    bool must_replace(const Target& target, std::optional<std::string_view> bytes) {
        if (target.role == Role::edited) return true;
        if (target.role == Role::created) refuse_in_the_way(target);
        const File present = File::at(target.path);
        std::error_code error;
        const std::uintmax_t size = fs::file_size(place_of(target), error);
        const auto is_same = [&] { return bytes && bytes->size() == size && present.read() == *bytes; };
        if (target.role == Role::companion && is_same()) return false;
        refuse_input(target);
        if (!force_ && size > 0 && !(target.may_replace && target.may_replace(present)) && !is_same())
            refuse_in_the_way(target);
        return true;
    }

    void refuse_input(const Target& target) {
        const std::optional<system::FileId> id = system::file_id(place_of(target));
        if (!id) return;
        const std::scoped_lock lock(mutex_);
        for (const std::string& path : std::exchange(unseen_inputs_, {}))
            if (const auto input = system::file_id(native_path(path))) inputs_.insert(*input);
        if (inputs_.contains(*id))
            refuse("would-overwrite", {target.path}, "the output is made from this file, so it is not replaced",
                   "Choose another name.");
    }

    /// For what has happened since the file was added: more inputs, or another program's writing.
    void check_again(const Entry& entry) {
        const Target& target = entry.target;
        if (!entry.file) return;
        if (target.role == Role::edited) {
            if (!force_ && target.as_read && File::at(target.path).read().transform(digest_of) != *target.as_read)
                refuse("changed-on-disk", {target.path},
                       "another program has changed the file since it was read, so nothing is saved",
                       "Make the edit again on the file as it is now.");
        } else if (std::error_code error; entry.was_there) {
            refuse_input(target);
        } else if (exists(entry.file->place(), error)) {
            must_replace(target, std::nullopt);
        }
    }

    /// Claims the place and makes its folders. Names that differ only in case are one name on many disks.
    void make_room(const fs::path& place, const std::string& name) {
        const std::scoped_lock lock(mutex_);
        if (!places_.insert(fold_case(generic_path(place))).second)
            refuse("unwritable-file", {name}, "two of the files to be written would have this name");
        std::error_code error;
        std::vector<fs::path> missing;
        for (fs::path at = place.parent_path(); at.has_relative_path() && !exists(at, error); at = at.parent_path())
            missing.push_back(at);
        Litter litter;
        for (const fs::path& folder : missing | std::views::reverse) {
            if (create_directory(folder, error)) litter.add(new_folders_.emplace_back(folder));
            if (error) refuse_writing(name, error);
        }
    }

    /// So that no other job writes between the check of a file and its replacement. All lock in the same order.
    std::vector<std::shared_ptr<void>> lock_folders() const {
        std::set<fs::path> folders;
        for (const Entry& entry : entries_)
            if (entry.file && entry.target.role != Role::companion) folders.insert(entry.file->place().parent_path());
        return folders | std::views::transform(system::lock_folder) | std::ranges::to<std::vector>();
    }

    bool force_;
    std::mutex mutex_;
    std::set<std::string> unseen_inputs_;  ///< Looked up only once there is a file to replace.
    std::set<system::FileId> inputs_;
    std::set<std::string> places_;
    std::vector<fs::path> new_folders_;
    std::list<Entry> entries_;
    std::list<FolderEntry> folders_;
};

Outputs::Outputs(bool force) : job_(std::make_unique<Job>(force)) {}

Outputs::~Outputs() = default;

void Outputs::protect(const std::vector<File>& inputs) { job_->protect(inputs); }

Result<> Outputs::write(const Target& target, std::string_view bytes) {
    return attempt([&] { job_->add(target, bytes, [&](const ByteSink& sink) { require(sink(bytes)); }); });
}

Result<> Outputs::stream(const Target& target, const std::function<void(const ByteSink&)>& produce) {
    return attempt([&] { job_->add(target, std::nullopt, produce); });
}

Result<> Outputs::fill_folder(const Target& folder, const std::function<void(const FolderSink&)>& produce) {
    return attempt([&] { job_->add_folder(folder, produce); });
}

Result<> Outputs::remove(const Target& edited) {
    return attempt([&] { job_->add(edited, std::nullopt, {}); });
}

std::map<std::string, Finding> Outputs::withdraw_refused() { return job_->withdraw_refused(); }

Result<WrittenFiles> Outputs::commit() {
    return attempt([&] { return job_->commit(); });
}

Result<> write_file(const std::string& path, std::string_view bytes, Durability durability) {
    return attempt([&] {
        Target target = Target::named(path);
        target.durability = durability;
        Outputs outputs(true);
        require(outputs.write(target, bytes));
        require(outputs.commit());
    });
}

}  // namespace tw
