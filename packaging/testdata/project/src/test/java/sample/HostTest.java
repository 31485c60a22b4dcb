package sample;

public class HostTest {
    @org.junit.Test
    public void printsItsHost() {
        System.out.println("test on " + Host.name());
    }
}
