#include "links.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/parallel.hpp>
#include <tilewright/nav/field.hpp>
#include <tilewright/nav/objects.hpp>

namespace tw {

namespace linking {

namespace {

/// A link, seen from the map that it leads to.
struct Arrival {
    const Document* from = nullptr;
    std::string source;
    std::optional<Cell> source_cell;
    Link link;

    Place place() const { return {.file = from->file().display(), .cell = source_cell}; }
};

struct Destination {
    File file;
    const Document* document = nullptr;  ///< Null if it is not among those that are checked.
    std::vector<FoundObject> objects;    ///< Of that document.
    std::vector<Arrival> arrivals;
    std::vector<Cell> entrances;  ///< Other than arrivals.
    bool has_vehicle = false;
};

std::vector<FoundObject> objects_in(const Map& map) { return find_objects(map, map.grid); }

std::string title_of(const Object& object) {
    return fmt::format("{} {} \"{}\"", object.type.empty() ? "object" : object.type, object.id, object.name);
}

class Survey {
public:
    explicit Survey(std::span<const Document* const> documents) {
        for (const Document* document : documents) {
            std::vector<FoundObject> objects = objects_in(document->map());
            for (const FoundObject& found : objects) follow(*document, found);
            follow(*document, document->traffic());
            if (!document->has_map()) continue;
            Destination& own = destination(document->file());
            own.document = document;
            own.objects = std::move(objects);
        }
    }

    std::vector<const Destination*> destinations() const {
        std::vector<const Destination*> all;
        all.reserve(destinations_.size());
        for (const auto& entry : destinations_) all.push_back(&entry.second);
        return all;
    }

    /// One for each map that has such links.
    Findings dead_ends() const {
        Findings findings;
        for (const auto& [file, dead] : dead_ends_) {
            std::set<std::string> names;
            for (const Arrival& arrival : dead) names.insert(arrival.link.map);
            const Arrival& first = dead.front();
            findings.push_back(
                {Severity::error, "link-to-nowhere", first.place(),
                 fmt::format("{} {} to {} not there: {}",
                             dead.size() == 1 ? first.source : counted(dead.size(), "transfer"),
                             dead.size() == 1 ? "leads" : "lead", names.size() == 1 ? "a map that is" : "maps that are",
                             listed({names.begin(), names.end()}))});
        }
        return findings;
    }

private:
    Destination& destination(const File& file) {
        return destinations_.try_emplace(file.identity(), Destination{file}).first->second;
    }

    /// False if its map is not there.
    bool follow(Arrival arrival) {
        const File& own = arrival.from->file();
        const std::optional<File> target = own.parent().find(arrival.link.map);
        (target ? destination(*target).arrivals : dead_ends_[own.identity()]).push_back(std::move(arrival));
        return target.has_value();
    }

    void follow(const Document& document, const FoundObject& found) {
        bool is_entrance = found.object->is_spawn;
        // A map that is missing most likely led back here.
        for (const Link& link : found.object->links)
            if (!follow({&document, title_of(*found.object), found.cell, link})) is_entrance = true;
        if (is_entrance) destination(document.file()).entrances.push_back(found.cell);
    }

    void follow(const Document& document, const Traffic& traffic) {
        for (const auto& [source, link] : traffic.transfers) follow({&document, source, {}, link});
        for (const std::string& map : traffic.vehicle_maps)
            if (const auto target = document.file().parent().find(map)) destination(*target).has_vehicle = true;
    }

    std::map<std::string, Destination> destinations_;
    std::map<std::string, std::vector<Arrival>> dead_ends_;
};

/// Tells which cells of a map can be sailed. Few maps are ever asked, so it reads them only then.
class Waters {
public:
    bool hold(const Map& map, Cell cell) {
        const auto [known, is_new] = passages_.try_emplace(&map);
        if (is_new)
            for (const Mover vessel : {Mover::boat, Mover::ship})
                if (auto passage = Passage::make(map, {.mover = vessel, .objects = false}))
                    known->second.push_back(std::move(*passage));
        return std::ranges::any_of(known->second, [&](const Passage& passage) { return passage.at(cell).is_open(); });
    }

private:
    std::map<const Map*, std::vector<Passage>> passages_;
};

/// Gives whether any of them comes by water.
bool check_arrivals(const Destination& target, const Map& map, const std::vector<FoundObject>& objects,
                    const Passage& passage, Findings& findings) {
    const bool opens_with_cutscene =
        std::ranges::any_of(objects, [](const FoundObject& found) { return found.object->starts_scene; });
    Waters waters;
    bool any_by_water = false;
    for (const Arrival& arrival : target.arrivals) {
        const Cell cell = arrival.link.cell;
        const auto report = [&](Severity severity, std::string code, std::string_view what) {
            findings.push_back(
                {severity, std::move(code), arrival.place(),
                 fmt::format("{} leads to {},{} on {}, {}", arrival.source, cell.x, cell.y, target.file.name(), what)});
        };
        const auto is_floor_there = [&](const FoundObject& found) {
            return found.object->is_floor && found.cell == cell;
        };
        if (!map.cells.contains(cell))
            report(Severity::error, "link-off-map",
                   fmt::format("which is only {}x{} cells", map.cells.width, map.cells.height));
        else if (passage.at(cell).leave != 0 || std::ranges::any_of(objects, is_floor_there))
            continue;
        else if (waters.hold(map, cell) &&
                 (target.has_vehicle ||
                  (arrival.source_cell && waters.hold(arrival.from->map(), *arrival.source_cell))))
            any_by_water = true;
        else
            // A cutscene may well put the player to bed, or out of sight in a wall.
            report(arrival.link.active && !opens_with_cutscene ? Severity::warning : Severity::note, "link-into-wall",
                   "which is inside a wall");
    }
    return any_by_water;
}

/// Working games have many of these, so they become one.
void fold_notes(Findings& findings) {
    const auto notes = std::ranges::stable_partition(
        findings, [](const Finding& finding) { return finding.severity != Severity::note; });
    if (notes.size() < 2) return;
    notes.front().message += fmt::format(" (and {} more like it)", notes.size() - 1);
    notes.front().remedy = "They seem to be parts of cutscenes. Check a single map to see its own.";
    findings.erase(notes.begin() + 1, notes.end());
}

/// An object is used from its own cell, from beside it, or across a counter.
bool is_served(const Passage& passage, const Field& reached, Cell cell) {
    const auto is_reached = [&](Cell at) { return reached.distance(passage.wrapped(at)).has_value(); };
    return is_reached(cell) ||
           std::ranges::any_of(std::array<Cell, 4>{{{0, 1}, {-1, 0}, {1, 0}, {0, -1}}}, [&](Cell step) {
               return is_reached(cell + step) || (passage.at(cell + step).counter && is_reached(cell + step * 2));
           });
}

void check_reach(const Destination& target, Passage& passage, Findings& findings) {
    const Map& map = target.document->map();
    std::vector<FoundObject> waiting = target.objects;
    // Doors open and bridges appear as a game goes on, so the cell of any object may turn out to be a way through.
    for (const auto& [object, box, cell] : waiting)
        if (map.cells.contains(cell) && (object->is_floor || !object->links.empty()) && !passage.at(cell).counter)
            passage.set(cell, Ground::floor());
    std::vector<Cell> entrances = target.entrances;
    for (const Arrival& arrival : target.arrivals) entrances.push_back(arrival.link.cell);
    std::erase_if(entrances, [&](Cell cell) { return !map.cells.contains(cell); });
    Field reached;
    reached.spread_from(passage, entrances);
    // With no known way in, the map is entered by a script or not at all, and nothing can be said.
    if (reached.cells().empty()) return;

    std::erase_if(waiting, [&](const FoundObject& found) {
        return !found.object->needs_visit || is_served(passage, reached, found.cell);
    });
    if (waiting.empty()) return;
    std::vector<std::string> titles;
    titles.reserve(waiting.size());
    for (const auto& [object, box, cell] : waiting)
        titles.push_back(fmt::format("{} at {},{}", title_of(*object), cell.x, cell.y));
    findings.push_back(
        {Severity::warning,
         "out-of-reach",
         {.file = target.file.display(), .cell = waiting[0].cell},
         "no entrance to the map leads to " + listed(titles, 4),
         fmt::format("See where one can walk: tilewright render \"{}\" --overlay reach --from {},{} -o reach.png",
                     target.file.display(), reached.cells()[0].x, reached.cells()[0].y)});
}

Findings check_destination(const Destination& target, Loader& loader, bool whole_project) {
    const auto needs_visit = [](const FoundObject& found) { return found.object->needs_visit; };
    const bool judges_reach = whole_project && !target.has_vehicle && std::ranges::any_of(target.objects, needs_visit);
    if (target.arrivals.empty() && !judges_reach) return {};
    // A map that cannot be read has its own finding when it is checked.
    const Result<DocumentPtr> opened = target.document ? DocumentPtr() : loader.open(target.file);
    if (!opened) return whole_project ? Findings{} : Findings{opened.error()};
    const Document& document = target.document ? *target.document : **opened;
    // Objects move and vanish, so only the tiles count.
    Result<Passage> passage = Passage::make(document.map(), {.objects = false});
    if (!passage) return {};
    Findings findings;
    const bool is_whole = !has_errors(document.findings());
    const bool by_water = check_arrivals(
        target, document.map(), target.document ? target.objects : objects_in(document.map()), *passage, findings);
    if (!is_whole) std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::error; });
    if (judges_reach && is_whole && !by_water) check_reach(target, *passage, findings);
    return findings;
}

}  // namespace

}  // namespace linking

Findings check_links(std::span<const Document* const> documents, Loader& loader, bool whole_project) {
    const linking::Survey survey(documents);
    const std::vector<const linking::Destination*> destinations = survey.destinations();
    std::vector<Findings> found(destinations.size());
    parallel_for(found.size(), [&](std::size_t i) {
        found[i] = linking::check_destination(*destinations[i], loader, whole_project);
    });
    Findings all = survey.dead_ends();
    for (const Findings& some : found) all.append_range(some);
    if (whole_project) linking::fold_notes(all);
    return all;
}

}  // namespace tw
