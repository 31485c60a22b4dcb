package library;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Picks a server log apart with java.util.regex: groups, alternation, searching and replacing. */
public class Regex {
    static final Pattern REQUEST =
            Pattern.compile("(\\d{1,3}(?:\\.\\d{1,3}){3}) \"(GET|POST|PUT) (/[\\w/]*)(?:\\?(\\S+))?\" (\\d{3}).*");
    static final Pattern EMAIL = Pattern.compile("[a-z]+@[a-z]+\\.(?:example|test)\\b");
    static final Pattern DOUBLED = Pattern.compile("([a-z])\\1|[aeiou]{2,}", Pattern.CASE_INSENSITIVE);

    static String logLine(Rng rng) {
        String[] words = rng.words(5);
        String query = rng.nextInt(2) == 0 ? "" : "?q=" + words[2];
        return "192.0.2." + rng.nextInt(256) + " \"" + (rng.nextInt(4) == 0 ? "POST" : "GET")
                + " /" + words[0] + "/" + words[1] + query + "\" " + (200 + 100 * rng.nextInt(4))
                + " by " + words[3] + "@" + words[4] + ".example";
    }

    public static void main(String[] args) {
        int count = Scale.of(args, 130_000);
        Rng rng = new Rng(16);
        String[] log = new String[200];
        for (int i = 0; i < log.length; i++) {
            log[i] = logLine(rng);
        }
        Checksum sum = new Checksum();
        for (int i = 0; i < count; i++) {
            String line = log[rng.nextInt(log.length)];
            Matcher request = REQUEST.matcher(line);
            if (request.matches()) {
                sum.add(request.group(3).hashCode() + request.start(5));
            }
            sum.add(EMAIL.matcher(line).replaceAll("<hidden>").length());
            for (Matcher doubled = DOUBLED.matcher(line); doubled.find(); ) {
                sum.add(doubled.end());
            }
        }
        sum.print();
    }
}
