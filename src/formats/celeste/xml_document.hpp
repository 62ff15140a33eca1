// What the XML files that serve maps have in common: their records, and what may be added to those.
#pragma once

#include "documents.hpp"
#include "xml_records.hpp"

namespace tw::celeste {

class XmlDocument : public CelesteDocument {
public:
    std::vector<FieldSpec> fields_of(const Draft& draft, const Address& address) const override;
    std::vector<Offer> offers(const Draft& draft, const Address& parent) const override;
    Address add(Draft& draft, const Address& parent, const Addition& addition) const override;
    std::vector<Address> add_copies(Draft& draft, const Address& parent, std::span<const Record> copies) const override;
    void follow(Draft& draft, const Change& change) const override;

protected:
    /// `entry` is the kind of the root's children.
    XmlDocument(const File& source, std::string bytes, const Kind& entry)
        : CelesteDocument(source, false), bytes_(std::move(bytes)), entry_(&entry) {}

    const std::string& bytes() const { return bytes_; }
    /// What would make the game refuse a file of this text.
    virtual Findings errors_in(std::string text) const = 0;

private:
    Record read_records() const override { return read_xml_records(bytes_, file().display()); }
    std::vector<EncodedFile> write(const Revision& revision) const override;
    void refuse_new_errors(const Draft& draft, const Address& within) const;

    std::string bytes_;
    const Kind* entry_;
};

}  // namespace tw::celeste
