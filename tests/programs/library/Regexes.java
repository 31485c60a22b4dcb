// Regular expressions: groups, backtracking, look-around, Unicode classes and replacement.
// @gcstress 200
package library;

import static support.Rounds.rounds;
import static support.Rounds.show;
import static support.Rounds.thrown;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class Regexes {
    public static void main(String[] args) {
        Pattern date = Pattern.compile("(?<year>\\d{4})-(\\d\\d)-(\\d\\d)"), doubled = Pattern.compile("(?i)\\b(\\p{L}+) \\1\\b");
        Pattern backtracking = Pattern.compile("(a|ab|b)*c"), around = Pattern.compile("(?<=\\d)(?=(\\d{3})+$)");
        while (rounds(100)) {
            show("groups", date.matcher("from 1995-05-23 to 2021-09-14").replaceAll("$3.$2.${year}"));
            Matcher matcher = doubled.matcher("it is the The end");
            show("back reference", matcher.find(), matcher.start(), matcher.group(1));
            show("backtracking", backtracking.matcher("ababababc").matches(), backtracking.matcher("ababababd").matches());
            show("look-around", around.matcher("1234567890").replaceAll(","));
            show("split", (Object) "één,  twee ;δύο".split("\\s*[,;]\\s*"));
        }
        thrown("bad pattern", () -> Pattern.compile("(a"));
    }
}
