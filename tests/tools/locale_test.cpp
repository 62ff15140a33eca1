// A game or an editor may take on its user's locale, and the library must not follow it.
#include <clocale>
#include <locale>

#include <tilewright/tools/convert.hpp>
#include <tilewright/tools/dump.hpp>

#include "support/shell.hpp"

namespace tw::test::locales {

// NOLINTBEGIN(concurrency-mt-unsafe): tests run on one thread

/// German numbers for the C library and for streams, while it lives.
class DecimalComma {
public:
    DecimalComma() {
#if defined(_WIN32) || defined(__APPLE__)
        const char* german = "de_DE";
#else
        const char* german = "comma";
        run_shell("localedef -i de_DE -f ISO-8859-1 '" + folder_.path(german) + "'");
#endif
        std::locale::global(std::locale(std::locale::classic(), new Marks));
        std::setlocale(LC_ALL, german);
    }
    ~DecimalComma() { std::locale::global(std::locale::classic()); }

private:
    struct Marks : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };

    TempFolder folder_;
    ScopedVariable locales_{"LOCPATH", folder_.path()};
};

// NOLINTEND(concurrency-mt-unsafe)

/// The map's dump, and the map as TMJ and as TMX again.
std::string through_both_syntaxes() {
    const TempFolder folder;
    const DocumentPtr map = require(open_document(folder.write("a.tmx", R"(
        <map orientation="orthogonal" width="1" height="1" tilewidth="1200" tileheight="8">
         <objectgroup id="1" name="things" opacity="0.25" offsetx="1500.5">
          <properties><property name="mass" type="float" value="2.75"/></properties>
          <object id="1" x="0.125" y="3"><polygon points="0,0 1.5,2.5 3,0"/></object>
         </objectgroup>
        </map>)")));
    require(convert(*map, folder.path("b.tmj")));
    require(convert(*require(open_document(folder.path("b.tmj"))), folder.path("c.tmx")));
    return to_text(dump(*map)) + folder.read("b.tmj") + folder.read("c.tmx");
}

TEST(Locale, ADecimalCommaChangesNothingThatIsReadOrWritten) {
    const std::string usual = through_both_syntaxes();
    EXPECT_THAT(usual, testing::HasSubstr(R"(offsetx="1500.5")"));
    const DecimalComma german;
    ASSERT_EQ(std::to_string(0.5), "0,500000");
    EXPECT_EQ(through_both_syntaxes(), usual);
}

}  // namespace tw::test::locales
