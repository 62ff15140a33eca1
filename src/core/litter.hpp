// Temporary files and new folders, which must go even if a signal ends the program.
#pragma once

#include <filesystem>
#include <mutex>

namespace tw {

/// Access to the one list of them. While it lives a signal has to wait, so what is done meanwhile is done whole.
class Litter {
public:
    Litter();
    Litter(const Litter&) = delete;
    Litter& operator=(const Litter&) = delete;
    ~Litter();

    void add(const std::filesystem::path& path);
    /// A folder that goes with all that it holds.
    void add_tree(const std::filesystem::path& path);
    /// It has been renamed, or is to stay.
    void forget(const std::filesystem::path& path);
    /// Any other folder goes only if it is empty.
    void remove(const std::filesystem::path& path);

private:
    struct List;
    static List& list();
    static void sweep_and_stop(int signal);

    List& list_;
    std::scoped_lock<std::mutex> lock_;
};

}  // namespace tw
