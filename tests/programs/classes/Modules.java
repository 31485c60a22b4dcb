// Code in one module may use a class of another only if it reads that module, and the package is exported to it.
// @gcstress 200
package classes;

import static support.Rounds.attempt;
import static support.Rounds.show;
import static support.Rounds.thrown;

import classes.other.Provider;
import java.lang.module.*;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import support.BytesLoader;

public class Modules {
    public static class Client implements IntSupplier {
        public int getAsInt() { return Provider.answer(); }
    }

    static class FromClassPath extends ModuleReference implements ModuleReader {
        FromClassPath(ModuleDescriptor.Builder builder) { super(builder.build(), null); }

        @Override public ModuleReader open() { return this; }
        @Override public Optional<ByteBuffer> read(String name) {
            return Optional.of(ByteBuffer.wrap(BytesLoader.bytesOf(name.replace(".class", ""))));
        }
        public Optional<URI> find(String name) { return Optional.empty(); }
        public Stream<String> list() { return Stream.empty(); }
        public void close() {}
    }

    record Finder(Set<ModuleReference> findAll) implements ModuleFinder {
        public Optional<ModuleReference> find(String name) {
            return findAll.stream().filter(module -> module.descriptor().name().equals(name)).findAny();
        }
    }

    static ModuleDescriptor.Builder client() { return ModuleDescriptor.newModule("client").exports("classes"); }
    static ModuleDescriptor.Builder provider() { return ModuleDescriptor.newModule("provider").packages(Set.of("classes.other")); }

    static Configuration resolve(ModuleDescriptor.Builder client, ModuleDescriptor.Builder provider) {
        Finder finder = new Finder(Set.of(new FromClassPath(client), new FromClassPath(provider)));
        return ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of("client", "provider"));
    }

    static ModuleLayer.Controller layer(ModuleDescriptor.Builder client, ModuleDescriptor.Builder provider) {
        return ModuleLayer.defineModulesWithOneLoader(resolve(client, provider), List.of(ModuleLayer.boot()), null);
    }

    static Module module(ModuleLayer.Controller layer, String name) { return layer.layer().findModule(name).get(); }

    static void call(String label, ModuleLayer.Controller layer) throws Exception {
        IntSupplier client = (IntSupplier) Class.forName(module(layer, "client"), "classes.Modules$Client").getConstructor().newInstance();
        try {
            show(label, client.getAsInt());
        } catch (IllegalAccessError e) {
            show(label, e.getMessage());
        }
    }

    static Object secret(ModuleLayer.Controller layer) throws Exception {
        var field = Class.forName(module(layer, "provider"), "classes.other.Provider").getDeclaredField("secret");
        field.setAccessible(true);
        return field.get(null);
    }

    public static void main(String[] args) throws Exception {
        call("exported", layer(client().requires("provider"), provider().exports("classes.other")));
        call("exported to the client", layer(client().requires("provider"), provider().exports("classes.other", Set.of("client"))));
        call("exported elsewhere", layer(client().requires("provider"), provider().exports("classes.other", Set.of("java.base"))));
        call("not exported", layer(client().requires("provider"), provider()));
        call("not read", layer(client(), provider().exports("classes.other")));

        ModuleLayer.Controller amended = layer(client(), provider());
        amended.addReads(module(amended, "client"), module(amended, "provider"));
        amended.addExports(module(amended, "provider"), "classes.other", module(amended, "client"));
        call("read and exported later", amended);
        thrown("closed to reflection", () -> secret(amended));
        amended.addOpens(module(amended, "provider"), "classes.other", Modules.class.getModule());
        attempt("opened to reflection", () -> secret(amended));

        ClassLoader used = new BytesLoader("used", "classes.other");
        Class.forName("classes.other.Provider", false, used);
        thrown("package in use", () -> ModuleLayer.boot().defineModules(resolve(client(), provider()), name -> used));
        ClassLoader twice = new BytesLoader("twice", "classes");
        ModuleLayer.boot().defineModules(resolve(client(), provider()), name -> twice);
        thrown("names in use", () -> ModuleLayer.boot().defineModules(
            resolve(ModuleDescriptor.newModule("client"), ModuleDescriptor.newModule("provider")), name -> twice));

        show("modules", int.class.getModule(), String[].class.getModule(), java.sql.Date.class.getModule(), Modules.class.getModule().isNamed());
        show("boot package", String.class.getPackage(), String.class.getPackage().isSealed());
        show("listed", Arrays.asList(Package.getPackages()).contains(List.class.getPackage()));
    }
}
