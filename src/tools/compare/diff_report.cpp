// A Difference as text and as JSON.
#include <tilewright/tools/diff.hpp>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "report.hpp"

namespace tw {

namespace comparing {

namespace {

/// Hands text on in pieces, so that millions of lines are never held at once.
class Spool {
public:
    explicit Spool(const ByteSink& sink) : sink_(&sink) {}

    template <class... Parts>
    void add(const Parts&... parts) {
        (text_.append(parts), ...);
        if (text_.size() >= 1 << 16) flush();
    }
    void flush() {
        require((*sink_)(text_));
        text_.clear();
    }

private:
    const ByteSink* sink_;
    std::string text_;
};

std::string_view digits(const fmt::format_int& number) { return {number.data(), number.size()}; }

/// Remembers what `make` gave for the last text, which the next cell mostly shares.
class Recent {
public:
    explicit Recent(std::string (*make)(const std::string&)) : make_(make), made_(make({})) {}
    const std::string& operator()(const std::string& text) {
        if (text != text_) made_ = make_(text_ = text);
        return made_;
    }

private:
    std::string (*make_)(const std::string&);
    std::string text_;
    std::string made_;
};

List listed_changes(const std::vector<SettingChange>& changes) {
    List list;
    for (const SettingChange& change : changes)
        list.emplace_back(Properties{{"path", change.path}, {"before", change.before}, {"after", change.after}});
    return list;
}

std::string where(const std::string& room, const std::string& layer) {
    if (layer.empty()) return room.empty() ? "map" : "room " + room;
    return room.empty() ? "layer " + layer : fmt::format("room {}, layer {}", room, layer);
}

std::string told(const SettingChange& change) {
    if (change.before.is_null() && change.after.get<Properties>())
        return fmt::format("{}: added {}", change.path, brief(change.after));
    if (change.after.is_null() && change.before.get<Properties>())
        return fmt::format("{}: removed {}", change.path, brief(change.before));
    return fmt::format("{}: {} -> {}", change.path, brief(change.before), brief(change.after));
}

std::string whole(Result<> (*write)(const Difference&, const ByteSink&), const Difference& difference) {
    std::string text;
    require(write(difference, [&](std::string_view part) -> Result<> {
        text += part;
        return {};
    }));
    return text;
}

}  // namespace

const char* verb_of(const ObjectChange& change) {
    return change.before.is_null() ? "added" : change.after.is_null() ? "removed" : "changed";
}

std::string brief(const Value& value) {
    constexpr std::size_t most = 160;
    if (value.is_null()) return "(none)";
    const std::u32string text = to_utf32(to_json(value));
    return text.size() <= most ? to_utf8(text) : to_utf8(text.substr(0, most)) + "...";
}

std::string one_line(const std::string& text) {
    std::string line = text;
    std::ranges::replace(line, '\n', ' ');
    return printable(line);
}

}  // namespace comparing

Result<> write_json(const Difference& difference, const ByteSink& sink) {
    using comparing::digits;
    using comparing::Recent;
    return attempt([&] {
        comparing::Spool out(sink);
        const auto quoted = [](const std::string& text) { return to_json(text); };
        Recent layer(quoted);
        Recent room([](const std::string& name) { return name.empty() ? "" : R"(,"room":)" + to_json(name); });
        Recent before(quoted);
        Recent after(quoted);
        out.add(R"({"cells":[)");
        std::string_view comma;
        for (const CellChange& change : difference.cells)
            out.add(std::exchange(comma, ","), R"({"layer":)", layer(change.layer), room(change.room), R"(,"x":)",
                    digits(fmt::format_int(change.cell.x)), R"(,"y":)", digits(fmt::format_int(change.cell.y)),
                    R"(,"before":)", before(change.before), R"(,"after":)", after(change.after), "}");
        List objects;
        for (const ObjectChange& change : difference.objects) {
            Properties fields{{"layer", change.layer}};
            if (!change.room.empty()) fields.push_back({"room", change.room});
            fields.insert(fields.end(), {{"name", change.name},
                                         {"change", comparing::verb_of(change)},
                                         {"before", change.before},
                                         {"after", change.after},
                                         {"changes", comparing::listed_changes(change.changes)}});
            objects.emplace_back(std::move(fields));
        }
        out.add(R"(],"objects":)", to_json(Value(std::move(objects))), R"(,"settings":)",
                to_json(comparing::listed_changes(difference.settings)), "}");
        out.flush();
    });
}

Result<> write_text(const Difference& difference, const ByteSink& sink) {
    using comparing::digits;
    using comparing::one_line;
    using comparing::Recent;
    if (difference.empty()) return sink("No differences.\n");
    return attempt([&] {
        comparing::Spool out(sink);
        Recent layer(one_line);
        Recent room([](const std::string& name) { return name.empty() ? "" : "room " + one_line(name) + ", "; });
        Recent before(one_line);
        Recent after(one_line);
        for (const CellChange& change : difference.cells)
            out.add(room(change.room), "layer ", layer(change.layer), ", cell ", digits(fmt::format_int(change.cell.x)),
                    ",", digits(fmt::format_int(change.cell.y)), ": ", before(change.before), " -> ",
                    after(change.after), "\n");
        for (const ObjectChange& change : difference.objects) {
            out.add(one_line(fmt::format("{}: {} {}", comparing::where(change.room, change.layer),
                                         comparing::verb_of(change), change.name)),
                    "\n");
            for (const SettingChange& inner : change.changes) out.add("    ", one_line(comparing::told(inner)), "\n");
        }
        for (const SettingChange& change : difference.settings) out.add(one_line(comparing::told(change)), "\n");
        out.add(fmt::format("Changed: {}, {}, {}.\n", counted(difference.cells.size(), "cell"),
                            counted(difference.objects.size(), "object"),
                            counted(difference.settings.size(), "setting")));
        out.flush();
    });
}

std::string to_json(const Difference& difference) { return comparing::whole(write_json, difference); }

std::string to_text(const Difference& difference) { return comparing::whole(write_text, difference); }

}  // namespace tw
