// What may be changed in RPG Maker's records, and what follows from it.
#pragma once

#include <memory>

#include <tilewright/formats/document.hpp>

#include "records.hpp"
#include "references.hpp"
#include "statements.hpp"

namespace tw::rpg {

std::vector<FieldSpec> field_specs(const Draft& draft, const Address& address, Engine engine);
/// As `Schema::assign_shorthand` and `Schema::shorthands`.
bool assign_shorthand(Draft& draft, const Address& address, const Site& site, std::string_view key,
                      std::string_view text);
std::vector<std::string> shorthands_of(const Record& record);

std::vector<Offer> offers_for(const Record& parent, bool holds_tilesets);
/// `first_id` is the lowest id that a new event or tileset may have.
Address add_record(Draft& draft, const Address& parent, const Kind& kind, Engine engine, int first_id);
std::vector<Address> add_record_copies(Draft& draft, const Address& parent, std::span<const Record> copies,
                                       Engine engine, int first_id);
void follow_change(Draft& draft, const Change& change, const Site& site);

/// What all the documents share. `Base` is a Document.
template <class Base>
class DataDocument : public Base {
public:
    std::vector<FieldSpec> fields_of(const Draft& draft, const Address& address) const override {
        return field_specs(draft, address, engine());
    }
    bool assign_shorthand(Draft& draft, const Address& address, std::string_view key,
                          std::string_view text) const override {
        return rpg::assign_shorthand(draft, address, site(), key, text);
    }
    std::vector<std::string> shorthands(const Record& record) const override { return shorthands_of(record); }
    std::vector<Offer> offers(const Draft& draft, const Address& parent) const override {
        return offers_for(draft.at(parent), holds_tilesets(data()));
    }
    Address add(Draft& draft, const Address& parent, const Addition& addition) const override {
        return add_record(draft, parent, *addition.kind, engine(), first_new_id());
    }
    std::vector<Address> add_copies(Draft& draft, const Address& parent,
                                    std::span<const Record> copies) const override {
        return add_record_copies(draft, parent, copies, engine(), first_new_id());
    }
    void follow(Draft& draft, const Change& change) const override { follow_change(draft, change, site()); }
    std::vector<Statement> statements(const Draft& draft, const Address& address,
                                      std::string_view field) const override {
        const List* commands = field == "list" ? draft.at(address)[field].get<List>() : nullptr;
        return commands ? statements_of(*commands, engine(), this->file()) : std::vector<Statement>{};
    }
    List restate(std::span<const Value> items, const Statement& wanted) const override {
        return restated(items, wanted, engine(), this->file());
    }

protected:
    template <class... Arguments>
    DataDocument(std::unique_ptr<const DataFile> data, Engine engine, Arguments... arguments)
        : Base(data->file(), arguments...), data_(std::move(data)), engine_(engine) {}

    const DataFile& data() const { return *data_; }
    const std::shared_ptr<const DataFile>& shared_data() const { return data_; }
    Engine engine() const { return engine_; }
    Site site() const { return {engine_, this->file()}; }

    Record read_records() const override { return rpg::read_records(*data_, engine_); }
    std::vector<EncodedFile> write(const Revision& revision) const override {
        return {{this->file(), write_records(*data_, engine_, revision)}};
    }

private:
    /// Past the gaps at the end of a list, which removed entries have left.
    int first_new_id() const {
        const Datum root = data_->root();
        return std::max(1, static_cast<int>((root.is_list() ? root : root["events"]).size()));
    }

    std::shared_ptr<const DataFile> data_;
    Engine engine_;
};

}  // namespace tw::rpg
