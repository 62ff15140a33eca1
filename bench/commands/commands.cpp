// Every command as a user runs it, on each format at three sizes: wall time and peak memory, as a Markdown table.
//
//     bench_commands [--keep] [--cpu] [WORD...]
//
// Only rows whose names hold every WORD are run. --keep leaves the inputs behind for a profiler, and --cpu gives
// processor time, which a busy machine disturbs less.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <functional>
#include <span>

#include <fmt/format.h>

#include <tilewright/core/file.hpp>
#include <tilewright/core/output_file.hpp>
#include <tilewright/core/system.hpp>

#include "inputs.hpp"

namespace tw::bench {

namespace {

namespace fs = std::filesystem;

struct Scale {
    Size cells;
    int tile_side;  ///< For the tileset commands, whose job is pixels.
};
constexpr std::array<Scale, 3> scales{{{{40, 24}, 16}, {{400, 240}, 64}, {{1600, 600}, 202}}};

struct Family {
    const char* name;
    const char* map;
    const char* options;
    const char* stroke;  ///< What `paint` is given.
};
constexpr std::array<Family, 9> families{{
    {"Celeste", "cave/Maps/map.bin", "", "--room r0 --layer fg --tile w"},
    {"VX Ace", "village/Data/Map003.rvdata2", "", "--layer 0 --terrain A1:0"},
    {"MZ", "mz/data/Map003.json", "", "--layer 0 --terrain A1:0"},
    {"TMX", "map.tmx", "", "--layer ground --tile 3"},
    {"TMJ", "map.tmj", "", "--layer ground --tile 3"},
    {"LDtk", "map.ldtk", "", "--room r0 --layer Walls --tile 1"},
    {"digit map", "map.txt", "", "--layer 1-ground --tile 3"},
    {"character grid", "grid.txt", "--rules cave/Graphics/ForegroundTiles.xml", "--tile w"},
    {"PICO-8", "tunnel/tunnel.p8", "", "--tile 3"},
}};

struct Job {
    std::string name;
    /// The command's words. {0} and {1} stand for the map's size, {2} and {3} for its last cell, {4} for a tile's side.
    std::string line;
    int status = 0;
    bool grows = true;
};

struct Cost {
    double milliseconds = 0;
    double processor_milliseconds = 0;
    double megabytes = 0;
    int status = 0;
};

/// A child inherits this process's peak memory, so whatever is large is done in a child too.
Cost in_child(const std::function<int()>& work) {
    std::fflush(nullptr);
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0) _exit(work());
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) != child) refuse("bench", {}, "cannot start a process");
    const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - start;
    const auto ms = [](timeval time) { return static_cast<double>(time.tv_sec * 1000000 + time.tv_usec) / 1000; };
    return {wall.count(), ms(usage.ru_utime) + ms(usage.ru_stime), static_cast<double>(usage.ru_maxrss) / 1024,
            WIFEXITED(status) ? WEXITSTATUS(status) : -1};
}

Cost run(const Job& job, const Scale& scale) {
    const auto [width, height] = scale.cells;
    const std::string line = fmt::format(fmt::runtime(job.line), width, height, width - 1, height - 1, scale.tile_side);
    std::vector<std::string> words{system::program_folder() + "/../bin/tilewright"};
    for (const std::string_view word : split(line, ' '))
        if (!word.empty()) words.emplace_back(word);
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    fs::remove_all("out");
    const Cost cost = in_child([&] {
        dup2(creat("/dev/null", 0644), STDOUT_FILENO);
        dup2(creat("messages", 0644), STDERR_FILENO);
        return execv(arguments[0], arguments.data());
    });
    if (cost.status != job.status)
        refuse("bench", {}, fmt::format("`tilewright {}` ended with status {}", line, cost.status),
               require(require(File::open("messages")).read()));
    return cost;
}

/// The best of up to five runs; slow jobs get fewer.
Cost best_run(const Job& job, const Scale& scale, bool by_processor) {
    Cost best;
    for (int runs = 0; runs < 5 && best.milliseconds * runs < 60; ++runs) {
        Cost cost = run(job, scale);
        if (by_processor) cost.milliseconds = cost.processor_milliseconds;
        if (runs == 0 || cost.milliseconds < best.milliseconds) best = cost;
    }
    return best;
}

/// The number is all that changes in RPG Maker's names, which must stay of their kind.
std::string version_name(const Family& family, char number) {
    fs::path map = family.map;
    std::string stem = map.stem().string();
    stem.back() = number;
    return map.replace_filename(stem + map.extension().string()).string();
}

std::string edited_name(const Family& family) { return version_name(family, '4'); }
/// Another stroke, as someone else's version.
std::string their_name(const Family& family) { return version_name(family, '6'); }

std::string paint_line(const Family& family) {
    return fmt::format("paint {} {} {} --rect 8,8,6,4 -o {}", family.map, family.options, family.stroke,
                       edited_name(family));
}

void make_inputs(const Scale& scale) {
    for (const char* example : {"cave", "village", "island", "tunnel"})
        fs::copy(fs::path(EXAMPLES_FOLDER) / example, example, fs::copy_options::recursive);
    const Cost written = in_child([&] {
        const Result<> done = attempt([&] {
            for (const auto write : {write_celeste_map, write_character_grid, write_rpg_maker_maps, write_ldtk_project})
                write(scale.cells);
        });
        if (!done) fmt::print(stderr, "{}\n", to_string(done.error()));
        return done ? 0 : 1;
    });
    if (written.status != 0) refuse("bench", {}, "the inputs could not be made");
    // Water blocks, so each island gets a way round its edge.
    for (const char* line :
         {"new map.tmx --size {0}x{1} --tileset island/ground.tsx --seed 1",
          "paint map.tmx --layer ground --erase --frame 0,0,{0},{1}", "convert map.tmx map.tmj",
          "new odd.tmx --size {0}x{1} --cell 21x13 --seed 1", "new map.txt --size {0}x{1} --cell 16x16 --seed 1",
          "paint map.txt --layer 1-ground --tile 2 --frame 0,0,{0},{1}",
          "tileset new rock --color 8a6f5c --layout blob --tile-size {4} -o rock.tsx"})
        run({.line = line}, scale);
    std::string tinted = require(require(File::open("odd.tmx")).read());
    tinted.insert(tinted.find("<layer") + 6, R"( opacity="0.7" tintcolor="#ffc080")");
    require(write_file("tinted.tmx", tinted));
}

void add_jobs(std::vector<Job>& jobs, const Family& family) {
    const std::string_view name = family.name;
    const bool grows = name != "PICO-8";
    const auto add = [&](std::string_view title, const std::string& line, int status = 0) {
        jobs.push_back({fmt::format("{} {}", title, name), line, status, grows});
    };
    const std::string input = fmt::format("{} {}", family.map, family.options);
    add("info", "info " + input);
    add("render", "render " + input + " -o out/map.png");
    add("check", "check " + input);
    add("dump", "dump " + input);
    add("convert", "convert " + input + (name == "TMX" ? " out/map.tmj" : " out/map.tmx"));
    add("paint", paint_line(family));
    add("merge", fmt::format("merge {} {} {} -o out/{}", input, edited_name(family), their_name(family),
                             fs::path(family.map).filename().string()));
    add("diff", fmt::format("diff {} {}", input, edited_name(family)), 1);
    add("path", "path " + input + (grows ? " --from 0,0 --to {2},{3}" : " --no-defaults --from 0,0 --to 127,31"));
    add("passage", "passage " + input);
    if (name == "character grid") add("autotile", "autotile " + input);
    if (name == "TMX")
        add("fill", "paint " + input + " --layer ground --terrain grass --rect 0,0,{0},{1} -o Map005.tmx");
    if (name == "TMX" || name == "digit map")
        add("new", fmt::format("new out/{} --size {{0}}x{{1}} --seed 2", family.map));
}

std::vector<Job> chosen_jobs(const std::vector<std::string_view>& words) {
    std::vector<Job> jobs;
    for (const Family& family : families) add_jobs(jobs, family);
    jobs.insert(jobs.end(), {{"draw 21x13", "render odd.tmx -o out/map.png"},
                             {"draw tinted", "render tinted.tmx -o out/map.png"},
                             {"draw blended", "render odd.tmx --blend -o out/map.png"},
                             {"draw shrunk", "render odd.tmx --scale 0.3 -o out/map.png"},
                             {"draw enlarged", "render odd.tmx --scale 1.5 -o out/map.png"},
                             {"draw best", "render odd.tmx --compression best -o out/map.png"},
                             {"draw APNG", "render map.tmx -o out/map.apng"},
                             {"draw GIF", "render map.tmx --scale 0.5 -o out/map.gif"}});
    jobs.push_back({"tileset new", "tileset new rock --color 8a6f5c --layout blob --tile-size {4} -o out/rock.tsx"});
    jobs.push_back({"tileset preview", "tileset preview rock.tsx --scale 1 -o out/rock.png"});
    jobs.push_back({"tileset convert", "tileset convert rock.tsx -o out/rock.tres"});
    std::erase_if(jobs, [&](const Job& job) {
        return !std::ranges::all_of(words, [&](auto word) { return job.name.contains(word); });
    });
    return jobs;
}

void print_table(const std::vector<Job>& jobs, const fs::path& folder, bool by_processor) {
    const auto enter = [&](const Scale& scale) {
        const fs::path own = folder / std::to_string(scale.cells.area());
        fs::create_directories(own);
        fs::current_path(own);
    };
    fmt::print("| Job |");
    for (const Scale& scale : scales) {
        fmt::print(" {}x{} |", scale.cells.width, scale.cells.height);
        enter(scale);
        make_inputs(scale);
        for (const Family& family : families) {
            run({.line = paint_line(family)}, scale);
            run({.line = fmt::format("paint {} {} {} --rect 20,14,6,4 -o {}", family.map, family.options, family.stroke,
                                     their_name(family))},
                scale);
        }
    }
    fmt::print(" Time, memory for 10x |\n|---|--:|--:|--:|--:|\n");
    for (const Job& job : jobs) {
        fmt::print("| {} |", job.name);
        std::vector<Cost> costs;
        for (const Scale& scale : std::span(scales).first(job.grows ? scales.size() : 1)) {
            enter(scale);
            costs.push_back(best_run(job, scale, by_processor));
            fmt::print(" {:.0f} ms, {:.0f} MB |", costs.back().milliseconds, costs.back().megabytes);
        }
        if (job.grows)
            fmt::print(" {:.1f}x, {:.1f}x |\n", costs[2].milliseconds / costs[1].milliseconds,
                       costs[2].megabytes / costs[1].megabytes);
        else
            fmt::print(" | | |\n");
    }
}

}  // namespace

}  // namespace tw::bench

int main(int argc, char** argv) {
    namespace fs = std::filesystem;
    std::vector<std::string_view> words(argv + 1, argv + argc);
    const bool keep = std::erase(words, "--keep") > 0;
    const bool by_processor = std::erase(words, "--cpu") > 0;

    const fs::path folder = fs::temp_directory_path() / fmt::format("tilewright-bench-{}", getpid());
    const tw::Result<> done =
        tw::attempt([&] { tw::bench::print_table(tw::bench::chosen_jobs(words), folder, by_processor); });
    if (!done) fmt::print(stderr, "\n{}\n", to_string(done.error()));
    if (keep)
        fmt::print(stderr, "The inputs are in {}\n", folder.string());
    else
        fs::remove_all(folder);
    return done ? 0 : 1;
}
