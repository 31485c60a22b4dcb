package library;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Writes, splits and rewrites CSV lines: concatenation, StringBuilder, searching, parsing and UTF-8. */
public class Strings {
    static final String[] CITIES = {"Lisbon", "Z\u00fcrich", "Oslo", "\u0141\u00f3d\u017a", "Turin", "Porto"};

    static String table(String[] names, Rng rng) {
        StringBuilder table = new StringBuilder();
        for (int id = 0; id < 100; id++) {
            String name = names[rng.nextInt(names.length)] + " " + names[rng.nextInt(names.length)];
            table.append(id + ", " + name + " ," + CITIES[rng.nextInt(CITIES.length)] + "," + rng.nextInt(100_000));
            table.append('\n');
        }
        return table.toString();
    }

    static String label(String line) {
        String[] fields = line.split(",");
        String name = fields[1].trim();
        int space = name.indexOf(' ');
        String surname = name.substring(space + 1).toUpperCase(Locale.ROOT);
        String city = fields[2].startsWith("L") || fields[2].contains("rt") ? "home" : fields[2];
        int cents = Integer.parseInt(fields[3]);
        return String.join("|", surname, name.replace(' ', '_'), city, cents / 100 + "." + cents % 100);
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 8000);
        Rng rng = new Rng(14);
        String[] names = rng.words(200);
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            byte[] file = table(names, rng).getBytes(StandardCharsets.UTF_8);
            String previous = "";
            for (String line : new String(file, StandardCharsets.UTF_8).split("\n")) {
                String label = label(line);
                sum.add(label.hashCode() + label.compareTo(previous));
                previous = label;
            }
        }
        sum.print();
    }
}
