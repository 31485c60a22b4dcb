// The program Selectors, on poll in place of epoll.
// @flags -Djava.nio.channels.spi.SelectorProvider=sun.nio.ch.PollSelectorProvider
package network;

public class PollSelectors {
    public static void main(String[] args) throws Exception {
        Selectors.main(args);
    }
}
