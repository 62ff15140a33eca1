#include "references.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "commands.hpp"
#include "game.hpp"
#include "records.hpp"

namespace tw::rpg {

namespace {

/// Calls `change` with each command below a record and with the event or entry that holds it, and keeps what it
/// changes.
void change_commands(Draft& draft, const Address& root, const std::function<bool(Command&, const Record&)>& change) {
    const Record all = draft.at(root);
    for (const Record& holder : all.children()) {
        walk(holder, root / holder, [&](const Record& record, const Address& address) {
            const List* commands = record["list"].get<List>();
            if (!commands) return true;
            if (auto changed =
                    with_changed_commands(*commands, [&](Command& command) { return change(command, holder); }))
                draft.set(address, "list", *std::move(changed));
            return true;
        });
    }
}

bool renumber_events(Engine engine, Command& command, const std::map<int, int>& ids) {
    bool is_changed = false;
    for (const std::size_t index : mentions_of(engine, command).events) {
        const auto id = ids.find(command.number(index).value_or(0));
        if (id == ids.end() || id->first <= 0) continue;
        command.parameters[index] = id->second;
        is_changed = true;
    }
    return is_changed;
}

void add_once(std::vector<std::string>& names, std::string name) {
    if (names.empty() || names.back() != name) names.push_back(std::move(name));
}

/// Much quicker than reading its records: whether a command in the file may lead to that map.
bool may_lead_to(const DataFile& data, int map_id) {
    const auto leads = [&](Datum commands) {
        return std::ranges::any_of(commands.items(), [&](Datum command) {
            const int how = command["code"].integer_or(0) - code::transfer;
            const Datum parameters = how == 0 || how == 1 ? command["parameters"] : Datum{};
            return parameters && (parameters.at(how).integer() != 0 || parameters.at(how + 1).integer() == map_id);
        });
    };
    const Datum root = data.root();
    return std::ranges::any_of((root.is_list() ? root : root["events"]).entries(), [&](const Datum::Entry& entry) {
        return leads(entry.value["list"]) ||
               std::ranges::any_of(entry.value["pages"].items(), [&](Datum page) { return leads(page["list"]); });
    });
}

class Resizer {
public:
    Resizer(Draft& draft, Address map, const Site& site, CellRect keep)
        : draft_(&draft),
          map_(std::move(map)),
          site_(&site),
          id_(map_id_of(site.file)),
          old_{0, 0, whole(draft.at(map_)["width"]), whole(draft.at(map_)["height"])},
          keep_(keep) {}

    void run() {
        require_map_size(site_->engine, keep_.size(), old_.size());
        const Record before = draft_->at(map_);
        for (const Record& child : before.children()) {
            if (&child.kind() == &kind::layer) draft_->crop(map_ / child, keep_);
            if (&child.kind() == &kind::event) move(map_ / child);
        }
        draft_->set(map_, "width", keep_.width);
        draft_->set(map_, "height", keep_.height);
        if (keep_.origin() == Cell{} && keep_.contains(old_)) return;
        follow_commands(map_, site_->file);
        // A project is known by its System.
        if (const std::optional<Address> system = id_ ? site_->open(*draft_, "System") : std::nullopt) {
            const Record settings = draft_->at(*system);
            for (const Record& start : settings.children())
                if (&start.kind() == &kind::start && whole(start["map"]) == id_) move(*system / start);
            follow_other_files();
        }
        note(stranded_, "these now lead off the map: ", "Give them new destinations.");
        if (keep_.origin() == Cell{}) return;
        note(hidden_, "these take their destination from variables, which were not followed: ",
             fmt::format("If one leads here, add {},{} to it. Scripts and plugin commands are not followed either.",
                         -keep_.x, -keep_.y));
        note(unread_, "these files could not be read, so their transfers were not followed: ", {});
    }

private:
    void move(const Address& address) {
        const Record& record = draft_->at(address);
        const Cell cell{whole(record["x"]), whole(record["y"])};
        if (old_.contains(cell) && !keep_.contains(cell))
            refuse("cannot-resize", {.file = site_->file.display(), .cell = cell},
                   fmt::format("{} would lie outside the map", title_of(record)),
                   "Move or remove it first, or keep that part of the map.");
        // Authors park events outside the map to hide them, and there they stay.
        if (!old_.contains(cell) && !keep_.contains(cell)) return;
        draft_->set(address, "x", cell.x - keep_.x);
        draft_->set(address, "y", cell.y - keep_.y);
    }

    void follow_other_files() {
        for (const File& file : site_->file.parent().children()) {
            const bool has_commands =
                map_id_of(file) || same_name(file.stem(), "CommonEvents") || same_name(file.stem(), "Troops");
            if (!has_commands || file.extension() != site_->file.extension() || file == site_->file) continue;
            // One that is open may have gained such a command since it was read.
            const bool is_open = draft_->files().contains(file.identity()) || !map_.file.empty();
            const Result<bool> leads = is_open ? true : attempt([&] { return may_lead_to(DataFile(file), *id_); });
            if (leads && !*leads) continue;
            if (const Result<Address> root = draft_->open(file))
                follow_commands(*root, file);
            else
                unread_.push_back(file.name());
        }
    }

    void follow_commands(const Address& root, const File& file) {
        change_commands(*draft_, root, [&](Command& command, const Record& holder) {
            const Mentions found = mentions_of(site_->engine, command);
            const auto title = [&] { return fmt::format("{} in {}", title_of(holder), file.name()); };
            if (found.hides_map) add_once(hidden_, title());
            if (!found.cell || (found.map ? !id_ || command.number(*found.map) != id_ : root != map_)) return false;
            const Cell cell{whole(command.parameters[*found.cell]), whole(command.parameters[*found.cell + 1])};
            if (old_.contains(cell) && !keep_.contains(cell)) add_once(stranded_, title());
            command.parameters[*found.cell] = std::int64_t{cell.x} - keep_.x;
            command.parameters[*found.cell + 1] = std::int64_t{cell.y} - keep_.y;
            return keep_.origin() != Cell{};
        });
    }

    void note(const std::vector<std::string>& names, const std::string& message, std::string remedy) {
        if (!names.empty())
            draft_->note({Severity::warning,
                          "not-followed",
                          {site_->file.display()},
                          message + listed(names),
                          std::move(remedy)});
    }

    Draft* draft_;
    Address map_;
    const Site* site_;
    std::optional<int> id_;
    CellRect old_;
    CellRect keep_;
    std::vector<std::string> stranded_;
    std::vector<std::string> hidden_;
    std::vector<std::string> unread_;
};

}  // namespace

std::optional<Address> Site::open(const Draft& draft, std::string_view stem) const {
    const std::optional<File> other = file.parent().find(std::string(stem) + file.extension());
    if (!other) return std::nullopt;
    Result<Address> root = draft.open(*other);
    if (!root && root.error().code == "out-of-reach") return std::nullopt;
    return require(std::move(root));
}

Address Site::require_open(const Draft& draft, std::string_view stem) const {
    if (std::optional<Address> root = open(draft, stem)) return *std::move(root);
    refuse("cannot-hold", {file.display()},
           fmt::format("that is kept in {}{}, which is not beside this file", stem, file.extension()));
}

Record with_events_renumbered(Engine engine, const Record& event, const std::map<int, int>& ids) {
    Record changed(event.kind(), event.fields());
    for (Record page : event.children()) {
        const auto renumber = [&](Command& command) { return renumber_events(engine, command, ids); };
        if (const List* commands = page["list"].get<List>())
            if (auto list = with_changed_commands(*commands, renumber)) page.set("list", *std::move(list));
        changed.append(std::move(page));
    }
    return changed;
}

void follow_renumbered_event(Draft& draft, const Address& map, Engine engine, int before, int after) {
    const std::map<int, int> ids{{before, after}};
    change_commands(draft, map, [&](Command& command, const Record&) { return renumber_events(engine, command, ids); });
}

void note_removed_event(Draft& draft, const Address& map, const Site& site, int id) {
    std::vector<std::string> users;
    change_commands(draft, map, [&](Command& command, const Record& holder) {
        for (const std::size_t index : mentions_of(site.engine, command).events)
            if (command.number(index) == id) add_once(users, title_of(holder));
        return false;
    });
    if (!users.empty())
        draft.note({Severity::warning,
                    "not-followed",
                    {site.file.display()},
                    fmt::format("event {} is gone, but commands still name it in {}", id, listed(users))});
}

void resize_map(Draft& draft, const Address& map, const Site& site, CellRect keep) {
    Resizer(draft, map, site, keep).run();
}

void require_map_size(Engine engine, Size size, Size allowed) {
    const int longest = uses_json(engine) ? 256 : 500;
    if (size.empty() || size.width > std::max(longest, allowed.width) ||
        size.height > std::max(longest, allowed.height))
        refuse("cannot-resize", {},
               fmt::format("a map of {0} has from 1x1 to {1}x{1} cells", facts_of(engine).name, longest));
}

}  // namespace tw::rpg
