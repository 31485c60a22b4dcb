package library;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.StringJoiner;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Prices and prints invoices, with BigDecimal, String.format and DecimalFormat. */
public class Invoices {
    static final BigDecimal TAX = new BigDecimal("0.19");

    static String invoice(int number, String[] products, DecimalFormat money, Rng rng) {
        StringJoiner lines = new StringJoiner("\n", String.format(Locale.ROOT, "Invoice %08d%n", number), "\n");
        BigDecimal total = BigDecimal.ZERO;
        for (int item = 1 + rng.nextInt(6); item > 0; item--) {
            int quantity = 1 + rng.nextInt(12);
            BigDecimal price = BigDecimal.valueOf(rng.nextInt(200_000), 2), amount = price.multiply(BigDecimal.valueOf(quantity));
            total = total.add(amount);
            lines.add(String.format(Locale.ROOT, "%-12s %3d x %10s %12s",
                    products[rng.nextInt(products.length)].toUpperCase(Locale.ROOT), quantity, price.toPlainString(), money.format(amount)));
        }
        BigDecimal tax = total.multiply(TAX).setScale(2, RoundingMode.HALF_EVEN);
        BigDecimal instalment = total.add(tax).divide(BigDecimal.valueOf(12), 2, RoundingMode.UP);
        return lines.add("-".repeat(42)).add("Tax " + money.format(tax) + ", or 12 payments of " + instalment).toString();
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 52_000);
        Rng rng = new Rng(43);
        Checksum sum = new Checksum();
        String[] products = rng.words(100);
        DecimalFormat money = new DecimalFormat("#,##0.00", DecimalFormatSymbols.getInstance(Locale.ROOT));
        for (int number = 0; number < rounds; number++) {
            sum.add(invoice(number, products, money, rng).hashCode());
        }
        sum.print();
    }
}
