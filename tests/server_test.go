// The soak: a server on the loopback address under steady load, which must hold on to nothing.

package tests

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const (
	soakClients = 8
	soakPace    = 40 * time.Millisecond // the clients all send at once, so that a safepoint finds threads running
	soakSamples = 60
	// In a shorter soak the heap and the code are still growing, and other tests compete for the processors.
	settledSoak = 10 * time.Minute
)

var serverClasses = compiled("server", "testdata/server/Server.java")

func TestServerSoak(t *testing.T) {
	if isEmulated() {
		t.Skip("the figures would be qemu's")
	}
	length, err := time.ParseDuration(setting("LUNGO_SOAK", "3s"))
	if err != nil {
		t.Fatalf("LUNGO_SOAK: %v", err)
	}
	s := startServer(t, length/soakSamples)
	if err := errors.Join(s.load(length), s.stop()); err != nil {
		t.Fatal(err)
	}
	t.Logf("%d requests in %v, on %v of processor time", s.requests.Load(), length, s.ProcessState.UserTime()+s.ProcessState.SystemTime())

	// Each client may have a connection, a file and a thread at the moment of a sample.
	expectFlat(t, "descriptors", s.descriptors, 2*soakClients)
	expectFlat(t, "goroutines", s.goroutines, 2*soakClients)
	reaching := s.timesToSafepoint(t)
	p99 := reaching[len(reaching)*99/100]
	t.Logf("%d safepoints, reached in %v at the median, %v at the 99th percentile, %v at most", len(reaching), reaching[len(reaching)/2], p99, slices.Max(reaching))
	if length >= settledSoak {
		expectFlat(t, "resident KiB", s.resident, slices.Max(s.resident)/20)
		if p99 >= time.Millisecond {
			t.Error("the 99th percentile is over 1 ms")
		}
	}
}

// expectFlat compares the median of the last quarter of the samples with that of the second, which follows the warm-up.
func expectFlat(t *testing.T, what string, samples []int, slack int) {
	t.Helper()
	n := len(samples) / 4
	if n == 0 {
		t.Fatalf("%s: only %d samples", what, len(samples))
	}
	median := func(part []int) int { return slices.Sorted(slices.Values(part))[n/2] }
	early, late := median(samples[n:2*n]), median(samples[len(samples)-n:])
	t.Logf("%s: %d, then %d, of %v", what, early, late, samples)
	if late > early+slack {
		t.Errorf("%s grew by more than %d", what, slack)
	}
}

// A server is Server.java running on lungo.
type server struct {
	*exec.Cmd
	stdin               io.Closer
	httpPort, plainPort int
	requests            atomic.Int64

	watching                          sync.WaitGroup
	resident, descriptors, goroutines []int
	complaints                        []string
}

func startServer(t *testing.T, period time.Duration) *server {
	c := lungoCommand(t, []string{"-Xmx64m", "-Xmn4m", "-Xlog:safepoint:safepoints.log", "-cp", need(t, serverClasses), "Server"},
		fmt.Sprintf("GODEBUG=scheddetail=1,schedtrace=%d", max(period.Milliseconds(), 1)))
	s := &server{Cmd: c.process(t.Context())}
	s.Dir = t.TempDir()
	s.stdin = need(t, s.StdinPipe)
	stdout, stderr := need(t, s.StdoutPipe), need(t, s.StderrPipe)
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	s.watching.Go(func() { s.watch(stderr) })
	if _, err := fmt.Fscanln(stdout, &s.httpPort, &s.plainPort); err != nil {
		t.Fatalf("%v\nprinted no ports: %v", c, errors.Join(err, s.stop()))
	}
	return s
}

func (s *server) stop() error {
	closeErr := s.stdin.Close()
	hung := time.AfterFunc(time.Minute, func() { _ = s.Process.Kill() }) // Wait reports it
	defer hung.Stop()
	s.watching.Wait()
	if len(s.complaints) > 0 {
		closeErr = errors.New(excerpt("stderr", s.complaints, 40))
	}
	return errors.Join(closeErr, s.Wait())
}

var (
	schedulerLine = regexp.MustCompile(`^(?:SCHED|  [PMG]\d+:|$)`)
	liveGoroutine = regexp.MustCompile(`^  G\d+: status=(?:[0-57-9]|\d\d+)\(`) // 6 is dead
)

// watch takes a sample whenever Go's scheduler lists its goroutines. Any other output is a failure.
func (s *server) watch(stderr io.Reader) {
	goroutines := 0
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		switch line := lines.Text(); {
		case strings.HasPrefix(line, "SCHED"):
			if s.requests.Load() > 0 {
				s.sample(goroutines)
			}
			goroutines = 0
		case liveGoroutine.MatchString(line):
			goroutines++
		case !schedulerLine.MatchString(line):
			s.complaints = append(s.complaints, line)
		}
	}
}

func (s *server) sample(goroutines int) {
	proc := fmt.Sprintf("/proc/%d/", s.Process.Pid)
	statm, statmErr := os.ReadFile(proc + "statm")
	open, openErr := os.ReadDir(proc + "fd")
	var size, pages int
	if _, err := fmt.Sscan(string(statm), &size, &pages); errors.Join(statmErr, openErr, err) != nil || pages == 0 {
		return // it has just ended
	}
	s.resident = append(s.resident, pages*os.Getpagesize()>>10)
	s.descriptors = append(s.descriptors, len(open))
	s.goroutines = append(s.goroutines, goroutines)
}

// load sends requests for so long, or until one is answered wrongly.
func (s *server) load(length time.Duration) error {
	ctx, fail := context.WithCancelCause(context.Background())
	defer fail(nil)
	web := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: soakClients}, Timeout: time.Minute}
	defer web.CloseIdleConnections()
	var clients sync.WaitGroup
	end := time.Now().Add(length)
	for client := range byte(soakClients) {
		clients.Go(func() {
			source := rand.NewChaCha8([32]byte{client})
			random := rand.New(source)
			for now := range time.Tick(soakPace) {
				if now.After(end) || ctx.Err() != nil {
					return
				}
				body := make([]byte, 1+random.IntN(4096))
				_, _ = source.Read(body) // it cannot fail
				if err := s.request(web, routes[random.IntN(len(routes))], body); err != nil {
					fail(err)
				}
			}
		})
	}
	clients.Wait()
	return context.Cause(ctx)
}

// routes are the paths of the HTTP server. The empty one stands for the port that has a thread for each connection.
var routes = []string{"", "", "/session", "/session", "/sort", "/sort", "/zip", "/file", "/plugin", "/thrown"}

func (s *server) request(web *http.Client, route string, body []byte) error {
	answer, err := s.send(web, route, body)
	if err != nil {
		return err
	}
	got, err := io.ReadAll(answer)
	var sum int32
	for _, b := range body {
		sum = 31*sum + int32(b)
	}
	if err == nil && string(got) != fmt.Sprint(sum) {
		err = fmt.Errorf("route %q answered %q, want %d", route, got, sum)
	}
	s.requests.Add(1)
	return errors.Join(err, answer.Close())
}

func (s *server) send(web *http.Client, route string, body []byte) (answer io.ReadCloser, err error) {
	if route != "" {
		response, err := web.Post(fmt.Sprintf("http://127.0.0.1:%d%s", s.httpPort, route), "application/octet-stream", bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		return response.Body, nil
	}
	conn, err := net.DialTCP("tcp", nil, &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: s.plainPort})
	if err != nil {
		return nil, err
	}
	_, err = conn.Write(body)
	return conn, errors.Join(err, conn.CloseWrite(), conn.SetReadDeadline(time.Now().Add(web.Timeout)))
}

// timesToSafepoint returns them in order of length.
func (s *server) timesToSafepoint(t *testing.T) (times []time.Duration) {
	log := need(t, func() ([]byte, error) { return os.ReadFile(filepath.Join(s.Dir, "safepoints.log")) })
	for _, match := range regexp.MustCompile(`Safepoint "\w+", .*Reaching safepoint: (\d+) ns`).FindAllSubmatch(log, -1) {
		ns, _ := strconv.Atoi(string(match[1])) // they are digits
		times = append(times, time.Duration(ns))
	}
	if len(times) == 0 {
		t.Fatalf("no safepoint in the log:\n%s", log)
	}
	slices.Sort(times)
	return times
}
