package calls;

import support.Checksum;
import support.Scale;

/** Simulates tasks that pass packets through queues: virtual calls, accessors and pointer updates. */
public class Scheduler {
    enum Kind { COMPUTE, READ, WRITE }

    static final class Packet {
        Packet next;
        Kind kind = Kind.COMPUTE;
        int payload;
    }

    abstract class Task {
        private Packet first, last;
        private Task nextReady;
        private boolean ready;

        abstract void handle(Packet packet);

        boolean hasMail() {
            return first != null;
        }

        void send(Packet packet) {
            packet.next = null;
            if (hasMail()) {
                last.next = packet;
            } else {
                first = packet;
            }
            last = packet;
            wake(this);
        }

        Packet receive() {
            Packet packet = first;
            first = packet.next;
            return packet;
        }
    }

    final class Router extends Task {
        void handle(Packet packet) {
            switch (packet.kind) {
                case COMPUTE -> worker.send(packet);
                case READ -> disk.send(packet);
                case WRITE -> journal.send(packet);
            }
        }
    }

    final class Worker extends Task {
        void handle(Packet packet) {
            packet.payload = packet.payload * 1103515245 + 12345;
            packet.kind = packet.payload < 0 ? Kind.READ : Kind.WRITE;
            router.send(packet);
        }
    }

    class Disk extends Task {
        final int[] blocks = new int[64];

        void handle(Packet packet) {
            int block = packet.payload >>> 26;
            packet.payload ^= blocks[block]++;
            packet.kind = Kind.COMPUTE;
            router.send(packet);
        }
    }

    final class Journal extends Disk {
        long written;

        @Override
        void handle(Packet packet) {
            written += packet.payload;
            super.handle(packet);
        }
    }

    final Task router = new Router(), worker = new Worker(), disk = new Disk();
    final Journal journal = new Journal();
    private Task firstReady, lastReady;

    void wake(Task task) {
        if (task.ready) {
            return;
        }
        task.ready = true;
        task.nextReady = null;
        if (firstReady == null) {
            firstReady = task;
        } else {
            lastReady.nextReady = task;
        }
        lastReady = task;
    }

    void step() {
        Task task = firstReady;
        firstReady = task.nextReady;
        task.ready = false;
        task.handle(task.receive());
        if (task.hasMail()) {
            wake(task);
        }
    }

    static long simulate(int seed) {
        Scheduler scheduler = new Scheduler();
        for (int i = 0; i < 8; i++) {
            Packet packet = new Packet();
            packet.payload = seed + i;
            scheduler.router.send(packet);
        }
        for (int i = 0; i < 10_000; i++) {
            scheduler.step();
        }
        return scheduler.journal.written;
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 7100);
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            sum.add(simulate(round));
        }
        sum.print();
    }
}
