#include <tilewright/tools/merge.hpp>

#include <array>

#include <fmt/format.h>

#include <tilewright/core/parallel.hpp>

#include "report.hpp"

namespace tw {

namespace {

/// As if it lay in its place, where more may be derived; or, if something there is broken, by itself.
DocumentPtr open_version(Loader& loader, const File& place, const File& file, const std::string& bytes) {
    Result<DocumentPtr> opened = loader.open(place, bytes);
    if (!opened) opened = loader.open(File::in_memory({}).child(place.name()), bytes);
    if (!opened) opened.error().place.file = file.display();
    return require(std::move(opened));
}

}  // namespace

Result<Merged> merge_files(const File& base, const File& ours, const File& theirs, const MergeOptions& options) {
    return attempt([&] {
        const std::array<const File*, 3> files{&ours, &theirs, &base};
        const std::array<std::string, 3> bytes{require(ours.read()), require(theirs.read()), require(base.read())};
        Loader loader(options.load);
        std::array<Result<DocumentPtr>, 3> documents;
        std::array<std::optional<Record>, 3> records;
        parallel_for(bytes[2].empty() ? 2 : 3, [&](std::size_t i) {
            documents[i] = attempt([&] {
                // Two spellings of one format, such as TMX and TMJ, are told apart by their own names.
                const bool is_respelled = !options.place && files[i]->extension() != ours.extension();
                DocumentPtr document =
                    open_version(loader, is_respelled ? *files[i] : options.place.value_or(ours), *files[i], bytes[i]);
                records[i] = document->records().at({});
                return document;
            });
        });
        for (const Result<DocumentPtr>& document : documents)
            if (!document) refuse(document.error());

        const Document& own = **documents[0];
        Result<MergedRecords> merged = merge_records(own, records[2], *records[0], *records[1], options.choose);
        if (!merged && merged.error().place.file.empty()) merged.error().place.file = ours.display();
        auto [draft, clashes] = require(std::move(merged));
        // Records leave out how a file is laid out, which a side may have changed too.
        if (bytes[0] == bytes[2] && (*documents[1])->file().extension() == own.file().extension())
            return Merged{.bytes = bytes[1], .made_from = digest_of(bytes[0])};
        std::string written = std::move(require(own.encode_records(draft)).front().bytes);
        return Merged{std::move(written), std::move(clashes), draft.take_notes(), draft.at({}), digest_of(bytes[0])};
    });
}

Result<> save_merged(const Merged& merged, const File& base, const File& ours, const File& theirs,
                     const std::string& path, const SaveOptions& options) {
    return attempt([&] {
        if (same_file(File::at(path), ours)) {
            require(save_encoded({{File::at(path), merged.bytes, merged.made_from}}, options));
            return;
        }
        SaveOptions guarded = options;
        guarded.inputs.insert(guarded.inputs.end(), {base, ours, theirs});
        require(write_with_companions(path, merged.bytes, {}, guarded));
    });
}

std::string to_text(const Clash& clash) {
    std::string place = clash.where;
    if (clash.cell) place += fmt::format(", cell {},{}", clash.cell->x, clash.cell->y);
    if (!clash.field.empty()) place += ": " + clash.field;
    const auto told = [&](const Value& value, std::optional<Side> side) {
        const bool is_gone = value.is_null() && side && !clash.base.is_null();
        const std::string text = is_gone ? "(removed)" : clash.cell ? spelled(value) : comparing::brief(value);
        return comparing::one_line(text) + (side == clash.taken ? "  <- kept" : "");
    };
    return fmt::format("{}\n    base:   {}\n    ours:   {}\n    theirs: {}", comparing::one_line(place),
                       told(clash.base, {}), told(clash.ours, Side::ours), told(clash.theirs, Side::theirs));
}

Value to_value(const Clash& clash) {
    Properties fields{{"where", clash.where}};
    if (!clash.field.empty()) fields.push_back({"field", clash.field});
    if (clash.cell) fields.push_back({"cell", List{clash.cell->x, clash.cell->y}});
    fields.insert(fields.end(), {{"base", clash.base},
                                 {"ours", clash.ours},
                                 {"theirs", clash.theirs},
                                 {"kept", clash.taken == Side::ours ? "ours" : "theirs"}});
    return fields;
}

}  // namespace tw
