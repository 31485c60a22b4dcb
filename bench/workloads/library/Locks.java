package library;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Moves money between accounts on two threads: monitors, ReentrantLock, atomics and ConcurrentHashMap. */
public class Locks {
    static final class Account {
        private long balance;

        synchronized void deposit(long amount) {
            balance += amount;
        }

        synchronized long balance() {
            return balance;
        }
    }

    static final class Branch {
        final ReentrantLock lock = new ReentrantLock();
        final AtomicLong fees = new AtomicLong();
        long turnover;

        void record(long amount) {
            lock.lock();
            try {
                turnover += amount;
            } finally {
                lock.unlock();
            }
            fees.addAndGet(amount / 100);
        }
    }

    static final int ACCOUNTS = 1000;

    final Map<Integer, Account> accounts = new ConcurrentHashMap<>();

    Account account(int number) {
        return accounts.computeIfAbsent(number, n -> new Account());
    }

    /** Every update is an addition, so the totals do not depend on how the threads interleave. */
    void serve(Branch branch, Rng rng, int transfers) {
        for (int i = 0; i < transfers; i++) {
            int amount = rng.nextInt(10_000);
            account(rng.nextInt(ACCOUNTS)).deposit(-amount);
            account(rng.nextInt(ACCOUNTS)).deposit(amount);
            branch.record(amount);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        int transfers = Scale.of(args, 6_000_000);
        Locks bank = new Locks();
        Branch north = new Branch(), south = new Branch();
        Thread teller = new Thread(() -> bank.serve(north, new Rng(17), transfers));
        teller.start();
        bank.serve(south, new Rng(18), transfers);
        teller.join();
        Checksum sum = new Checksum();
        for (int number = 0; number < ACCOUNTS; number++) {
            sum.add(bank.account(number).balance());
        }
        sum.add(north.turnover + south.turnover);
        sum.add(north.fees.get() + south.fees.get());
        sum.print();
    }
}
