import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** An object whose finalizer makes it reachable again. That works once, since no finalizer runs twice. */
@SuppressWarnings({"deprecation", "removal"})
public class Revival {
    static final Semaphore finalized = new Semaphore(0);
    static Revival saved;

    @Override
    protected void finalize() {
        saved = this;
        finalized.release();
    }

    static void create() {
        saved = new Revival();
    }

    /** Drops the object, and gives its finalizer some time on the thread that runs those. */
    static void drop(long milliseconds) throws InterruptedException {
        saved = null;
        System.gc();
        finalized.tryAcquire(milliseconds, TimeUnit.MILLISECONDS);
        System.out.println(saved == null ? "it is gone" : "it has revived itself");
    }

    public static void main(String[] args) throws InterruptedException {
        create();
        drop(60_000);
        drop(200);
    }
}
