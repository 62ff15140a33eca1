#include <tilewright/core/system.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <thread>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace tw::system {

namespace {

std::unexpected<Finding> cannot_start(const std::string& program) {
    return fail("missing-program", {program},
                fmt::format("cannot start the program: {}", std::generic_category().message(errno)));
}

}  // namespace

int core_count() {
#ifdef __linux__
    // A container or `taskset` may allow fewer than the machine has.
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

#ifdef _WIN32

std::FILE* open_stream(const std::string& path, const char* mode) {
    return _wfopen(native_path(path).c_str(), native_path(mode).c_str());
}

bool sync_stream(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }

bool is_terminal(std::FILE* stream) { return _isatty(_fileno(stream)) != 0; }

void expect_to_fill(void* /*memory*/, std::size_t /*bytes*/) {}

std::string program_folder() {
    wchar_t* program = nullptr;
    _get_wpgmptr(&program);
    return generic_path(std::filesystem::path(program).parent_path());
}

Result<int> run_sibling(const std::string& name, const std::vector<std::string>& arguments) {
    const std::string program = program_folder() + "/" + name + ".exe";
    // The C runtime joins the arguments with spaces, so each one needs its quotes.
    std::vector<std::wstring> quoted{L'"' + native_path(program).native() + L'"'};
    for (const std::string& argument : arguments) quoted.push_back(L'"' + native_path(argument).native() + L'"');
    std::vector<const wchar_t*> pointers;
    for (const std::wstring& word : quoted) pointers.push_back(word.c_str());
    pointers.push_back(nullptr);
    const auto status = _wspawnv(_P_WAIT, native_path(program).c_str(), pointers.data());
    if (status < 0) return cannot_start(program);
    return static_cast<int>(status);
}

#else

std::FILE* open_stream(const std::string& path, const char* mode) { return std::fopen(path.c_str(), mode); }

bool sync_stream(std::FILE* stream) { return fsync(fileno(stream)) == 0; }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void expect_to_fill([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
    constexpr std::size_t page = 4096;
    if (bytes < 64 * page || !std::align(page, page, memory, bytes)) return;
    madvise(memory, bytes / page * page, MADV_HUGEPAGE);
    madvise(memory, bytes / page * page, MADV_POPULATE_WRITE);
#endif
}

std::string program_folder() {
    std::error_code error;
    return generic_path(std::filesystem::read_symlink("/proc/self/exe", error).parent_path());
}

Result<int> run_sibling(const std::string& name, const std::vector<std::string>& arguments) {
    std::vector<std::string> words{program_folder() + "/" + name};
    words.append_range(arguments);
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    execv(pointers[0], pointers.data());
    return cannot_start(words[0]);
}

#endif

}  // namespace tw::system
