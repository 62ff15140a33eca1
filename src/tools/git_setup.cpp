#include <tilewright/tools/git_setup.hpp>

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include <tilewright/formats/save.hpp>

namespace tw {

namespace git {

namespace {

constexpr std::string_view drivers = "diff=tilewright merge=tilewright";

/// Status 1 is a conflict. Any other failure, such as a file that is no map after all, leaves it to git's own merge.
const std::vector<std::string> settings{
    R"([diff "tilewright"])", "\ttextconv = tilewright dump --or-text", R"([merge "tilewright"])",
    "\tname = Tilewright's merge of maps",
    ("\tdriver = \"tilewright merge %O %A %B -o %A --name %P || "
     "{ test $? != 1 && git merge-file -L ours -L base -L theirs %A %O %B; } || exit 1\"")};

File top_of(const File& start) {
    for (File folder = start.resolved(); folder.disk_path(); folder = folder.parent()) {
        if (const auto marker = folder.find(".git"); marker && marker->name() == ".git") return folder;
        if (folder.is_top()) break;
    }
    refuse("not-a-repository", {start.display()}, "this is not in a git repository", "Run `git init` first.");
}

/// In a submodule or a second working tree, `.git` only says where the repository is.
File settings_file(const File& top) {
    const auto follow = [](const File& pointer, std::string_view prefix) {
        const std::string text = require(pointer.read());
        const auto folder = text.starts_with(prefix)
                                ? pointer.parent().find(trim(std::string_view(text).substr(prefix.size())))
                                : std::nullopt;
        if (folder) return *folder;
        refuse("not-a-repository", {pointer.display()}, "this file leads to no git repository");
    };
    File store = top.child(".git");
    if (!store.is_folder()) store = follow(store, "gitdir:");
    if (const auto common = store.find("commondir")) store = follow(*common, "");
    if (const auto found = store.find("config"); found && store.find("HEAD")) return *found;
    refuse("not-a-repository", {store.display()}, "this is not a git repository");
}

/// Matches that path alone. A space would end the pattern, so it is matched as any one character.
std::string literal(std::string_view path) {
    std::string pattern;
    for (const char c : path) {
        if (std::string_view("*?[\\").contains(c)) pattern += '\\';
        pattern += static_cast<unsigned char>(c) <= ' ' ? '?' : c;
    }
    return pattern;
}

/// From the widest to the narrowest: its folder's files of that extension, those numbered like it, and itself.
std::vector<std::string> patterns_for(const File& file, const File& top) {
    const std::string name = file.name();
    const std::string stem = file.stem();
    const std::string path = file.path_from(top);
    const std::string folder = '/' + literal(path.substr(0, path.size() - name.size()));
    const std::string extension = literal(name.substr(stem.size()));
    std::vector<std::string> patterns;
    if (folder != "/" && !extension.empty()) patterns.push_back(folder + '*' + extension);
    if (const std::size_t digits = stem.find_last_not_of("0123456789") + 1; digits > 0 && digits < stem.size())
        patterns.push_back(folder + literal(stem.substr(0, digits)) + "[0-9]*" + extension);
    patterns.push_back(folder + literal(name));
    return patterns;
}

/// Each of our files gets the widest pattern that takes in none of the others.
std::vector<std::string> patterns_in(const File& top) {
    std::vector<std::string> patterns;
    for (const std::string_view ending : unmistakable_endings()) patterns.push_back(fmt::format("*{}", ending));

    Loader loader;
    std::set<std::string> ours;
    for (const File& file : loader.recognised_files(top)) ours.insert(file.identity());
    std::vector<File> wanted;
    std::set<std::string> too_wide;
    for (const File& file : top.files_below()) {
        const auto has_ending = [&](std::string_view ending) { return file.name().ends_with(ending); };
        if (std::ranges::any_of(unmistakable_endings(), has_ending)) continue;
        // A name or a place can make a file look like ours, so it must also open.
        if (ours.contains(file.identity()) && loader.open(file))
            wanted.push_back(file);
        else
            too_wide.insert_range(patterns_for(file, top));
    }
    std::set<std::string> found;
    for (const File& file : wanted) {
        const std::vector<std::string> choices = patterns_for(file, top);
        found.insert(*std::find_if(choices.begin(), choices.end() - 1,
                                   [&](const std::string& wide) { return !too_wide.contains(wide); }));
    }
    patterns.append_range(found);
    return patterns;
}

std::string appended(std::string text, const std::vector<std::string>& lines) {
    const std::string_view line_end = text.contains("\r\n") ? "\r\n" : "\n";
    if (!lines.empty() && !text.empty() && !text.ends_with('\n')) text += line_end;
    for (const std::string& line : lines) text.append(line).append(line_end);
    return text;
}

/// Our sections are replaced, and all else stays.
std::string with_settings(const std::string& old) {
    if (old.contains(appended({}, settings))) return old;
    std::string text;
    bool is_ours = false;
    for (std::size_t at = 0; at < old.size();) {
        const std::size_t next = std::min(old.find('\n', at), old.size() - 1) + 1;
        const std::string_view line = std::string_view(old).substr(at, next - at);
        if (trim(line).starts_with('[')) is_ours = std::ranges::contains(settings, trim(line));
        if (!is_ours) text += line;
        at = next;
    }
    return appended(std::move(text), settings);
}

}  // namespace

}  // namespace git

Result<GitSetup> set_up_git(const File& folder) {
    return attempt([&] {
        const File top = git::top_of(folder);
        Outputs outputs;
        const auto revise = [&](const File& file, const File& home, const auto& change) {
            const bool exists = File::open(file.identity()).has_value();
            const std::string old = exists ? require(file.read()) : "";
            const std::string text = change(old);
            if (text != old)
                require(outputs.write(exists ? Target::edited(file.display(), home.display(), digest_of(old))
                                             : Target::created(file.display(), home.display()),
                                      text));
            return text != old;
        };

        const File settings = git::settings_file(top);
        const File attributes = top.child(".gitattributes");
        GitSetup done{{settings.display(), git::settings}, {attributes.display()}};
        for (const std::string& pattern : git::patterns_in(top))
            done.attributes.lines.push_back(fmt::format("{} {}", pattern, git::drivers));
        done.settings.is_changed = revise(settings, settings.parent(), git::with_settings);
        done.attributes.is_changed = revise(attributes, top, [&](const std::string& old) {
            const auto present = split_lines(old) | std::ranges::to<std::set>();
            std::vector<std::string> missing = done.attributes.lines;
            std::erase_if(missing, [&](const std::string& line) { return present.contains(line); });
            return git::appended(old, missing);
        });
        require(outputs.commit());
        return done;
    });
}

}  // namespace tw
