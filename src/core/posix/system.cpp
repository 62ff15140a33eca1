#include <tilewright/core/system.hpp>

#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <thread>

#include <tilewright/core/paths.hpp>

#include "../system_files.hpp"
#include "../system_threads.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace tw::system {

int core_count() {
#ifdef __linux__
    // A container or `taskset` may allow fewer than the machine has.
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

void start_elsewhere([[maybe_unused]] std::jthread& thread) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t others = allowed;
    CPU_CLR(sched_getcpu(), &others);
    pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
    pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
#endif
}

std::FILE* open_stream(const std::string& path, const char* mode) { return std::fopen(path.c_str(), mode); }

bool sync_stream(std::FILE* stream) { return fsync(fileno(stream)) == 0; }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void prepare_console() {}

std::vector<std::string> expand_wildcards(const std::string& argument) { return {argument}; }

void expect_to_fill([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
    constexpr std::size_t page = 4096;
    if (bytes < 64 * page || !std::align(page, page, memory, bytes)) return;
    madvise(memory, bytes / page * page, MADV_HUGEPAGE);
    madvise(memory, bytes / page * page, MADV_POPULATE_WRITE);
#endif
}

std::optional<std::string> variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());  // NOLINT(concurrency-mt-unsafe): the library sets none
    return value && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

std::optional<std::string> registry_text(const std::string& /*key*/, const std::string& /*name*/) {
    return std::nullopt;
}

std::vector<std::string> steam_folders() {
    const std::optional<std::string> home = variable("HOME");
    if (!home) return {};
#ifdef __APPLE__
    return {*home + "/Library/Application Support/Steam"};
#else
    return {*home + "/.steam/steam", *home + "/.var/app/com.valvesoftware.Steam/.local/share/Steam"};
#endif
}

const char* font_settings() { return nullptr; }

std::string program_folder() {
#ifdef __APPLE__
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string program(size, '\0');
    _NSGetExecutablePath(program.data(), &size);
#else
    const std::string program = "/proc/self/exe";
#endif
    std::error_code error;
    return generic_path(std::filesystem::canonical(program.data(), error).parent_path());
}

Result<int> run_sibling(const std::string& name, const std::vector<std::string>& arguments) {
    std::vector<std::string> words{program_folder() + "/" + name};
    words.append_range(arguments);
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    execv(pointers[0], pointers.data());
    return cannot_start(words[0], {errno, std::generic_category()});
}

}  // namespace tw::system
