package alloc;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Parses a JSON document into maps, lists, strings and boxes: the mixed garbage of a server. */
public class JsonParser {
    private final String text;
    private int position;

    JsonParser(String text) {
        this.text = text;
    }

    private boolean accept(char expected) {
        while (text.charAt(position) == ' ') {
            position++;
        }
        if (text.charAt(position) != expected) {
            return false;
        }
        position++;
        return true;
    }

    private void expect(char expected) {
        if (!accept(expected)) {
            throw new IllegalArgumentException("expected " + expected + " at " + position);
        }
    }

    Object value() {
        if (accept('{')) {
            Map<Object, Object> members = new LinkedHashMap<>();
            do {
                Object name = value();
                expect(':');
                members.put(name, value());
            } while (accept(','));
            expect('}');
            return members;
        }
        if (accept('[')) {
            List<Object> elements = new ArrayList<>();
            do {
                elements.add(value());
            } while (accept(','));
            expect(']');
            return elements;
        }
        if (accept('"')) {
            int start = position;
            position = text.indexOf('"', start) + 1;
            return text.substring(start, position - 1);
        }
        long number = 0;
        for (char c; (c = text.charAt(position)) >= '0' && c <= '9'; position++) {
            number = 10 * number + c - '0';
        }
        return number;
    }

    static String document(Rng rng) {
        StringBuilder json = new StringBuilder("[");
        for (String name : rng.words(100)) {
            json.append(json.length() > 1 ? ", " : "")
                    .append("{\"id\": ").append(rng.nextInt(1_000_000))
                    .append(", \"name\": \"").append(name)
                    .append("\", \"tags\": [\"").append(String.join("\", \"", rng.words(3)))
                    .append("\"], \"home\": {\"x\": ").append(rng.nextInt(1000))
                    .append(", \"y\": ").append(rng.nextInt(1000)).append("}}");
        }
        return json.append(']').toString();
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 11_000);
        String document = document(new Rng(11));
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            List<?> people = (List<?>) new JsonParser(document).value();
            sum.add(people.get(round % people.size()).hashCode());
        }
        sum.print();
    }
}
