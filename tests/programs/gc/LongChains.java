// Collecting a very long list or a cycle needs no deep recursion.
// @flags -Xmx32m
// @gcstress 2000
package gc;

import static support.Rounds.show;

public class LongChains {
    static final class Link {
        Link next, previous;
        int value;
    }

    public static void main(String[] args) {
        Link first = new Link(), last = first;
        for (int i = 1; i < 200_000; i++) {
            last.next = new Link();
            last.next.previous = last;
            last = last.next;
            last.value = i;
        }
        last.next = first;
        first.previous = last;
        for (int pass = 0; pass < 3; pass++) {
            System.gc();
            long sum = 0;
            int length = 0;
            Link link = first;
            do {
                sum = sum * 3 + link.previous.value;
                length++;
                // Dropping every other link leaves holes for the next compaction.
                link.next = link.next.next;
                link.next.previous = link;
                link = link.next;
            } while (link != first);
            show("length, checksum", length, sum);
        }
    }
}
