#include <support/support.hpp>

#include <formats/text/json_splice.hpp>
#include <formats/text/xml.hpp>

namespace tw::text_test {

using testing::ElementsAre;
using testing::HasSubstr;

namespace {

Finding json_error(std::string text) {
    const Result<> read = attempt([&] { const JsonFile file(std::move(text), "a.json"); });
    return read ? Finding{} : read.error();
}

}  // namespace

TEST(Json, ReadsEveryKindOfValueAndKnowsItsText) {
    const JsonFile file(R"( {"a" : [1, 2.5 ,{}, [ ] ], "b\n":"x\u00e9" , "c":null,"d":true, "e":[4294967295,0]} )",
                        "a");
    const Json root = file.root();
    EXPECT_EQ(to_json(root.to_value()), R"({"a":[1,2.5,{},[]],"b\n":"xé","c":null,"d":true,"e":[4294967295,0]})");
    EXPECT_EQ(root["a"].source(), "[1, 2.5 ,{}, [ ] ]");
    EXPECT_EQ(root["a"].at(1).source(), "2.5");
    EXPECT_EQ(root["b\n"].member_span().in(file.text().utf8), R"("b\n":"x\u00e9")");
    EXPECT_THAT(root["e"].unsigned_array(), ElementsAre(4294967295U, 0U));
    EXPECT_EQ(root["c"]["deeper"].integer_or(7), 7);
}

TEST(Json, AWrongValueIsRefusedWithItsNameAndPlace) {
    const JsonFile file("{\n \"width\": \"wide\",\n \"data\": [1, -2]}", "a.json");
    EXPECT_EQ(to_string(attempt([&] { return file.root()["width"].integer(); }).error()),
              "a.json:2:11: error: \"width\" should be a whole number, not \"wide\" [bad-value]");
    EXPECT_EQ(attempt([&] { return file.root()["height"].integer(); }).error().message, "\"height\" is missing");
    EXPECT_EQ(attempt([&] { return file.root()["data"].unsigned_array(); }).error().place.column, 14);
}

TEST(Json, MalformedTextIsRefusedWithItsLine) {
    for (const char* text :
         {"{\n\"a\": 1 \"b\": 2}", "{\n\"a\": tru}", "{\n\"a\": [1,]}", "{\n\"a\": \"b}", "{\n\"a\": 1", "{}\n{}",
          "{\n\"a\": \"\xe9\"}", "{\n\"a\": 1e999}", "{\n\"a\": \"c:\\maps\"}", "[\n[[]", "{\n\"a\": [1}",
          "{\n\"a\": 1,}", "\n7", "[\n[\"a\":1]]"})
        EXPECT_EQ(json_error(text).place.line, 2) << text;
    EXPECT_THAT(json_error(std::string(5000, '[') + std::string(5000, ']')).message, HasSubstr("nested"));
}

TEST(Json, NumbersBeforeAndAfterOtherItemsAreAllListed) {
    const JsonFile file(R"([[0,0,0,0,0,0,0,0,0,7, -1 ,2e1,0.5,null,0,0,0,0,0,3,[4,"],"],6], [ 8 , 9 ], [-1.5,2], []])",
                        "a");
    const Json mixed = file.root().at(0);
    EXPECT_EQ(mixed.size(), 22);
    EXPECT_THAT(mixed.unsigned_array([](Json item) { return item.source().size(); }),
                ElementsAre(0, 0, 0, 0, 0, 0, 0, 0, 0, 7, 2, 3, 3, 4, 1, 1, 1, 1, 1, 1, 8, 1));
    EXPECT_EQ(mixed.at(11).integer(), 20);
    EXPECT_EQ(mixed.at(20).source(), R"([4,"],"])");
    EXPECT_TRUE(mixed.at(22).is_missing());
    EXPECT_EQ(file.root().at(1).size(), 2);
    EXPECT_EQ(file.root().at(1).number_pair(), std::pair(8.0, 9.0));
    EXPECT_EQ(file.root().at(2).number_pair(), std::pair(-1.5, 2.0));
    EXPECT_TRUE(file.root().at(3).empty());
    EXPECT_FALSE(attempt([&] { return file.root().at(3).number_pair(); }));
}

TEST(Json, ANameMatchesHoweverItIsEscapedAndTheLastOneWins) {
    const JsonFile file(R"({"ab":1,"\u0061b":2,"a":3,"":4,"é\"":5,"c":"\ud83d\ude00\/\u0000"})", "a");
    EXPECT_EQ(file.root()["ab"].integer(), 2);
    EXPECT_EQ(file.root()["a"].integer(), 3);
    EXPECT_EQ(file.root()[""].integer(), 4);
    EXPECT_EQ(file.root()["é\""].integer(), 5);
    EXPECT_EQ(file.root()["c"].string(), std::string("\U0001f600/") + '\0');
}

/// A whole number is the same with or without its point.
std::string without_zero_fractions(std::string json) {
    for (std::size_t at = json.find(".0"); at != std::string::npos; at = json.find(".0", at + 1))
        if (std::string_view(",]}").contains(json[at + 2])) json.erase(at, 2);
    return json;
}

TEST(Json, AgreesWithAnotherParserOnEveryChangeOfOneByte) {
    const std::string sound = R"({"a":[1,-20.5e+1,0,true,30,-4],"b\t":{"c":null,"é":"x\u00e9\\"},"d":[[],{}],"e":")" +
                              std::string(70, 'w') + "\"}\n";
    const auto compare = [](const std::string& text) {
        const std::optional<std::string> expected = test::json_at(text);
        const Result<std::string> read = attempt([&] {
            const JsonFile file(text, "a");
            EXPECT_EQ(file.root().source(), trim(text));
            return to_json(file.root().to_value());
        });
        ASSERT_EQ(read.has_value(), expected.has_value()) << text;
        if (read) {
            EXPECT_EQ(without_zero_fractions(test::json_at(*read).value()), without_zero_fractions(*expected)) << text;
        }
    };
    for (std::size_t at = 0; at < sound.size(); ++at) {
        compare(sound.substr(0, at));
        compare(std::string(sound).erase(at, 1));
        for (const char c : std::string_view("\"\\,:[]{}-+.e01u \n\xc3")) {
            compare(std::string(sound).insert(at, 1, c));
            compare(std::string(sound).replace(at, 1, 1, c));
        }
    }
}

TEST(Json, HalfASurrogatePairStaysAsWritten) {
    const JsonFile file(R"({"\ud83d":["\ud83d", 1], "b": 2})", "a");
    EXPECT_EQ(to_json(file.root().to_value()), R"({"\\ud83d":["\\ud83d",1],"b":2})");
}

TEST(JsonSplice, MembersAndItemsChangeInTheFilesOwnLayout) {
    const JsonFile file("{ \"a\": 1,\r\n  \"b\": [1, 2],\r\n  \"c\": 3\r\n}", "a");
    Splicer splicer(file.text().utf8);
    splicer.replace(file.root()["b"].at(1).span(), "20");
    set_members(splicer, file.root(), {{"a", "10"}, {"c", std::nullopt}, {"d", json_string("\"")}});
    EXPECT_EQ(splicer.result(), "{ \"a\": 10,\r\n  \"b\": [1, 20],\r\n  \"d\": \"\\\"\"\r\n}");
}

TEST(Xml, RefusesNamesInAnOlderEncodingButNotComments) {
    const auto read = [](std::string text) { return attempt([&] { const XmlFile file(std::move(text), "a.tmx"); }); };
    EXPECT_THAT(to_string(read("<map>\n<layer name='H\xf6hle'/></map>").error()),
                HasSubstr("a.tmx:2:1: error: this text is not UTF-8"));
    EXPECT_TRUE(read("<map><!-- H\xf6hle --></map>"));
}

const std::string latin1 = "<?xml version='1.0' encoding='ISO-8859-1'?>";

std::string with_last_child(std::string xml, std::string child) {
    const XmlFile file(std::move(xml), "a.xml");
    Splicer splicer(file.text().utf8);
    splicer.insert(file.text().utf8.rfind("</"), std::move(child));
    return file.encode(splicer);
}

TEST(Xml, ReadsDeclaredLatin1AndKeepsItsPlaces) {
    const XmlFile file(latin1 + "<a n='H\xf6hle \xe9\xe9'>\n<b/></a>", "a.xml");
    EXPECT_STREQ(file.root().attribute("n").value(), "Höhle éé");
    EXPECT_EQ(file.place(file.root().first_child()), (Place{"a.xml", 2, 1}));
}

TEST(Xml, NewTextStaysRightUnderAnOlderDeclaration) {
    const std::string windows = "<?xml version='1.0' encoding='windows-1252'?>";
    EXPECT_EQ(with_last_child(windows + "<a></a>", "<b c='ä'/>"), windows + "<a><b c='&#228;'/></a>");
    EXPECT_EQ(with_last_child(latin1 + "<a></a>", "<b c='ä一'/>"), latin1 + "<a><b c='\xe4&#19968;'/></a>");
    EXPECT_EQ(with_last_child("<a></a>", "<b c='ä'/>"), "<a><b c='ä'/></a>");
}

TEST(Xml, CommentsInAnOlderEncodingKeepTheirBytesBesideNewText) {
    EXPECT_EQ(with_last_child(latin1 + "<a><!--\xf6--></a>", "<b c='ä'><!--ü--></b>"),
              latin1 + "<a><!--\xf6--><b c='\xe4'><!--\xfc--></b></a>");
}

TEST(Xml, Utf8UnderAWrongDeclarationKeepsItsBytes) {
    EXPECT_EQ(with_last_child(latin1 + "<a b='ö'><!--ü--></a>", "<c/>"), latin1 + "<a b='ö'><!--ü--><c/></a>");
}

}  // namespace tw::text_test
