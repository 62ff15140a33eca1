// simdjson proves the text to be JSON and undoes escapes; all that is kept of its walk is where the values start.
#include <fmt/format.h>
#include <simdjson.h>

#include <tilewright/core/limits.hpp>

#include "json.hpp"
#include "scan.hpp"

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

        file_->nodes_.reserve(text_.size() / sizeof(Node));
        read(checked(document_.get_value()), std::nullopt, 0);
        if (next_token(reached_) != text_.size()) fail_at(next_token(reached_), "there is more text after the end");
    }

private:
    using Item = simdjson::ondemand::value;

    /// `name` is where its name starts, if it is a member.
    void read(Item value, std::optional<std::uint32_t> name, int depth) {
        const std::string_view token = value.raw_json_token();
        const std::uint32_t begin = file_->offset_of(token.data());
        const std::size_t index = file_->nodes_.size();
        file_->nodes_.emplace_back().offset = name.value_or(begin);
        reached_ = begin + token.size();
        const char first = *token.data();
        if (first == '[' || first == '{') {
            if (depth >= 4 * limits::nesting) fail_at(begin, "the values are nested too deeply");
            if (first == '[')
                read_items(value, depth + 1);
            else
                read_members(value, depth + 1);
            reached_ = next_token(reached_) + 1;
        } else if (first == '"') {
            // Left unread, a string with a colon after it would be skipped as a name.
            if (!token.contains('\\'))
                checked(value.get_raw_json_string());
            else
                keep_unescaped(begin, value.get_string());
        } else if (starts_number(first)) {
            check_number(value, token);
        } else if (const std::string_view word = token.substr(0, token.find_last_not_of(" \t\r\n") + 1);
                   word != "true" && word != "false" && word != "null") {
            fail_at(begin, "this is not a value; text needs double quotes");
        }
        file_->nodes_[index].next = static_cast<std::uint32_t>(file_->nodes_.size());
    }

    void read_items(Item array, int depth) {
        bool only_numbers = true;
        for (auto entry : checked(array.get_array())) {
            Item item = checked(entry);
            const std::string_view token = item.raw_json_token();
            only_numbers = only_numbers && starts_number(*token.data());
            if (only_numbers) {
                check_number(item, token);
                reached_ = file_->offset_of(token.data()) + token.size();
            } else {
                read(item, std::nullopt, depth);
            }
        }
    }

    void read_members(Item object, int depth) {
        for (auto member : checked(object.get_object())) {
            simdjson::ondemand::field field = checked(member);
            const char* end = field.key().raw();
            const std::uint32_t quote = file_->offset_of(end - 1);
            while (*end != '"' && *end != '\\') ++end;
            if (*end != '"') keep_unescaped(quote, field.unescaped_key());
            read(field.value(), quote, depth);
        }
    }

    /// Most numbers of a map are one digit, and nearly all are whole.
    void check_number(Item& value, std::string_view token) const {
        if (token.size() == 1 && is_digit(token.front())) return;
        const char* end = token.data();
        if (std::uint32_t whole = 0;
            read_unsigned(end, whole) && token.front() != '0' && end == std::to_address(token.end()))
            return;
        if (value.get_int64().error() && value.get_double().error())
            fail_at(file_->offset_of(token.data()), "this is not a number");
    }

    void keep_unescaped(std::uint32_t quote, simdjson::simdjson_result<std::string_view> unescaped) {
        std::string_view content;
        if (std::move(unescaped).get(content)) {
            // JavaScript writes half of a surrogate pair as an escape, which UTF-8 cannot hold: it stays as written.
            content = TextSpan{quote + 1, string_end(quote) - 1}.in(text_);
            if (!content.contains("\\ud") && !content.contains("\\uD"))
                fail_at(quote, "this text has a backslash that starts no escape; write \\\\ or /");
        }
        file_->unescaped_.emplace_back(quote, content);
    }

    std::size_t next_token(std::size_t offset) const {
        return offset < text_.size() ? past_blanks(text_.data() + offset) - text_.data() : text_.size();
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

JsonFile::JsonFile(std::string bytes, const std::string& name)
    : text_(require(decode_text(std::move(bytes), name))), lines_(text_.utf8, name) {
    // simdjson reads a little past the end.
    const std::size_t size = text_.utf8.size();
    text_.utf8.append(simdjson::SIMDJSON_PADDING, ' ');
    text_.utf8.resize(size);
    Parser(*this).run();
}

}  // namespace tw
