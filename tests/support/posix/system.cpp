#include "../system.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace tw::test {

int run_with_streams(std::vector<std::string> words, const std::string& folder,
                     const std::array<std::string, 3>& files) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    const pid_t child = fork();
    if (child == 0) {
        for (int stream = 0; stream < 3; ++stream)
            dup2(open(files[stream].c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600), stream);
        if (chdir(folder.c_str()) == 0) execv(pointers[0], pointers.data());
        _exit(127);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) return 127;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

void set_variable(const std::string& name, const std::optional<std::string>& value) {
    // NOLINTBEGIN(concurrency-mt-unsafe): tests run on one thread
    if (value)
        setenv(name.c_str(), value->c_str(), 1);
    else
        unsetenv(name.c_str());
    // NOLINTEND(concurrency-mt-unsafe)
}

void make_link(const std::filesystem::path& link, const std::filesystem::path& target) { create_symlink(target, link); }

}  // namespace tw::test
