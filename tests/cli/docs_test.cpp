// The manual is true: its commands run, its code is code that the project compiles, and its links lead somewhere.
#include <algorithm>

#include <fmt/format.h>

#include "support/shell.hpp"

namespace tw::test::docs {

File project_root() { return require(File::open(source_path(""))); }

std::vector<std::string> pages() {
    std::vector<std::string> paths{"README.md"};
    for (const File& file : project_root().find("docs")->files_below())
        if (file.extension() == ".md") paths.push_back(file.path_from(project_root()));
    return paths;
}

std::vector<std::string> blocks_of(std::string_view page, std::string_view language) {
    std::vector<std::string> blocks;
    bool inside = false;
    for (const std::string_view line : split_lines(page)) {
        if (trim(line).starts_with("```")) {
            inside = trim(line).substr(3) == language;
            if (inside) blocks.emplace_back();
        } else if (inside) {
            blocks.back().append(line).push_back('\n');
        }
    }
    return blocks;
}

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
}

std::string compiled_code() {
    std::string code;
    for (const char* folder : {"examples", "tests"})
        for (const File& file : project_root().find(folder)->files_below())
            if (file.extension() == ".cpp" || file.extension() == ".hpp") code += require(file.read());
    return without_spaces(std::move(code));
}

/// Stops at the first line that fails. A line whose comment says "status 1" must end with exactly that.
std::string as_script(const std::vector<std::string>& blocks) {
    std::string script = "set -eo pipefail\n";
    for (const std::string& block : blocks) {
        for (const std::string_view line : split_lines(block)) {
            const bool finds_something = line.find("status 1", line.find(" #")) != std::string_view::npos;
            script += finds_something ? fmt::format("status=0; {{ {}\n}} || status=$?; test $status = 1\n", line)
                                      : fmt::format("{}\n", line);
        }
    }
    return script;
}

class Page : public testing::TestWithParam<std::string> {};

TEST_P(Page, IsTrue) {
    const File file = *project_root().find(GetParam());
    const std::string page = require(file.read());

    for (std::size_t at = 0; (at = page.find("](", at)) != std::string::npos; at += 2) {
        const std::string link = page.substr(at + 2, page.find_first_of(")#", at) - at - 2);
        const bool leads_out = link.starts_with("http") || link.contains(' ') || !link.contains('.');
        EXPECT_TRUE(leads_out || file.parent().find(link)) << "no such page: " << link;
    }

    const std::vector<std::string> code_blocks = blocks_of(page, "cpp");
    const std::string code = code_blocks.empty() ? "" : compiled_code();
    for (const std::string& block : code_blocks)
        EXPECT_NE(code.find(without_spaces(block)), std::string::npos) << "not compiled anywhere:\n" << block;

    const std::vector<std::string> commands = blocks_of(page, "sh");
    if (commands.empty()) return;
    const TempFolder folder;
    const Outcome outcome = run_shell(fmt::format("cd '{}' && cp -r '{}' .\nset -x\n{}", folder.path(),
                                                  source_path("examples"), as_script(commands)));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

INSTANTIATE_TEST_SUITE_P(Docs, Page, testing::ValuesIn(pages()), [](const testing::TestParamInfo<std::string>& page) {
    std::string name = page.param;
    std::ranges::replace_if(name, [](char c) { return std::isalnum(c) == 0; }, '_');
    return name;
});

TEST(Docs, TheCommandReferenceIsWhatTheCommandsDeclare) {
    EXPECT_TRUE(run_tilewright({"manual", "markdown"}).out ==
                require(project_root().find("docs/commands.md").value().read()))
        << "run: tilewright manual markdown > docs/commands.md";
}

}  // namespace tw::test::docs
