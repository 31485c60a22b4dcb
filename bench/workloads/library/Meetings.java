package library;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Schedules meetings across time zones with java.time: parsing, calendar arithmetic and formatting. */
public class Meetings {
    static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm xxx", Locale.ROOT);

    static LocalDate workday(LocalDate date) {
        boolean weekend = date.getDayOfWeek() == DayOfWeek.SATURDAY || date.getDayOfWeek() == DayOfWeek.SUNDAY;
        return weekend ? date.with(TemporalAdjusters.next(DayOfWeek.MONDAY)) : date;
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 110_000);
        Rng rng = new Rng(44);
        Checksum sum = new Checksum();
        // The dates are in the past, where every JDK's rules for these zones agree.
        List<ZoneId> zones = Stream.of("Europe/Paris", "America/New_York", "Asia/Tokyo", "Australia/Sydney").map(ZoneId::of).toList();
        LocalDate first = LocalDate.of(2010, 1, 1);
        for (int i = 0; i < rounds; i++) {
            String request = first.plusDays(rng.nextInt(3000)).atTime(8 + rng.nextInt(10), 15 * rng.nextInt(4)).toString();
            LocalDateTime wanted = LocalDateTime.parse(request);
            ZonedDateTime start = workday(wanted.toLocalDate()).atTime(wanted.toLocalTime()).atZone(zones.get(i % zones.size()));
            ZonedDateTime review = start.plusMonths(3).with(TemporalAdjusters.lastInMonth(DayOfWeek.FRIDAY));
            sum.add(FORMAT.format(review.withZoneSameInstant(zones.get(rng.nextInt(zones.size())))).hashCode());
            sum.add(Duration.between(start, review).toMinutes() + Period.between(first, review.toLocalDate()).toTotalMonths());
            sum.add(start.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        }
        sum.print();
    }
}
