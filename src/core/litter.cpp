#include "litter.hpp"

#include <atomic>
#include <csignal>
#include <functional>
#include <map>
#include <thread>
#include <utility>

#include "system_files.hpp"

namespace tw {

struct Litter::List {
    std::mutex mutex;
    bool catches_signals = false;
    std::atomic<bool> busy = false;  ///< The mutex's twin, which a signal handler may touch.
    std::atomic<int> signal = 0;     ///< One that came while the list was busy.
    /// With what removes each. A folder comes after what it holds.
    std::map<std::filesystem::path, void (*)(const std::filesystem::path&), std::greater<>> paths;
};

Litter::List& Litter::list() {
    static List only;
    return only;
}

/// Never waits: the thread that it interrupts may hold a lock that the list's user needs.
void Litter::sweep_and_stop(int signal) {
    List& all = list();
    all.signal = signal;
    if (all.busy.exchange(true)) return;
    for (const auto& [path, remove_it] : all.paths) remove_it(path);
    static_cast<void>(std::signal(signal, SIG_DFL));
    static_cast<void>(std::raise(signal));
}

Litter::Litter() : list_(list()), lock_(list_.mutex) {
    if (!std::exchange(list_.catches_signals, true)) system::catch_stop_signals(sweep_and_stop);
    // Only a handler can have it now, and that is about to end the program.
    while (list_.busy.exchange(true)) std::this_thread::yield();
}

Litter::~Litter() {
    list_.busy = false;
    if (const int signal = list_.signal) sweep_and_stop(signal);
}

void Litter::add(const std::filesystem::path& path) { list_.paths.emplace(path, system::remove_now); }

void Litter::add_tree(const std::filesystem::path& path) { list_.paths.emplace(path, system::remove_tree_now); }

void Litter::forget(const std::filesystem::path& path) { list_.paths.erase(path); }

void Litter::remove(const std::filesystem::path& path) {
    if (const auto entry = list_.paths.extract(path)) entry.mapped()(path);
}

}  // namespace tw
