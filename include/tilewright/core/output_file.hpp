// Writing a file so that it is either whole and new, or whole and old.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include <tilewright/core/finding.hpp>

namespace tw {

/// `disk` waits until the bytes are on the disk before the old file is given up. Use it for what cannot be made again.
enum class Durability { cached, disk };

/// Writes beside the target and renames on `commit`; destroyed before that, it leaves nothing behind.
/// A symbolic link is followed, the old file's permissions are kept, and missing folders are made.
class OutputFile {
public:
    [[nodiscard]] static Result<OutputFile> create(const std::string& path);

    OutputFile(OutputFile&&) noexcept = default;
    OutputFile& operator=(OutputFile&&) = delete;
    ~OutputFile();

    [[nodiscard]] Result<> write(std::string_view bytes);
    /// Meets any lack of space now, so that several files can all be whole before the first is committed.
    [[nodiscard]] Result<> flush(Durability durability);
    [[nodiscard]] Result<> commit(Durability durability);

private:
    OutputFile() = default;

    struct Closer {
        void operator()(std::FILE* stream) const;
    };
    std::unique_ptr<std::FILE, Closer> stream_;
    std::string name_;
    std::string target_;
    std::string temporary_;  ///< Empty when writing straight to a device or a pipe.
};

[[nodiscard]] Result<> write_file(const std::string& path, std::string_view bytes,
                                  Durability durability = Durability::disk);

}  // namespace tw
