package alloc;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Keeps a large table of sessions that turn over: objects that survive, and old ones that point to young. */
public class Sessions {
    record Visit(int page, Visit previous) {}

    static final class Session {
        final byte[] token;
        Visit latest;
        int visits;

        Session(int tokenLength) {
            token = new byte[tokenLength];
        }

        long close() {
            long trail = token.length;
            for (Visit visit = latest; visit != null; visit = visit.previous()) {
                trail = 31 * trail + visit.page();
            }
            return trail;
        }
    }

    public static void main(String[] args) {
        int requests = Scale.of(args, 3_300_000);
        // The table shrinks with the work, so that sessions expire at every scale.
        Session[] table = new Session[Math.max(1, requests / 50)];
        Rng rng = new Rng(9);
        Checksum sum = new Checksum();
        for (int request = 0; request < requests; request++) {
            int user = rng.nextInt(table.length);
            Session session = table[user];
            if (session == null) {
                session = table[user] = new Session(16 + rng.nextInt(200));
            }
            session.latest = new Visit(rng.nextInt(1000), session.latest);
            if (++session.visits == 8) {
                sum.add(session.close());
                table[user] = null;
            }
        }
        sum.print();
    }
}
