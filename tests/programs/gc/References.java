// Weak and phantom references are cleared and enqueued when their referent dies, and follow it until then.
package gc;

import static support.Rounds.show;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.WeakHashMap;
import support.Garbage;

public class References {
    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Object[] strong = {new int[] {1}, new int[] {2}};
        WeakReference<Object> weak = new WeakReference<>(strong[0], queue);
        PhantomReference<Object> phantom = new PhantomReference<>(strong[1], queue);
        SoftReference<Object> soft = new SoftReference<>(new int[] {3});
        WeakReference<Object> behindSoft = new WeakReference<>(soft.get());
        Garbage.churn(4);
        System.gc();
        show("alive", weak.get() == strong[0], phantom.get(), phantom.refersTo(strong[1]), queue.poll(), soft.get(), behindSoft.get());

        strong[0] = null;
        System.gc();
        show("weak", weak.get(), queue.remove() == weak, queue.poll());
        strong[1] = null;
        System.gc();
        show("phantom", phantom.refersTo(null), queue.remove() == phantom);
        soft.clear();
        System.gc();
        show("no longer softly reachable", behindSoft.get());

        WeakHashMap<Object, Integer> map = new WeakHashMap<>();
        List<Object> keys = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            keys.add(new Object());
            map.put(keys.get(i), i);
        }
        keys.subList(10, 1000).clear();
        Garbage.collectUntil(() -> map.size() <= 10);
        show("weak keys", new TreeSet<>(map.values()), map.get(keys.get(7)));
    }
}
