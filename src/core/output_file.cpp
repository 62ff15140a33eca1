#include <tilewright/core/output_file.hpp>

#include <cerrno>
#include <random>
#include <system_error>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/core/system.hpp>

namespace tw {

namespace {

std::unexpected<Finding> unwritable(const std::string& name, std::error_code error = {errno, std::generic_category()}) {
    return fail("unwritable-file", {name}, fmt::format("cannot write the file: {}", error.message()));
}

/// Also follows a link whose target is not there yet.
std::filesystem::path link_target(std::filesystem::path path) {
    std::error_code error;
    for (int depth = 0; depth < limits::nesting && is_symlink(path, error); ++depth)
        path = path.parent_path() / read_symlink(path, error);
    return path;
}

}  // namespace

void OutputFile::Closer::operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }

Result<OutputFile> OutputFile::create(const std::string& path) {
    namespace fs = std::filesystem;
    OutputFile file;
    file.name_ = path;
    std::error_code error;
    const fs::file_status old = fs::status(native_path(path), error);
    if (is_directory(old)) return unwritable(path, std::make_error_code(std::errc::is_a_directory));
    if (is_other(old)) {
        file.stream_.reset(system::open_stream(path, "wb"));
        if (!file.stream_) return unwritable(path);
        return file;
    }
    // A rename would get round the file's own protection.
    if (exists(old) && (old.permissions() &
                        (fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write)) == fs::perms::none)
        return fail("unwritable-file", {path}, "the file is read-only");

    const fs::path target = link_target(native_path(path));
    if (target.has_parent_path()) {
        create_directories(target.parent_path(), error);
        if (error) return unwritable(path, error);
    }
    file.target_ = generic_path(target);
    file.temporary_ =
        generic_path(target.parent_path() / fmt::format(".tilewright-{:08x}.tmp", std::random_device{}()));
    file.stream_.reset(system::open_stream(file.temporary_, "wbx"));
    if (!file.stream_) return unwritable(path);
    // Some file systems have no permissions to set, and that is no reason to refuse the save.
    if (exists(old)) fs::permissions(native_path(file.temporary_), old.permissions(), error);
    return file;
}

OutputFile::~OutputFile() {
    if (!stream_) return;
    stream_.reset();
    std::error_code error;
    if (!temporary_.empty()) std::filesystem::remove(native_path(temporary_), error);
}

Result<> OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size())
        return unwritable(name_);
    return {};
}

Result<> OutputFile::flush(Durability durability) {
    if (std::fflush(stream_.get()) != 0) return unwritable(name_);
    if (durability == Durability::disk && !temporary_.empty() && !system::sync_stream(stream_.get()))
        return unwritable(name_);
    return {};
}

Result<> OutputFile::commit(Durability durability) {
    if (auto flushed = flush(durability); !flushed || temporary_.empty()) return flushed;

    std::error_code error;
    if (std::fclose(stream_.release()) != 0) error = {errno, std::generic_category()};
    if (!error) std::filesystem::rename(native_path(temporary_), native_path(target_), error);
    if (!error) return {};
    std::error_code ignored;
    std::filesystem::remove(native_path(temporary_), ignored);
    return unwritable(name_, error);
}

Result<> write_file(const std::string& path, std::string_view bytes, Durability durability) {
    return attempt([&] {
        OutputFile file = require(OutputFile::create(path));
        require(file.write(bytes));
        require(file.commit(durability));
    });
}

}  // namespace tw
