package warmup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.math.*;
import java.net.*;
import java.nio.*;
import java.nio.file.*;
import java.security.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.*;
import java.util.jar.*;
import java.util.regex.*;
import java.util.stream.*;
import java.util.zip.*;

/**
 * Uses the parts of the library that most programs do, so that a snapshot has them loaded and linked.
 * Its argument is a folder to write in. No thread that it starts ever runs.
 */
public final class Training {
    private enum Colour { RED, GREEN }

    @Retention(RetentionPolicy.RUNTIME)
    private @interface Note { String value(); }

    private record Entry(String name, int number) {}

    private static PrintStream out;

    @Note("main")
    public static void main(String[] args) throws Throwable {
        Path folder = Path.of(args[0]);
        out = new PrintStream(new BufferedOutputStream(new FileOutputStream(folder.resolve("output").toFile())), true);
        System.out.print("");
        Linkage.run();
        text();
        collections();
        streams();
        files(folder);
        reflection();
        concurrency();
        services();
    }

    private static void show(Object... values) {
        for (Object value : values) {
            out.println(value);
        }
    }

    private static void text() {
        String s = " The quick, brown fox ";
        show(s.trim(), s.strip(), s.toUpperCase(), s.toLowerCase(Locale.ROOT), s.replace("o", "0"), s.replace('o', '0'), s.repeat(2));
        show(s.split(",").length, s.split("\\s+").length, s.contains("fox"), s.compareTo("a"), s.equalsIgnoreCase("A"), "é€".toUpperCase());
        show(s.replaceAll("[a-f]+(\\w)", "$1"), s.matches(".*\\d{2,}|x?"), Pattern.compile("^(a|b)*$").matcher("ab").find());
        show(new StringBuilder(s).append(1).append(2L).append(0.5).append(1.5f).append('c').append(true).insert(0, s).reverse());
        show(new StringBuffer(s).append(s).append(1), String.join(",", s, s), new String(s.getBytes(UTF_8), UTF_8), new String(s.getBytes()));
        show(Integer.parseInt("12"), Long.parseLong("12"), Double.parseDouble("1.25"), Integer.toHexString(255), Long.toString(36, 36));
        show(Character.isLetterOrDigit('a'), Character.isWhitespace(' '), Character.isJavaIdentifierPart('a'), Math.pow(2, 0.5), Math.log(3));
        show(String.format("%s %d %5d %-8s %.2f %x %,d %b %c %08.3f%n", s, 1, 2L, s, 0.125, 255, 1234567, true, 'c', 22.5));
        out.printf("%d%n", 1).print('c');
        out.println(1);
        out.println(1L);
        out.println(0.5);
        out.println(s);
        out.println(new Entry(s, 1));
        out.println();
        show(MessageFormat.format("{0} {1}", s, 1), new DecimalFormat("0.0").format(1.25), new StringTokenizer(s).nextToken());
        show(new BigDecimal("1.50").multiply(BigDecimal.TEN).setScale(1, RoundingMode.HALF_UP), BigInteger.TEN.pow(30).mod(BigInteger.TWO));
        show(Duration.ofMillis(1500), Instant.now().toEpochMilli(), LocalDate.of(2000, 1, 1), new Date(0).getTime(), new Random(1).nextInt(9));
        show(Base64.getEncoder().encodeToString(new byte[4]), ByteBuffer.allocate(16).putInt(1).putLong(2).flip().getInt());
        new IllegalStateException(s, new IOException(s)).printStackTrace(out);
    }

    private static void collections() {
        List<String> words = List.of("pear", "fig", "apple");
        for (Collection<String> c : List.<Collection<String>>of(new ArrayList<>(), new LinkedList<>(), new ArrayDeque<>(), new HashSet<>(),
                new LinkedHashSet<>(), new TreeSet<>(), new PriorityQueue<>(), new Vector<>(), new CopyOnWriteArrayList<>(),
                new ConcurrentLinkedQueue<>(), new LinkedBlockingQueue<>())) {
            show(c.addAll(words), c.add("plum"), c.contains("fig"), c.remove("fig"), c.size(), c.toArray(new String[0]).length, c, c.hashCode());
            c.forEach(Training::show);
            show(c.stream().count(), c.removeIf(String::isEmpty), Collections.unmodifiableCollection(c).iterator().next());
            c.clear();
        }
        for (Map<String, Integer> m : List.<Map<String, Integer>>of(new HashMap<>(), new LinkedHashMap<>(), new TreeMap<>(), new Hashtable<>(),
                new ConcurrentHashMap<>(), new IdentityHashMap<>(), new WeakHashMap<>())) {
            for (int i = 0; i < 40; i++) {
                m.put("k" + i, i);
            }
            show(m.get("k1"), m.getOrDefault("a", 0), m.merge("a", 1, Integer::sum), m.computeIfAbsent("b", String::length), m.remove("a"));
            show(m.putIfAbsent("c", 1), m.containsKey("c"), m.keySet(), m.values(), m, Collections.unmodifiableMap(m).entrySet(), Map.copyOf(m));
            m.forEach((k, v) -> {});
        }
        List<String> list = new ArrayList<>(Arrays.asList("b", "a", "c"));
        Collections.sort(list);
        list.sort(Comparator.comparing(String::length).thenComparing(Comparator.naturalOrder()).reversed());
        list.sort(Comparator.comparingInt(String::length));
        int[] numbers = {3, 1, 2};
        Arrays.sort(numbers);
        show(list.subList(0, 1), list.equals(words), Arrays.toString(numbers), Arrays.hashCode(numbers), Arrays.equals(numbers, numbers.clone()));
        show(EnumSet.allOf(Colour.class), new EnumMap<>(Map.of(Colour.valueOf("RED"), 1)), Set.of(1, 2, 3), Objects.hash(1, 2), new BitSet(9));
        show(Optional.of("a").map(String::length).filter(n -> n > 0).orElse(0), Collections.singletonList(1), Collections.emptyMap());
    }

    private static void streams() {
        List<String> words = List.of("pear", "fig", "apple", "fig");
        show(words.stream().filter(w -> !w.isEmpty()).sorted(Comparator.comparing(String::length)).map(String::trim).collect(Collectors.joining(",")));
        show(words.stream().distinct().sorted().limit(2).toList(), words.stream().collect(Collectors.toSet()));
        show(words.stream().flatMap(Stream::of).skip(1).collect(Collectors.toList()), Arrays.stream(new String[] {"a"}).toArray(String[]::new).length);
        show(words.stream().collect(Collectors.groupingBy(String::length, Collectors.counting())), words.stream().collect(Collectors.groupingBy(w -> w)));
        show(words.stream().distinct().collect(Collectors.toMap(Function.identity(), String::length)), words.stream().reduce("", String::concat));
        show(words.stream().anyMatch(String::isEmpty), words.stream().findFirst(), words.stream().max(Comparator.naturalOrder()));
        show(words.stream().mapToInt(String::length).sum(), words.stream().mapToInt(String::length).average().orElse(0));
        show(words.stream().mapToLong(String::length).sum(), words.stream().mapToDouble(String::length).sum(), "ab".chars().max());
        show(IntStream.range(0, 4).filter(i -> i > 0).map(i -> i * i).boxed().toList(), IntStream.rangeClosed(1, 2).mapToObj(i -> i).count());
        words.stream().forEach(Training::show);
        show(Stream.concat(words.stream(), Stream.of("a")).iterator().next(), Stream.of("b", "a").sorted().toList());
    }

    private static void files(Path folder) throws Exception {
        Path text = Files.writeString(folder.resolve("text"), "key=value\n");
        show(Files.readString(text), Files.readAllLines(text), Files.size(text), Files.exists(text), Files.isDirectory(text), text.toUri());
        try (Stream<Path> paths = Files.walk(folder); var reader = new BufferedReader(new FileReader(text.toFile()))) {
            show(paths.count(), reader.readLine(), text.toFile().length(), folder.toFile().list().length);
        }
        try (InputStream in = Files.newInputStream(text); var writer = new PrintWriter(Files.newBufferedWriter(folder.resolve("copy")))) {
            new Properties().load(in);
            writer.println(new Scanner("1 a").nextInt());
        }
        byte[] code;
        try (InputStream in = Training.class.getResourceAsStream("Linkage.class")) {
            code = in.readAllBytes();
        }
        Files.write(Files.createDirectories(folder.resolve("classes/warmup")).resolve("Linkage.class"), code);
        Path jar = folder.resolve("made.jar");
        try (var zip = new JarOutputStream(new FileOutputStream(jar.toFile()), new Manifest())) {
            zip.putNextEntry(new ZipEntry("warmup/Linkage.class"));
            zip.write(code);
        }
        for (Path entry : List.of(folder.resolve("classes"), jar)) {
            try (var loader = new URLClassLoader(new URL[] {entry.toUri().toURL()}, null)) {
                show(loader.loadClass("warmup.Linkage").getPackage(), loader.getResource("absent"), Collections.list(loader.getResources("a")));
            }
        }
        var bytes = new ByteArrayOutputStream();
        new DataOutputStream(bytes).writeUTF("a");
        show(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())).readUTF(), new StringWriter().append("a"), System.getenv("A"));
        show(ServiceLoader.load(Runnable.class).findFirst(), URI.create("file:/a/b").resolve("c"));
    }

    private static void reflection() throws Exception {
        Method main = Training.class.getMethod("main", String[].class);
        Field field = Training.class.getDeclaredField("out");
        field.setAccessible(true);
        show(main, main.getAnnotation(Note.class).value(), field.get(null), Training.class.getDeclaredConstructor().newInstance());
        show(String.class.getMethod("length").invoke("a"), ArrayList.class.getGenericSuperclass(), Colour.class.getSimpleName());
        try {
            Class.forName("warmup.Absent");
        } catch (ClassNotFoundException e) {
            show(e.getMessage());
        }
    }

    private static void services() throws Exception {
        show(MessageDigest.getInstance("SHA-256").digest(new byte[99]).length, UUID.randomUUID(), ThreadLocalRandom.current().nextInt(9));
        show(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(ZonedDateTime.now()), Instant.now(), Calendar.getInstance().get(Calendar.YEAR));
        show(new SimpleDateFormat("yyyy-MM-dd HH:mm:ss").format(new Date()), System.getLogger("warmup").isLoggable(System.Logger.Level.INFO));
        show(StackWalker.getInstance().walk(Stream::count), Thread.currentThread().getStackTrace().length);
        for (String name : List.of("java.sql.Date", "com.sun.source.tree.Tree")) { // of the platform and application loaders
            try {
                show(Class.forName(name));
            } catch (ClassNotFoundException e) {
                show(e); // a linked runtime need not have them
            }
        }
    }

    private static void concurrency() throws Exception {
        var lock = new ReentrantLock();
        lock.lock();
        lock.newCondition().signalAll();
        lock.unlock();
        Lock shared = new ReentrantReadWriteLock().readLock();
        shared.lock();
        shared.unlock();
        show(new AtomicInteger().incrementAndGet(), new AtomicLong().addAndGet(1), new AtomicBoolean().compareAndSet(false, true));
        show(new AtomicReference<>().compareAndSet(null, "a"), ThreadLocal.withInitial(() -> 1).get(), TimeUnit.SECONDS.toMillis(1));
        var task = new FutureTask<>(() -> 1);
        task.run();
        show(task.get(), CompletableFuture.completedFuture(1).thenApply(n -> n).get(), new CountDownLatch(0).getCount());
        ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.submit(() -> {});
        pool.shutdown();
    }
}
