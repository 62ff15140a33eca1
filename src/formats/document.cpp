#include <tilewright/formats/document.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/formats/loader.hpp>

#include "text/json.hpp"

namespace tw {

Document::Document(File file, bool has_map) : Source(map_), file_(std::move(file)), has_map_(has_map) {}

Document::~Document() = default;

void Document::finish_opening(const Loader& loader) {
    loader_ = std::make_unique<Loader>(loader);
    map_.source.set(this);
}

Map& Document::map() {
    if (map_.source.get()) remember_map();
    return map_;
}

Binding Document::bind(const Draft& /*draft*/, const Map& /*map*/) const { return {}; }

bool Document::shows(const Change& change) const {
    const std::string& identity = change.address.file;
    return identity.empty() ||
           std::ranges::any_of(dependencies(), [&](const File& file) { return file.identity() == identity; });
}

Traffic Document::traffic() const {
    return attempt([&] { return own_traffic(); }).value_or({});
}

Result<bool> Document::run_rules(Edit& edit, const RuleRun& run) const {
    return attempt([&] { return run_own_rules(edit, run); });
}

Value Document::parse_tree(std::string_view text) const {
    // The parser takes only a list or a group at the top.
    const JsonFile json(fmt::format("[{}]", text), "the value");
    const Value values = json.root().to_value();
    if (values.get<List>()->size() != 1) refuse("bad-value", {}, fmt::format("\"{}\" is not one JSON value", text));
    return values.get<List>()->front();
}

Draft Document::start_draft() const {
    // A loader of their own, so that they are read as they are now and not as they were when the map was opened.
    auto open = [loader = loader_ ? loader_->afresh() : Loader()](const File& file) mutable {
        return attempt([&] {
            const std::shared_ptr<const Document> other = require(loader.open(file.seen_through(nullptr)));
            const Record records = other->read_records();
            return Draft::Member{other, records, records};
        });
    };
    return {*this, read_records(), file_.identity(), std::move(open)};
}

Result<std::vector<EncodedFile>> Document::encode() const {
    Result<std::vector<EncodedFile>> files = attempt([&] { return require(encode_records(snapshot(true))); });
    if (!files && files.error().place.file.empty()) files.error().place.file = file_.display();
    return files;
}

Result<std::vector<EncodedFile>> Document::encode_records(const Draft& draft) const {
    return attempt([&] {
        std::vector<EncodedFile> files;
        for (const auto& [identity, member] : draft.files()) {
            if (!identity.empty() && !member.was_changed) continue;
            const auto& document = identity.empty() ? *this : static_cast<const Document&>(*member.schema);
            const Revision revision = pair_by_origin(member.as_read, member.now);
            std::vector<EncodedFile> written = document.write(revision);
            if (!identity.empty()) written.front().made_from = document.on_disk_.at(document.file_.identity());
            std::ranges::move(written, std::back_inserter(files));
        }
        return files;
    });
}

Map Document::derive(const Draft& draft) {
    std::vector<EncodedFile> files = require(encode_records(draft));
    auto overlay = std::make_shared<File::Overlay>();
    for (EncodedFile& other : std::span(files).subspan(1)) {
        std::optional<std::string>& bytes = (*overlay)[other.file.identity()];
        if (other.fate != EncodedFile::Fate::removed) bytes = std::move(other.bytes);
    }
    Loader loader = overlay->empty() ? *loader_ : loader_->afresh();
    latest_ = require(loader.open(file_.seen_through(std::move(overlay)), std::move(files.front().bytes)));
    return latest_->map_;
}

}  // namespace tw
