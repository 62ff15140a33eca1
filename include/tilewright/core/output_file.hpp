// The one way to write. All the files of a job take their names together, or none does.
//
//     tw::Outputs outputs;
//     outputs.protect({sheet});
//     tw::require(outputs.write(tw::Target::named("cave.tsx"), text));
//     tw::require(outputs.write(tw::Target::companion("cave.png", "cave.tsx"), picture));
//     tw::require(outputs.commit());
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/digest.hpp>
#include <tilewright/core/file.hpp>

namespace tw {

using ByteSink = std::function<Result<>(std::string_view bytes)>;
/// Takes a file by its path in a folder, such as `3/0/1.png`. Several threads may call it at once.
using FolderSink = std::function<Result<>(const std::string& name, std::string_view bytes)>;
using WrittenFiles = std::vector<std::string>;

/// `disk` waits until the bytes are on the disk before an old file is given up. Use it for what cannot be made again.
enum class Durability { cached, disk };

/// A file to be written, and the job's right to what lies there now. A link is followed only on the way to
/// `named_path`, the file or folder that the user named.
struct Target {
    enum class Role { named, companion, edited, created };
    /// Asked about a file that is in the way. One that is empty, or holds the same bytes, is never in the way.
    using MayReplace = std::function<bool(const File& present)>;

    static Target named(std::string path, MayReplace is_same_kind = {});
    /// A file whose name the job chose.
    static Target companion(std::string path, std::string named_path, MayReplace is_ours = {});
    /// A file that the job read. Given what it held then, it is replaced only if it still holds that.
    static Target edited(std::string path, std::string named_path, std::optional<Digest> as_read);
    /// A file that an edit adds. It never replaces one.
    static Target created(std::string path, std::string named_path);

    Role role = Role::named;
    std::string path;
    std::string named_path;
    MayReplace may_replace;
    std::optional<Digest> as_read;
    Durability durability = Durability::disk;
};

/// Each file is written beside its target, in folders that are made as needed, and renamed by `commit`. If this is
/// destroyed before that, or a signal ends the program, nothing is left behind. A replaced file keeps its permissions
/// and owner. Several threads may add files at once.
class Outputs {
public:
    /// `force` also replaces files that are in the way or have changed since they were read, and edits files that a
    /// link leads to.
    explicit Outputs(bool force = false);
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;
    ~Outputs();

    /// What the job reads. These files can be edited but never replaced, by whatever path, and not even by force.
    void protect(const std::vector<File>& inputs);

    [[nodiscard]] Result<> write(const Target& target, std::string_view bytes);
    /// For what is too large to hold. `produce` may throw a Refusal.
    [[nodiscard]] Result<> stream(const Target& target, const std::function<void(const ByteSink&)>& produce);
    /// For more files than are worth listing: the folder is replaced whole, so that none of its old files stays. Even
    /// with `force`, `may_replace` must accept every one of those.
    [[nodiscard]] Result<> fill_folder(const Target& folder, const std::function<void(const FolderSink&)>& produce);
    [[nodiscard]] Result<> remove(const Target& edited);

    /// For files that do not depend on each other: drops those that `commit` would refuse, and says why, by path.
    std::map<std::string, Finding> withdraw_refused();
    /// Gives the paths that were written, in the order of adding. The first takes its name last, so that it never
    /// names a file that is not there yet.
    [[nodiscard]] Result<WrittenFiles> commit();

private:
    class Job;
    std::unique_ptr<Job> job_;
};

/// Replaces whatever is there: for a program's own files.
[[nodiscard]] Result<> write_file(const std::string& path, std::string_view bytes,
                                  Durability durability = Durability::disk);

}  // namespace tw
