// The only file that includes simdjson, which is slow to compile.
#include <fmt/core.h>
#include <simdjson.h>

#include <tilewright/core/limits.hpp>

#include "json.hpp"

namespace tw {

class JsonFile::Parser {
public:
    explicit Parser(JsonFile& file) : file_(&file), text_(file.text_.utf8) {}

    void run() {
        const std::string_view content = trim(text_);
        const std::size_t start = content.data() - text_.data();
        if (!content.starts_with('{') && !content.starts_with('[')) fail_at(start, "it does not start with { or [");
        simdjson::ondemand::parser parser;
        if (const auto error =
                parser.iterate(text_.data(), text_.size(), text_.size() + simdjson::SIMDJSON_PADDING).get(document_))
            fail_before_walk(error);
        // simdjson counts on the outermost bracket being closed.
        if (content.size() < 2 || content.back() != (content.front() == '{' ? '}' : ']'))
            fail_at(start + content.size(), "the file does not end with the bracket that it opens; is it cut short?");

        file_->nodes_.reserve(text_.size() / 4);
        const std::size_t end = read(checked(document_.get_value()), 0);
        if (end != start + content.size()) fail_at(next_token(end), "there is more text after the end");
    }

private:
    using Type = simdjson::ondemand::json_type;

    /// Gives the offset at which the value ends.
    std::size_t read(simdjson::ondemand::value value, int depth) {
        const std::string_view token = value.raw_json_token();
        reached_ = token.data() - text_.data();
        Node node{static_cast<std::uint32_t>(reached_), static_cast<std::uint32_t>(reached_ + trim(token).size()), {}};
        switch (checked(value.type())) {
            case Type::array:
            case Type::object: return read_container(value, node, depth);
            case Type::string: keep_string(node, value.get_string()); break;
            case Type::number:
                if (value.get_double().get(node.number)) fail_at(node.begin, "this is not a number");
                break;
            default:
                if (const auto word = trim(token); word != "true" && word != "false" && word != "null")
                    fail_at(node.begin, "this is not a value; text needs double quotes");
        }
        file_->nodes_.push_back(node);
        return reached_ = node.end;
    }

    std::size_t read_container(simdjson::ondemand::value value, Node node, int depth) {
        if (depth >= 4 * limits::nesting) fail_at(node.begin, "the values are nested too deeply");
        const std::size_t index = file_->nodes_.size();
        file_->nodes_.push_back(node);
        std::uint32_t size = 0;
        reached_ = node.begin + 1;
        if (text_[node.begin] == '[') {
            for (auto item : checked(value.get_array())) {
                read(checked(item), depth + 1);
                ++size;
            }
        } else {
            for (auto member : checked(value.get_object())) {
                simdjson::ondemand::field field = checked(member);
                const auto quote = static_cast<std::uint32_t>(field.key().raw() - 1 - text_.data());
                Node key{quote, static_cast<std::uint32_t>(string_end(quote)), {}};
                keep_string(key, field.unescaped_key());
                file_->nodes_.push_back(key);
                read(field.value(), depth + 1);
                ++size;
            }
        }
        reached_ = next_token(reached_) + 1;
        node.end = static_cast<std::uint32_t>(reached_);
        node.pair = {static_cast<std::uint32_t>(file_->nodes_.size()), size};
        file_->nodes_[index] = node;
        return reached_;
    }

    void keep_string(Node& node, simdjson::simdjson_result<std::string_view> unescaped) {
        std::string_view content;
        if (std::move(unescaped).get(content)) {
            // JavaScript writes half of a surrogate pair as an escape, which UTF-8 cannot hold: it stays as written.
            content = TextSpan{node.begin + 1, node.end - 1}.in(text_);
            if (content.find("\\ud") == std::string_view::npos && content.find("\\uD") == std::string_view::npos)
                fail_at(node.begin, "this text has a backslash that starts no escape; write \\\\ or /");
        }
        node.pair = {static_cast<std::uint32_t>(file_->strings_.size()), static_cast<std::uint32_t>(content.size())};
        file_->strings_ += content;
    }

    std::size_t next_token(std::size_t offset) const {
        return std::min(text_.find_first_not_of(" \t\r\n", offset), text_.size());
    }

    /// Just after the closing quote, or at the control character or the end of the file that comes first.
    std::size_t string_end(std::size_t quote) const {
        std::size_t at = quote + 1;
        while (at < text_.size() && text_[at] != '"' && static_cast<unsigned char>(text_[at]) >= ' ')
            at += text_[at] == '\\' ? 2 : 1;
        return at < text_.size() && text_[at] == '"' ? at + 1 : at;
    }

    template <class T>
    T checked(simdjson::simdjson_result<T> result) const {
        T value;
        if (std::move(result).get(value))
            fail_at(next_token(reached_), "a comma, colon, quote or bracket is missing or out of place here");
        return value;
    }

    /// simdjson's first pass gives no place, so the string at fault is looked for.
    [[noreturn]] void fail_before_walk(simdjson::error_code error) const {
        const bool encoding = error == simdjson::UTF8_ERROR;
        for (std::size_t quote = text_.find('"'); quote != std::string_view::npos;) {
            const std::size_t end = std::min(string_end(quote), text_.size());
            const std::string_view string = TextSpan{quote, end}.in(text_);
            if (!simdjson::validate_utf8(string)) fail_at(quote, "this text is not UTF-8; save the file as UTF-8");
            if (!encoding && (string.size() < 2 || !string.ends_with('"')))
                fail_at(quote, "this text has no closing quote on its line; is the file cut short?");
            quote = text_.find('"', end);
        }
        fail_at(0, encoding ? "it is not UTF-8 text" : simdjson::error_message(error));
    }

    [[noreturn]] void fail_at(std::size_t offset, std::string_view reason) const {
        refuse("bad-json", file_->place(offset), fmt::format("malformed JSON: {}", reason));
    }

    JsonFile* file_;
    std::string_view text_;
    simdjson::ondemand::document document_;
    std::size_t reached_ = 0;
};

JsonFile::JsonFile(std::string bytes, std::string name)
    : name_(std::move(name)), text_(require(decode_text(std::move(bytes), name_))), lines_(text_.utf8, name_) {
    // simdjson reads a little past the end.
    const std::size_t size = text_.utf8.size();
    text_.utf8.append(simdjson::SIMDJSON_PADDING, ' ');
    text_.utf8.resize(size);
    Parser(*this).run();
}

}  // namespace tw
