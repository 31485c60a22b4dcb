package library;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Validates untidy input: exceptions from the program, the library and the VM, with finally and causes. */
public class Exceptions {
    static final class RejectedException extends Exception {
        private static final long serialVersionUID = 1;

        RejectedException(String message, Throwable cause) {
            super(message, cause);
        }
    }

    final class Transaction implements AutoCloseable {
        @Override
        public void close() {
            closed++;
        }
    }

    static final int[] PACK_SIZES = {1, 6, 0, 12, 24, 48, 96, 144};
    static final String[] INPUTS = {"0", "1", "2", "3", "4", "5", "6", "7", "9", "-1", "six", "4.5"};

    long closed, unwound;

    static int packs(String field) throws RejectedException {
        try {
            int code = Integer.parseInt(field);
            if (code < 0) {
                throw new RejectedException("negative code", null);
            }
            return 1440 / PACK_SIZES[code];
        } catch (NumberFormatException | ArrayIndexOutOfBoundsException e) {
            throw new RejectedException("unknown code", e);
        }
    }

    int handle(String field, int layers) throws RejectedException {
        try {
            return layers == 0 ? packs(field) : handle(field, layers - 1) + 1;
        } finally {
            unwound++;
        }
    }

    @SuppressWarnings("try")
    int submit(String field, int layers) {
        try (Transaction transaction = new Transaction()) {
            return handle(field, layers);
        } catch (RejectedException e) {
            return e.getCause() == null ? -1 : -e.getMessage().length();
        } catch (ArithmeticException e) {
            return -2;
        }
    }

    public static void main(String[] args) {
        int requests = Scale.of(args, 1_200_000);
        Rng rng = new Rng(19);
        Exceptions service = new Exceptions();
        Checksum sum = new Checksum();
        for (int i = 0; i < requests; i++) {
            sum.add(service.submit(INPUTS[rng.nextInt(INPUTS.length)], rng.nextInt(6)));
        }
        sum.add(service.closed);
        sum.add(service.unwound);
        sum.print();
    }
}
